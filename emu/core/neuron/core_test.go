package neuron_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler/place"
	emu "github.com/dendra-hw/dendra/emu/core/neuron"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/sim/random"
)

func loaded(shape neuron.Shape, image *core.Image) *emu.Core {
	c := emu.New(shape)
	for number, table := range image.Tables {
		for i := range table.Len() {
			c.Store(uint8(number), int32(i), table.At(i))
		}
	}
	c.Restart()
	return c
}

func TestStepsGiveTheReferencesSpikesWithinThePromisedClocks(t *testing.T) {
	for number := range uint64(300) {
		example := random.New(number)
		network, _, err := example.Network.Elaborate()
		require.NoError(t, err)
		shape, err := place.Size(network)
		require.NoError(t, err)
		if number%2 == 0 { // so that most delays take relays
			shape = shape.Grown(40)
			shape.Sources, shape.Nodes, shape.Delay = 1<<13, 1<<13, 1+int32(number%7)
		}
		image, err := place.Onto(network, shape)
		if number%2 == 0 && err != nil {
			continue
		}
		require.NoError(t, err)

		c, reference, spikes := loaded(shape, image), ref.New(network, network.Seed), example.Spikes
		for tick := range min(example.Ticks, 500) {
			var inputs, got, want []int32
			for ; len(spikes) > 0 && spikes[0].Tick() == tick; spikes = spikes[1:] {
				inputs = append(inputs, spikes[0].Line())
				c.Spike(spikes[0].Line())
			}
			clocks, events := c.Step(false, true)
			for _, e := range events {
				got = append(got, e.Index)
			}
			reference.Step(inputs)
			for i, output := range network.Outputs {
				if reference.Moments[network.Neurons[output].Soma].Fired {
					want = append(want, int32(i))
				}
			}
			if slices.Sort(got); !slices.Equal(want, got) || clocks > image.WorstClocks {
				t.Fatalf("case %d, tick %d: %v in %d clocks, not %v in at most %d", number, tick, got, clocks, want, image.WorstClocks)
			}
		}
	}
}
