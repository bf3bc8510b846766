package ref_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/random"
)

func TestSteadyTicksOnlyRepeatTheLast(t *testing.T) {
	var skipped int64
	for number := range uint64(200) {
		example := random.New(number)
		flat, _, err := example.Network.Elaborate()
		require.NoError(t, err)
		stepping, skipping, spikes := ref.New(flat, number), ref.New(flat, number), example.Spikes
		for tick := range example.Ticks {
			var now []spike.Event
			var inputs []int32
			now, spikes = spike.Split(spikes, tick+1)
			for _, e := range now {
				if tick/100%2 == 0 {
					inputs = append(inputs, e.Line())
				}
			}
			if stepping.Step(inputs); len(inputs) == 0 && skipping.SteadyUntil(tick+1) > tick {
				skipping.MoveTo(tick + 1)
				skipped++
			} else {
				skipping.Step(inputs)
			}
			if !slices.Equal(stepping.Moments, skipping.Moments) {
				t.Fatalf("case %d differs in tick %d", number, tick)
			}
		}
		require.Equal(t, stepping.State(), skipping.State(), "case %d", number)
	}
	require.Greater(t, skipped, int64(10_000))
}
