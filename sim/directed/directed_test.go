package directed_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
	"github.com/dendra-hw/dendra/sim/random"
)

func load(t *testing.T, network []byte) *model.Flat {
	t.Helper()
	flat, _, err := model.Load(network, "net.yaml")
	require.NoError(t, err)
	return flat
}

func build(t *testing.T, flat *model.Flat, ticks int64) *directed.Stimulus {
	t.Helper()
	stimulus, err := directed.Build(t.Context(), flat, directed.Options{Seed: flat.Seed, Ticks: ticks})
	require.NoError(t, err)
	require.NoError(t, spike.Batch{Spikes: stimulus.Spikes, Until: stimulus.Ticks}.Check(0, len(flat.Inputs)))
	return stimulus
}

// spikesOn leaves out the plateaus, which a user's design need not show.
func spikesOn(t *testing.T, flat *model.Flat, stimulus *directed.Stimulus) (spikes []spike.Event) {
	t.Helper()
	compiled, err := compiler.Compile(flat, compiler.Plain)
	require.NoError(t, err)
	job := sim.Job{Compiled: compiled, Input: spike.NewRecording(stimulus.Spikes), Ticks: stimulus.Ticks, Seed: flat.Seed}
	_, err = sim.Run(t.Context(), job, sim.Emulator{}, func(_ int64, trace *spike.Trace) error {
		spikes = append(spikes, trace.Spikes...)
		return nil
	})
	require.NoError(t, err)
	return spikes
}

func TestEveryPointIsReachedAndEveryNumberOffByOneShows(t *testing.T) {
	for _, name := range []string{"sequence", "and", "or", "inhibition", "graded", "place-cells"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			example, _ := fixtures.Find(name)
			flat := load(t, example.Network)
			stimulus := build(t, flat, directed.Thorough.Ticks(flat))
			assert.False(t, stimulus.CutShort)
			for _, c := range stimulus.Coverage {
				assert.Empty(t, c.Missed, c.Node)
			}
			want := spikesOn(t, flat, stimulus)
			shows := func(what string, index int, change func(by int32)) {
				for _, by := range []int32{-1, 1} {
					change(by)
					assert.False(t, slices.Equal(want, spikesOn(t, flat, stimulus)), "%s %d, %+d", what, index, by)
					change(-by)
				}
			}
			for i := range flat.Nodes {
				shows("the threshold of node", i, func(by int32) { flat.Nodes[i].Threshold += int64(by) })
				shows("the length of node", i, func(by int32) { flat.Nodes[i].Length += by })
			}
			for i := range flat.Synapses {
				shows("the pulse of synapse", i, func(by int32) { flat.Synapses[i].Pulse += by })
			}
		})
	}
}

func TestALIFSomaIsTakenToItsThresholdAndItsLimits(t *testing.T) {
	flat := load(t, []byte(`
inputs: [{name: up, size: 3}, {name: down}, {name: cue}]
neurons:
  - name: leaky
    refractory: 4
    lif: {decay: 0.9, decay_syn: 0.5, threshold: 100, floor: -20, bits: 8, scale: 1}
    synapses: [{from: up.0, weight: 7}, {from: up.1-2, weight: 12}, {from: down, weight: -9}]
  - name: gated
    refractory: 2
    lif: {threshold: 10, reset: subtract, bits: 6}
    synapses: [{from: up.0, weight: 3}, {from: down, weight: -2}]
    branches: [{name: ready, plateau: 30, synapses: [{from: cue}]}]`))
	stimulus := build(t, flat, directed.Thorough.Ticks(flat))
	for i, points := range []int{4 + 1 + 4, 6, 4 + 2 + 2} {
		c := stimulus.Coverage[i]
		assert.Equal(t, points, c.Points, c.Node)
		assert.Empty(t, c.Missed, c.Node)
	}
	want := spikesOn(t, flat, stimulus)
	for i := range flat.Membranes {
		m := &flat.Membranes[i]
		numbers := map[string]*int32{"threshold": &m.Threshold, "refractory": &flat.Nodes[flat.Neurons[i].Soma].Length}
		for name, number := range numbers {
			for _, by := range []int32{-1, 1} {
				reset := m.Reset
				*number += by
				m.Reset = min(m.Reset, m.Threshold)
				assert.False(t, slices.Equal(want, spikesOn(t, flat, stimulus)), "the %s of soma %d, %+d", name, i, by)
				*number, m.Reset = *number-by, reset
			}
		}
	}
}

func TestASamplingSomaWaitsUntilABiasOffByOneShows(t *testing.T) {
	example, _ := fixtures.Find("sampling")
	flat := load(t, example.Network)
	stimulus := build(t, flat, directed.Thorough.Ticks(flat))
	want := spikesOn(t, flat, stimulus)
	for _, neuron := range flat.Outputs {
		soma := flat.Neurons[neuron].Soma
		c := stimulus.Coverage[soma]
		assert.Equal(t, 2+len(flat.SynapsesOf(soma)), c.Seen, "%+v", c)
		for _, by := range []int64{-1, 1} {
			flat.Nodes[soma].Threshold += by
			assert.False(t, slices.Equal(want, spikesOn(t, flat, stimulus)), "the bias of %s, %+d", c.Node, -by)
			flat.Nodes[soma].Threshold -= by
		}
	}
}

func TestAStimulusOpensJustBelowTheThresholds(t *testing.T) {
	flat := load(t, []byte(`
inputs: [{name: a, size: 3}, {name: stop}, {name: go}]
neurons:
  - name: n
    synapses: [{from: go}]
    branches: [{name: A, threshold: 3, synapses: [{from: a}, {from: stop, weight: -1}]}]`))
	opening, _ := spike.Split(build(t, flat, 5000).Spikes, 100)
	assert.Equal(t, []spike.Event{spike.At(0, 0), spike.At(0, 1), spike.At(0, 4)}, opening)
}

func TestWhatCannotBeReachedIsListed(t *testing.T) {
	flat := load(t, []byte("{inputs: [{name: a}], neurons: [{name: mute, threshold: 2, synapses: [{from: a}]}]}"))
	coverage := build(t, flat, 10_000).Coverage
	require.Len(t, coverage, 1)
	assert.Equal(t, "mute", coverage[0].Node)
	assert.Equal(t, 1, coverage[0].Reached)
	assert.Contains(t, coverage[0].Missed, "firing at the threshold")
	assert.NotContains(t, coverage[0].Missed, "one below the threshold")
}

func TestAStimulusKeepsNearItsTicks(t *testing.T) {
	example, _ := fixtures.Find("place-cells")
	stimulus := build(t, load(t, example.Network), 2000)
	assert.True(t, stimulus.CutShort)
	assert.Less(t, stimulus.Ticks, int64(3000))
}

func TestAnyNetworkGetsTheSameValidStimulusEachTime(t *testing.T) {
	for number := range uint64(40) {
		flat, _, err := random.New(number).Network.Elaborate()
		require.NoError(t, err)
		first := build(t, flat, 1000)
		require.Equal(t, first, build(t, flat, 1000), "case %d", number)
	}
}
