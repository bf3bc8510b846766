package ref_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

// A machine is a network with the energy whose distribution it is to follow. A state has a bit for each sampling neuron.
type machine struct {
	network     model.Network
	groups      [][]int // the neurons of each arbiter
	rests       []bool
	terms       map[uint]float64 // by the set of neurons that must all be on
	temperature float64
}

// randomMachine draws lone neurons and groups with various holds, weights between all of them, and a term of three.
func randomMachine(r *rand.Rand, withGate bool) *machine {
	m := &machine{terms: map[uint]float64{}, temperature: 0.5 + r.Float64()}
	m.network.Schedule = &model.Timetable{Temperature: []float64{m.temperature}}
	var owner []int
	for g := range 3 {
		s, size := model.Sampling{Hold: new(1 + r.IntN(3))}, 1+r.IntN(3)
		if size > 1 {
			s.Group, s.Rests = fmt.Sprint("g", g), r.IntN(2) == 0
		}
		m.groups, m.rests = append(m.groups, nil), append(m.rests, s.Rests || size == 1)
		for range size {
			i, own := len(owner), s
			own.Bias = []float64{r.NormFloat64() / 2}
			m.network.Neurons = append(m.network.Neurons, model.Neuron{Name: fmt.Sprint("z", i), Sampling: &own})
			m.groups[g], owner, m.terms[1<<i] = append(m.groups[g], i), append(owner, g), own.Bias[0]
		}
	}
	join := func(from string, to int, s model.Synapse) {
		s.From = model.Sources{from}
		m.network.Neurons[to].Synapses = append(m.network.Neurons[to].Synapses, s)
	}
	strong := func() float64 { return (0.5 + r.Float64()) * float64(1-2*r.IntN(2)) * m.temperature }
	for i := range owner {
		for j := range i {
			if weight := strong(); owner[i] != owner[j] {
				m.terms[1<<i|1<<j] = weight
				join(fmt.Sprint("z", i), j, model.Synapse{Weight: &weight})
				join(fmt.Sprint("z", j), i, model.Synapse{Weight: &weight})
			}
		}
	}
	if trio, weight := [3]int{m.groups[0][0], m.groups[1][0], m.groups[2][0]}, 2*strong(); withGate {
		m.terms[1<<trio[0]|1<<trio[1]|1<<trio[2]] = weight
		for k, i := range trio {
			gate := model.Neuron{Name: fmt.Sprint("gate", k), Threshold: new(2), Refractory: "1"}
			gate.Synapses = []model.Synapse{{From: model.Sources{fmt.Sprint("z", trio[(k+1)%3]), fmt.Sprint("z", trio[(k+2)%3])}}}
			m.network.Neurons = append(m.network.Neurons, gate)
			join(gate.Name, i, model.Synapse{Weight: &weight, Pulse: "1"})
		}
	}
	return m
}

func (m *machine) exact() map[uint]float64 {
	states := []uint{0}
	for g, members := range m.groups {
		var next []uint
		for _, state := range states {
			if m.rests[g] {
				next = append(next, state)
			}
			for _, i := range members {
				next = append(next, state|1<<i)
			}
		}
		states = next
	}
	p, total := map[uint]float64{}, 0.0
	for _, state := range states {
		var sum float64
		for set, weight := range m.terms {
			if state&set == set {
				sum += weight
			}
		}
		p[state] = math.Exp(sum / m.temperature)
		total += p[state]
	}
	for state := range p {
		p[state] /= total
	}
	return p
}

// divergence returns the KL divergence of the states at the ends of periods from the exact distribution.
func (m *machine) divergence(t *testing.T, periods int) (kl float64, warnings model.Problems) {
	flat, warnings, err := m.network.Elaborate()
	require.NoError(t, err)
	require.NoError(t, flat.Check())
	n, seen := ref.New(flat, 1), map[uint]float64{}
	for range periods {
		for range flat.Schedule.Period {
			n.Step(nil)
		}
		var state uint
		for i, node := range flat.Nodes {
			if node.Kind == model.SamplingSoma && n.Moments[i].On() {
				state |= 1 << i
			}
		}
		seen[state] += 1 / float64(periods)
	}
	exact := m.exact()
	for state, q := range seen {
		kl += q * math.Log(q/exact[state])
	}
	return kl, warnings
}

func TestSamplingNeuronsFollowTheBoltzmannDistribution(t *testing.T) {
	for seed := range uint64(8) {
		kl, warnings := randomMachine(rand.New(rand.NewPCG(seed, 0)), seed%2 == 1).divergence(t, 100_000)
		assert.Less(t, kl, 0.001, "seed %d", seed)
		assert.Empty(t, warnings)
	}
}

func TestTurnsTakenTogetherDistortTheDistribution(t *testing.T) {
	m := randomMachine(rand.New(rand.NewPCG(0, 0)), false)
	m.network.Schedule.Period = "1"
	kl, warnings := m.divergence(t, 50_000)
	assert.Greater(t, kl, 0.01)
	assert.Len(t, warnings, 1)
}

// rates runs a network, with every input spiking in every tick, and returns each neuron's spikes per tick in each stretch.
func rates(t *testing.T, text string, stretches, ticks int) [][]float64 {
	flat, _, err := model.Load([]byte(text), "net.yaml")
	require.NoError(t, err)
	require.NoError(t, flat.Check())
	var inputs []int32
	for i := range flat.Spiker(0) {
		inputs = append(inputs, i)
	}
	n, all := ref.New(flat, 1), make([][]float64, stretches)
	n.Step(inputs)
	for i := range all {
		all[i] = make([]float64, len(flat.Neurons))
		for range ticks {
			n.Step(inputs)
			for neuron, tree := range flat.Neurons {
				if n.Moments[tree.Soma].Fired {
					all[i][neuron] += 1 / float64(ticks)
				}
			}
		}
	}
	return all
}

func TestTheScheduleSetsTheTemperature(t *testing.T) {
	const text = "schedule: {temperature: [4, 0.5], stage: 20000, repeat: %v}\nneurons: [{name: z, sampling: {bias: 1}}]"
	for repeat, temperatures := range map[bool][]float64{false: {4, 0.5, 0.5}, true: {4, 0.5, 4}} {
		for stage, rate := range rates(t, fmt.Sprintf(text, repeat), 3, 20000) {
			assert.InDelta(t, 1/(1+math.Exp(-1/temperatures[stage])), rate[0], 0.01)
		}
	}
}

func TestClampsDecideEveryTurn(t *testing.T) {
	got := rates(t, `
schedule: {temperature: [9, 1], stage: 100, repeat: true}
inputs: [{name: a, size: 2}]
neurons:
  - {name: up, sampling: {bias: -30}, synapses: [{from: a.0, clamp: on}, {from: a, weight: -7}]}
  - {name: down, sampling: {bias: 30}, synapses: [{from: a, clamp: on}, {from: a.0, clamp: off}]}
  - {name: loser, sampling: {group: g, bias: 40}}
  - {name: winner, sampling: {group: g, bias: -40}, synapses: [{from: a.0, clamp: on}]}
`, 1, 4096)
	assert.Equal(t, []float64{1, 0, 0, 1}, got[0])
}

func TestRandomInputsHaveTheirRate(t *testing.T) {
	got := rates(t, "inputs: [{name: a, size: 2, rate: 100Hz}]\nneurons: [{name: both, threshold: 2, refractory: 1, synapses: [{from: a, pulse: 1}]}]", 1, 100_000)
	assert.InDeltaSlice(t, []float64{0.01, 0.1, 0.1, 1}, got[0], 0.003)
}
