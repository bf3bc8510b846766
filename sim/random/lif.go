package random

import (
	"math"

	"github.com/dendra-hw/dendra/model"
)

// makeLeaky turns some of a network's somas into LIF somas.
func (g *generator) makeLeaky(n *model.Network) {
	for i := range n.Neurons {
		if neuron := &n.Neurons[i]; i == 0 || g.chance(0.6) {
			g.leakySoma(neuron)
		}
	}
}

func (g *generator) leakySoma(n *model.Neuron) {
	members := 1
	if n.Size != nil && g.chance(0.3) {
		n.Size = new(*n.Size + pick(g.Rand, 0, 8, 20)) // past a vector of the emulator
	}
	if n.Size != nil && g.chance(0.5) {
		members = *n.Size
	}
	each := func(chance float64, choices ...float64) (values model.Each[float64]) {
		if g.chance(chance) {
			for range members {
				values = append(values, pick(g.Rand, choices...))
			}
		}
		return values
	}
	n.LIF = &model.LIF{
		Decay: each(0.7, 0, 0.5, 0.75, 0.9, 0.95, 1), DecaySyn: each(0.4, 0, 0.5, 0.8, 0.9, 1), Bias: each(0.3, -1, 0, 1),
		Threshold: each(0.9, 1, 2, 3, 7, 7, math.Inf(1)), Strict: g.chance(0.3), Floor: each(0.3, -2, -3, -7),
		Reset: model.Reset{To: each(0.5, -2, 0, 1, 3), Subtract: g.chance(0.4)},
	}
	if n.LIF.Reset.Subtract {
		n.LIF.Reset.To = nil
	}
	fractions := g.chance(0.4)
	if fractions {
		n.LIF.Bits = new(pick(g.Rand, 12, 16, 28, 30))
	} else { // narrow enough to saturate
		n.LIF.Bits, n.LIF.Scale, n.LIF.DecayBits = new(pick(g.Rand, 4, 5, 7, 12)), new(1.0), new(pick(g.Rand, 4, 8, 30))
	}
	if n.Threshold = nil; g.chance(0.5) {
		n.Refractory = ""
	}
	if g.chance(0.5) {
		n.Need = new(0)
	}
	for n.Synapses = nil; len(n.Synapses) < 8 && g.chance(0.8); {
		s := g.synapse(1, true)
		if s.Pulse = ""; fractions {
			*s.Weight *= 0.3 + g.Float64()
		}
		n.Synapses = append(n.Synapses, s)
	}
}
