package ref_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/random"
)

// pair has one synapse that learns, and a teacher that fires the soma. Its steps halve with each tick.
const pair = `
inputs: [{name: pre}, {name: teacher}]
neurons:
  - name: post
    lif: {decay: 0, threshold: 1000, scale: 1}
    stdp: {max: 200, a_plus: 64, a_minus: 32, tau_plus: 1.442695, tau_minus: 1.442695}
    synapses: [{from: pre, weight: 100}, {from: teacher, weight: 1000, plastic: false}]
`

func TestPairings(t *testing.T) {
	flat, _, err := model.Load([]byte(pair), "pair.yaml")
	require.NoError(t, err)
	for name, c := range map[string]struct {
		pre, post, frozen []int
		weight            int32
	}{
		"together":                       {pre: []int{5}, post: []int{5}, weight: 164},
		"before":                         {pre: []int{3}, post: []int{5}, weight: 116},
		"after":                          {pre: []int{7}, post: []int{5}, weight: 92},
		"only the last arrival before":   {pre: []int{2, 3}, post: []int{5}, weight: 116},
		"only the first arrival after":   {pre: []int{7, 8}, post: []int{5}, weight: 92},
		"an arrival gains once":          {pre: []int{3}, post: []int{5, 6}, weight: 116},
		"loses and then gains":           {pre: []int{6}, post: []int{5, 6}, weight: 148},
		"too far apart":                  {pre: []int{1, 40}, post: []int{20}, weight: 100},
		"stops at the top":               {pre: []int{1, 20}, post: []int{1, 20}, weight: 200},
		"stops at 0":                     {pre: []int{1, 16, 31, 46, 61, 76, 91}, post: []int{0, 15, 30, 45, 60, 75, 90}, weight: 0},
		"frozen":                         {pre: []int{3}, post: []int{5}, frozen: []int{6}, weight: 100},
		"arrivals are noted when frozen": {pre: []int{3}, post: []int{5}, frozen: []int{4}, weight: 116},
	} {
		n := ref.New(flat, 1)
		for tick := range 100 {
			var inputs []int32
			for input, ticks := range [][]int{c.pre, c.post} {
				if slices.Contains(ticks, tick) {
					inputs = append(inputs, int32(input))
				}
			}
			n.Frozen = slices.Contains(c.frozen, tick)
			n.Step(inputs)
		}
		assert.Equal(t, c.weight, n.State().Plastic[0].Weight, name)
	}
}

// play runs a network up to a tick, and returns its spikes.
func play(n *ref.Network, flat *model.Flat, input []spike.Event, until int64) (spikes []spike.Event) {
	for _, input = spike.Split(input, n.Now); n.Now < until; {
		var lines []int32
		for ; len(input) > 0 && input[0].Tick() == n.Now; input = input[1:] {
			lines = append(lines, input[0].Line())
		}
		n.Step(lines)
		for i, neuron := range flat.Neurons {
			if n.Moments[neuron.Soma].Fired {
				spikes = append(spikes, spike.At(n.Now-1, int32(i)))
			}
		}
	}
	return spikes
}

func TestARunInPiecesEqualsTheWhole(t *testing.T) {
	learned := 0
	for number := range uint64(60) {
		c := random.Learning(number)
		flat, _, err := c.Network.Elaborate()
		require.NoError(t, err, number)
		require.NoError(t, flat.Check(), number)
		whole, state := ref.New(flat, flat.Seed), flat.NewState(flat.Seed)
		for _, until := range []int64{0, 1, 50, 51, 77, 130, 200} {
			piece := ref.Resume(flat, state)
			require.Equal(t, play(whole, flat, c.Spikes, until), play(piece, flat, c.Spikes, until), number)
			require.Nil(t, flat.Discrepancy(whole.State(), piece.State()), number)
			data, err := piece.State().Encode()
			require.NoError(t, err)
			state, err = flat.DecodeState(data)
			require.NoError(t, err, number)
		}
		learned += min(state.ChangedSince(flat.NewState(0)), 1)
	}
	assert.Greater(t, learned, 30)
}

func TestAFrozenNetworkDoesWhatWasLearned(t *testing.T) {
	for number := range uint64(40) {
		c := random.Learning(number)
		for i := range c.Network.Neurons {
			if n := &c.Network.Neurons[i]; n.STDP != nil && number%2 == 0 {
				for j := range n.Synapses {
					n.Synapses[j].Choose = new(1)
				}
			}
		}
		flat, _, err := c.Network.Elaborate()
		require.NoError(t, err, number)
		learner := ref.New(flat, flat.Seed)
		play(learner, flat, c.Spikes, 200)

		network, tables, err := c.Network.Freeze(learner.State(), filepath.Join(t.TempDir(), "frozen"))
		require.NoError(t, err, number)
		for _, table := range tables {
			require.NoError(t, os.WriteFile(table.Path, table.Data, 0o600))
		}
		text, err := network.YAML()
		require.NoError(t, err)
		frozen, _, err := model.Load(text, "frozen.yaml")
		require.NoError(t, err, number)
		require.False(t, frozen.Learns())

		rested := flat.NewState(flat.Seed)
		for i, p := range learner.State().Plastic {
			rested.Plastic[i].Weight = p.Weight
		}
		expected, actual := ref.Resume(flat, rested), ref.New(frozen, flat.Seed)
		expected.Frozen = true
		require.Equal(t, play(expected, flat, c.Spikes, 200), play(actual, frozen, c.Spikes, 200), number)
		require.Equal(t, expected.Membranes, actual.Membranes, number)
	}
}
