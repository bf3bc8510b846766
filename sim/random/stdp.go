package random

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// Learning returns a case in which some somas learn by STDP, beside the other kinds of neuron.
func Learning(number uint64) Case {
	c := New(number)
	g := generator{Rand: rand.New(rand.NewPCG(number, 0x73746470)), scale: 8, feedback: 0.2, noise: 0.3}
	for _, input := range c.Network.Inputs {
		g.declare(input.Name, input.Size)
	}
	g.inputs = len(g.sources)
	for _, n := range c.Network.Neurons {
		g.declare(n.Name, n.Size)
	}
	for i := range 1 + g.IntN(2) {
		n := g.learner(fmt.Sprint("learner", i))
		g.declare(n.Name, n.Size)
		for range 1 + g.IntN(4) {
			n.Synapses = append(n.Synapses, g.learnerSynapse(*n.STDP.Max, len(n.Synapses) == 0))
		}
		at := g.IntN(len(c.Network.Neurons) + 1)
		for at > 0 && c.Network.Neurons[at-1].Sampling != nil { // nothing may part a group
			at--
		}
		c.Network.Neurons = slices.Insert(c.Network.Neurons, at, n)
	}
	c.Switches = Switches(g.Rand, c.Ticks)
	return c
}

// Switches returns a few ticks at which to switch learning, or none.
func Switches(r *rand.Rand, ticks int64) (switches []int64) {
	for r.Float64() < 0.6 {
		switches = append(switches, r.Int64N(ticks))
	}
	slices.Sort(switches)
	return switches
}

// learner returns a neuron whose steps are coarse enough to reach both ends of its range.
func (g *generator) learner(name string) model.Neuron {
	most := pick(g.Rand, 7.0, 15, 16, 100)
	step := func() *float64 { return new(most * pick(g.Rand, 0, 0.15, 0.15, 0.3, 0.3, 1)) }
	tau := func() model.Duration { return model.Duration(pick(g.Rand, "0.1ms", "1", "2.3", "5", "5", "20")) }
	n := model.Neuron{
		Name: name, Size: g.size(4), Refractory: model.Ticks(pick(g.Rand, 1, 1, 2, 9)),
		STDP: &model.STDP{Max: &most, APlus: step(), AMinus: step(), TauPlus: tau(), TauMinus: tau()},
		LIF: &model.LIF{
			Decay: model.Each[float64]{pick(g.Rand, 0, 0.75, 0.95, 1)}, DecaySyn: model.Each[float64]{pick(g.Rand, 0, 0, 0.5)},
			Threshold: model.Each[float64]{most * pick(g.Rand, 1.0, 2, 5)}, Bias: model.Each[float64]{pick(g.Rand, 0.0, 0, 1)},
		},
	}
	if g.chance(0.6) {
		n.LIF.Scale, n.LIF.Bits = new(1.0), new(pick(g.Rand, 10, 12))
	}
	if g.chance(0.2) {
		n.Branches = []model.Segment{{Name: "gate", Plateau: g.duration(4), Synapses: []model.Synapse{{From: g.sources[:1]}}}}
	}
	return n
}

func (g *generator) learnerSynapse(most float64, plastic bool) model.Synapse {
	s := g.synapse(1, true)
	if s.Pulse = ""; plastic || g.chance(0.6) {
		s.Weight, s.Probability = new(most*pick(g.Rand, 0, 0.5, 0.5, 1)), nil
	} else {
		s.Plastic = new(false)
	}
	return s
}
