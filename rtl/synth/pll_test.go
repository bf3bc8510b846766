package synth

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/tool"
)

func TestThePLLIsSetAsIcepllSetsIt(t *testing.T) {
	setting := regexp.MustCompile(`(?s)DIVR: +(\d+).*DIVF: +(\d+).*DIVQ: +(\d+).*FILTER_RANGE: +(\d+)`)
	for _, mhz := range [][2]int64{{12, 24}, {12, 18}, {12, 48}, {12, 96}, {25, 50}, {16, 40}, {48, 24}, {100, 25}} {
		output, err := tool.Run(t.Context(), "", "icepll", "-i", fmt.Sprint(mhz[0]), "-o", fmt.Sprint(mhz[1]))
		require.NoError(t, err)
		p, found := pllFor(mhz[0]*1e6, mhz[1]*1e6)
		require.True(t, found, mhz)
		assert.Equal(t, fmt.Sprint(setting.FindStringSubmatch(output)[1:]), fmt.Sprint([]int64{p.divr, p.divf, p.divq, p.filter}), mhz)
	}
	for _, mhz := range [][2]int64{{12, 50}, {12, 6}, {12, 300}, {8, 24}} {
		_, found := pllFor(mhz[0]*1e6, mhz[1]*1e6)
		assert.False(t, found, mhz)
	}
}
