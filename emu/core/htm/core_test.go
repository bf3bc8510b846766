package htm_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	compiler "github.com/dendra-hw/dendra/compiler/htm"
	"github.com/dendra-hw/dendra/emu/core/htm"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/sim/random"
)

func store(c *htm.Core, tables []core.Table) {
	for number, t := range tables {
		for i := range t.Len() {
			c.Store(uint8(number), int32(i), t.At(i))
		}
	}
}

func fetch(c *htm.Core, tables []core.Table) []core.Table {
	for number := range tables {
		for i := range tables[number].Depth {
			c.Fetch(uint8(number), i, tables[number].Append())
		}
	}
	return tables
}

// Every few ticks the state moves to a new core, which must then take the same clocks as the one that stayed.
func TestTheTablesHoldTheReferencesStateAfterEveryTick(t *testing.T) {
	for number := range uint64(150) {
		c := random.Memory(number)
		flat, _, err := c.Network.Elaborate()
		require.NoError(t, err)
		require.NoError(t, flat.Check())
		image, reference := compiler.Map(flat), ref.New(flat, flat.Seed)
		start := func() *htm.Core {
			emulator, err := htm.New(image.Shape)
			require.NoError(t, err)
			store(emulator, image.Tables)
			emulator.Restart()
			return emulator
		}
		stayed, moved := start(), start()
		for tick := range c.Ticks {
			var inputs []int32
			for ; len(c.Spikes) > 0 && c.Spikes[0].Tick() == tick; c.Spikes = c.Spikes[1:] {
				inputs = append(inputs, c.Spikes[0].Line())
				stayed.Spike(c.Spikes[0].Line())
				moved.Spike(c.Spikes[0].Line())
			}
			switched, _ := slices.BinarySearch(c.Switches, tick+1)
			reference.Frozen = switched%2 == 1
			reference.Step(inputs)
			clocks, events := stayed.Step(true, !reference.Frozen)
			otherClocks, otherEvents := moved.Step(true, !reference.Frozen)
			where := fmt.Sprintf("case %d, tick %d", number, tick)
			require.True(t, clocks == otherClocks && slices.Equal(events, otherEvents), where)
			require.LessOrEqual(t, clocks, image.WorstClocks, where)

			expected, actual := reference.State(), flat.NewState(0)
			actual.Memory = compiler.State(flat, fetch(stayed, compiler.Geometry(flat.Memory).Tables()))
			require.Nil(t, flat.Discrepancy(expected, actual), where)
			if tick%7 == 0 {
				require.NoError(t, expected.Check(flat), where)
				moved = start()
				store(moved, compiler.Tables(flat, expected.Memory))
			}
		}
	}
}
