package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
)

const learner = `
inputs: [{name: a, size: 2000}]
neurons:
  - name: n
    lif: {tau: 10ms, threshold: 300}
    stdp: {max: 1}
    synapses: [{from: a, weight: 0}]
`

func TestSTDPGetsFineSteps(t *testing.T) {
	flat, warnings, err := model.Load([]byte(learner), "net.yaml")
	require.NoError(t, err)
	assert.Empty(t, warnings, "the weights can grow")
	assert.Len(t, flat.Synapses, 2000)
	rule := flat.Rules[0]
	assert.Equal(t, []int32{32768, 1024, 965, 870}, []int32{rule.Max, rule.Potentiation[0], rule.Potentiation[1], rule.Depression[0]})
	assert.Equal(t, []int{118, 236}, []int{len(rule.Potentiation), len(rule.Depression)})
}

func TestMistakesInSTDP(t *testing.T) {
	for _, c := range [][3]string{
		{"    lif: {tau: 10ms, threshold: 300}\n", "", "only the synapses of a LIF soma learn"},
		{"threshold: 300", "weight_bits: 8", "cannot be rounded to weight_bits"},
		{"threshold: 300", "threshold: 300, scale: 4", "a_plus 0.03125 would round to 0"},
		{"max: 1", "max: 0", "max 0 is out of range"},
		{"max: 1", "a_minus: -0.1", "a_minus -0.1 is out of range"},
		{"max: 1", "tau_plus: 10s", "tau_plus is 10000 ticks"},
		{"max: 1", "tau_pre: 20ms", `write "tau_plus"`},
		{"weight: 0", "weight: 2", "weight 2 lies outside 0 to 1"},
		{"weight: 0", "weight: -1", `write "plastic: false"`},
		{"weight: 0", "probability: 0.5", "always transmits"},
		{"weight: 0", "plastic: false", "no synapse that learns"},
		{"weight: 0}]", "weight: 0}]\n    branches: [{name: b, synapses: [{from: a, plastic: true}]}]", "only synapses on a soma with stdp learn"},
	} {
		_, _, err := model.Load([]byte(strings.Replace(learner, c[0], c[1], 1)), "net.yaml")
		assert.ErrorContains(t, err, c[2])
	}
}

func TestAStateIsCheckedAgainstItsNetwork(t *testing.T) {
	flat, _, err := model.Load([]byte(learner), "net.yaml")
	require.NoError(t, err)
	for want, spoil := range map[string]func(*model.State){
		"another network":   func(s *model.State) { s.Network[0]++ },
		"sizes":             func(s *model.State) { s.Plastic = nil },
		"spike 0":           func(s *model.State) { s.Flights = []model.Flight{{Source: 2001, Age: 1}} },
		"pulse 3":           func(s *model.State) { s.Pulses[3] = 2 },
		"node 0":            func(s *model.State) { s.Nodes[0] = -1 },
		"membrane 0":        func(s *model.State) { s.Membranes[0].Age = 236 },
		"plastic synapse 7": func(s *model.State) { s.Plastic[7].Weight = 32769 },
	} {
		state := flat.NewState(1)
		require.NoError(t, state.Check(flat))
		spoil(state)
		assert.ErrorContains(t, state.Check(flat), want)
	}
}
