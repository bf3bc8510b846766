package importer

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/importer/nir"
)

// A kick is by how many thresholds a spike moves a neuron's potential in the next tick.
type kick struct {
	lasting func(decay float64) float64
	passing float64 // is gone again a tick later
}

// completeReset turns the plain subtraction of a layer's somas into one of snnTorch's.
//
// For nir.Wary, a twin of the layer holds the same potential, and spikes whenever a step leaves that above the
// threshold. That takes twice the threshold, or once after such a step: the opposite of what the layer's own spike takes.
func (t *nirTranslator) completeReset(layer int, g *nir.Group) {
	own, name := &t.Network.Neurons[layer], t.names[g]
	switch t.Reset.In(g) {
	case nir.Late: // the threshold that was taken off early has leaked
		own.Synapses = append(own.Synapses, t.kicks(g, name, name, kick{lasting: func(decay float64) float64 { return decay - 1 }})...)
	case nir.Wary:
		twin := model.Neuron{Name: t.claim(name + "_above"), Size: own.Size, LIF: t.soma(g)}
		for i := range twin.LIF.Threshold {
			twin.LIF.Threshold[i] *= 2
		}
		twin.Synapses = slices.Concat(own.Synapses,
			t.kicks(g, name, twin.Name, kick{lasting: func(decay float64) float64 { return -decay }}),
			t.kicks(g, twin.Name, twin.Name, kick{func(decay float64) float64 { return 2 * decay }, 1})) // it undoes its own reset
		own.Synapses = append(own.Synapses, t.kicks(g, twin.Name, name, kick{func(float64) float64 { return 0 }, -1})...)
		t.Network.Neurons = append(t.Network.Neurons, twin)
		t.note("%s follows %s, to subtract as snnTorch does without reset_delay; other resets need no such twin", twin.Name, name)
	}
}

// kicks returns the synapses by which each member of one ensemble kicks its fellow in another, if any are needed.
func (t *nirTranslator) kicks(g *nir.Group, from, to string, k kick) []model.Synapse {
	p := projection{from: from, to: to, sources: g.Size(), members: g.Size()}
	for member, n := range g.Neurons {
		first, second := k.lasting(n.Decay)+k.passing, -k.passing*n.Decay
		// A synapse feeds the current, so each move of the potential is followed by the current's end.
		for delay, weight := range []float64{first, second - first*n.CurrentDecay, -second * n.CurrentDecay} {
			if weight != 0 {
				p.links = append(p.links, link{int32(member), int32(member), int32(delay + 1), weight * n.Threshold})
			}
		}
	}
	if p.links == nil {
		return nil
	}
	p.to += ".reset" // the layer may have a table from itself already
	return []model.Synapse{t.tabulate(p)}
}
