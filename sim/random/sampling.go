package random

import (
	"cmp"
	"fmt"

	"github.com/dendra-hw/dendra/model"
)

// makeStochastic gives a network sampling neurons, gates between them, and perhaps a random input.
func (g *generator) makeStochastic(n *model.Network) {
	if g.chance(0.3) {
		input := model.Input{Name: "r", Size: g.size(3), Rate: pick(g.Rand, "0Hz", "30Hz", "0.5kHz", "1kHz")}
		n.Inputs = append(n.Inputs, input)
		g.declare(input.Name, input.Size)
	}
	if g.chance(0.5) { // otherwise the neurons that are there stay as they are, and some hear the new ones
		n.Neurons, g.sources = nil, g.sources[:g.inputs:g.inputs]
	}
	old, own := len(n.Neurons), len(g.sources)
	for i := range 1 + g.IntN(5) {
		n.Neurons = append(n.Neurons, model.Neuron{Name: fmt.Sprint("z", i), Size: g.size(pick(g.Rand, 3, 3, 7))})
		g.declare(n.Neurons[old+i].Name, n.Neurons[old+i].Size)
	}
	samplers, end := g.sources[own:], len(n.Neurons)
	for i := range old {
		if g.chance(0.5) {
			n.Neurons[i].Synapses = append(n.Neurons[i].Synapses, model.Synapse{From: model.Sources{pick(g.Rand, samplers...)}})
		}
	}
	var gates []string
	for i := range g.IntN(4) {
		gates = append(gates, fmt.Sprint("g", i))
		n.Neurons = append(n.Neurons, g.gate(gates[i], samplers))
	}
	n.Schedule = g.timetable()
	phased := n.Schedule.Period != "" && g.chance(0.5)
	for i := old; i < end; i++ {
		neuron := &n.Neurons[i]
		g.samplingSoma(neuron, samplers, gates)
		if phased {
			neuron.Sampling.Phase = new(g.IntN(int(n.Schedule.Period[0] - '0')))
		}
		if before := n.Neurons[max(old, i-1)].Sampling; before.Group != "" && g.chance(0.3) {
			joined := *before
			joined.Bias, neuron.Sampling = neuron.Sampling.Bias, &joined
		}
	}
	if g.chance(0.6) { // the emulator takes a short cut with gates that are no outputs
		n.Outputs = model.Sources{}
		for _, neuron := range n.Neurons[:end] {
			n.Outputs = append(n.Outputs, neuron.Name)
		}
	} else {
		n.Outputs = nil
	}
}

func (g *generator) timetable() *model.Timetable {
	t := new(model.Timetable)
	if g.chance(0.5) {
		t.Period = model.Ticks(1 + g.IntN(9))
	}
	for range pick(g.Rand, 0, 0, 1, 2, 3, 4, 5) {
		t.Temperature = append(t.Temperature, pick(g.Rand, 0.25, 0.7, 1, 1, 2, 3.3, 64))
	}
	if len(t.Temperature) > 1 {
		t.Stage, t.Repeat = model.Ticks(pick(g.Rand, 1, 2, 7, 32, 100)), g.chance(0.6)
	}
	return t
}

func (g *generator) gate(name string, samplers []string) model.Neuron {
	gate := model.Neuron{Name: name, Threshold: new(g.IntN(3)), Refractory: "1"}
	for range 1 + g.IntN(3) {
		s := model.Synapse{From: model.Sources{pick(g.Rand, samplers...)}, Weight: new(pick(g.Rand, 1.0, 1, -1))}
		if g.chance(0.15) {
			s = g.synapse(1, true)
		}
		gate.Synapses = append(gate.Synapses, s)
	}
	return gate
}

func (g *generator) samplingSoma(n *model.Neuron, samplers, gates []string) {
	n.Sampling = &model.Sampling{Hold: new(pick(g.Rand, 1, 1, 1, 2, 5))}
	for members := pick(g.Rand, 0, 1, *cmp.Or(n.Size, new(1))); members > 0; members-- {
		n.Sampling.Bias = append(n.Sampling.Bias, 2*g.NormFloat64())
	}
	if g.chance(0.5) {
		n.Sampling.Group, n.Sampling.Rests = n.Name, g.chance(0.4)
	}
	if g.chance(0.2) {
		g.segments = 0
		tree := g.node(2, true)
		n.Need, n.Branches = tree.Need, tree.Branches
	}
	for len(n.Synapses) < 8 && g.chance(0.8) {
		s := model.Synapse{From: model.Sources{pick(g.Rand, samplers...)}}
		if len(gates) > 0 && g.chance(0.3) {
			s = model.Synapse{From: model.Sources{pick(g.Rand, gates...)}, Pulse: "1"}
		} else if g.chance(0.35) {
			s = g.synapse(1, true)
		}
		if s.Weight = new(pick(g.Rand, 1.0, 1, 2, -1, -1, -2, 20, -50) * (0.3 + g.Float64())); g.chance(0.05) {
			s.Weight, s.Clamp = nil, pick(g.Rand, model.ClampOn, model.ClampOff)
		}
		n.Synapses = append(n.Synapses, s)
	}
}
