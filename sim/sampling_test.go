package sim_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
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

// extremes has potentials at both ends of their range, at the greatest heat, beside the greatest reluctance.
const extremes = `
schedule: {temperature: [256, 1, 100], stage: 3, repeat: true, period: 1}
inputs: [{name: a, size: 2}]
neurons:
  - name: wide
    size: 3
    sampling: {group: wide, bias: [-4194304, -4194300, -4194200]}
    synapses: [{from: a, pulse: 9, matrix: [[8388607, 0], [0, 8388604], [8388500, 0]]}]
  - {name: crowd, size: 18, sampling: {group: crowd, rests: true, hold: 3}}
  - {name: once, sampling: {bias: 900, hold: 268435456}}
`

func TestSamplingSomasAgreeAtTheEdgesOfTheirRanges(t *testing.T) {
	flat, _, err := model.Load([]byte(extremes), "net.yaml")
	require.NoError(t, err)
	const ticks = 200
	for level := range compiler.Optimised + 1 {
		compiled, err := compiler.Compile(flat, level)
		require.NoError(t, err)
		input := spike.NewRecording(random.Spikes(rand.New(rand.NewPCG(3, 0)), 2, ticks))
		require.Positive(t, input.End)
		backends := append([]sim.Backend{sim.Reference{}}, engines...)
		if level == compiler.Optimised {
			backends = append(backends, sim.Icarus())
		}
		report, err := sim.Verify(t.Context(), sim.Job{Compiled: compiled, Input: input, Ticks: ticks, Seed: 1}, backends...)
		require.NoError(t, err)
		require.Nil(t, report.Difference)
		require.Greater(t, report.Spikes, int64(ticks))
	}
}
