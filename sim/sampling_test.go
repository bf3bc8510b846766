package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/random"
)

// The emulator does not run the pulses that echo a sampling neuron, and works them out for a snapshot.
func TestSnapshotsShowThePulsesOfSamplingNeurons(t *testing.T) {
	for number := uint64(3); number < 200; number += 5 {
		c := random.New(number)
		flat, _, err := c.Network.Elaborate()
		require.NoError(t, err)
		require.NotEmpty(t, flat.Arbiters)
		compiled, err := compiler.Compile(flat, compiler.Plain)
		require.NoError(t, err)
		reference, machine := ref.New(flat, flat.Seed), emu.New(compiled.Design, emu.Config{})
		for reference.Now < 100 {
			var now []spike.Event
			var lines []int32
			now, c.Spikes = spike.Split(c.Spikes, reference.Now+1)
			for _, s := range now {
				lines = append(lines, s.Line())
			}
			reference.Step(lines)
			require.NoError(t, machine.Run(spike.Batch{Spikes: now, Until: reference.Now}, new(spike.Trace)))
			state := machine.Snapshot()
			left := map[int32]int{} // the compiler orders the pulses in its own way
			for i, until := range reference.Pulses {
				left[state.Left(int64(until))]++
				left[state.Pulses[i]]--
			}
			for ticks, surplus := range left {
				require.Zero(t, surplus, "case %d, tick %d, pulses with %d ticks left", number, reference.Now, ticks)
			}
		}
	}
}
