package crew

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The pauses make helpers leave, and the caller sleep and then work alone.
func TestEachPartRunsOnceAndIsOverOnReturn(t *testing.T) {
	crew := New(3)
	var runs [3]int
	for round := range 3000 {
		if round%500 == 0 {
			time.Sleep(30 * time.Millisecond)
		}
		crew.Do(len(runs), func(part int) {
			if round%500 == 100 {
				time.Sleep(time.Duration(part*part) * time.Millisecond)
			}
			runs[part]++
		})
		require.Equal(t, [3]int{round + 1, round + 1, round + 1}, runs)
	}
}
