package infile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStreamIsReadUpToTheLimit(t *testing.T) {
	const limit Limit = 1 << 20
	for _, size := range []int{0, firstBytes - 1, firstBytes, firstBytes + 1, int(limit)} {
		text := strings.Repeat("abc", size)[:size]
		data, err := limit.Read(strings.NewReader(text), "input")
		require.NoError(t, err)
		assert.Equal(t, text, string(data))
	}
	long := strings.Repeat("a", int(limit)+1)
	_, err := limit.Read(strings.NewReader(long), "input")
	require.EqualError(t, err, "read input: it is larger than the limit of 1 MiB")
	_, err = limit.Read(strings.NewReader("\x89DENDRA\n"+long), "design")
	require.NoError(t, err)
}
