package nir

import "github.com/dendra-hw/dendra/internal/graph"

// A synapse is a term as its source sees it.
type synapse struct {
	target, lag int32
	weight      float64
}

// A Run is a model in motion, in float64. Its slices go by source.
type Run struct {
	Now        int64 // the step that comes next
	Potentials []float64
	Fired      []bool // in the last step

	reset             Reset
	layers            []*Group
	outgoing          graph.Lists[synapse] // counted from Always
	later             map[int64][]synapse  // by the step of their arrival
	currents, arrived []float64
}

// Start returns a run before step 0.
func (m *Model) Start(reset Reset) *Run {
	sources := int(m.Sources())
	return &Run{
		Potentials: make([]float64, sources), Fired: make([]bool, sources),
		reset: reset, layers: m.Layers(), later: map[int64][]synapse{},
		currents: make([]float64, sources), arrived: make([]float64, sources),
		outgoing: graph.Group(sources-Always, func(add func(int32, synapse)) {
			for _, g := range m.Groups {
				for i, neuron := range g.Neurons {
					for _, t := range neuron.Terms {
						add(t.Source-Always, synapse{g.First + int32(i), t.Lag, t.Weight})
					}
				}
			}
		}),
	}
}

// Step takes one step, in which the given inputs spike.
func (r *Run) Step(inputs []int32) {
	for _, s := range r.later[r.Now] {
		r.arrived[s.target] += s.weight
	}
	delete(r.later, r.Now)
	r.send(Always)
	for _, input := range inputs {
		r.send(input)
	}
	for _, layer := range r.layers {
		reset := r.reset.In(layer)
		for i := range layer.Neurons {
			source := layer.First + int32(i)
			if r.Fired[source] = r.update(source, &layer.Neurons[i], reset); r.Fired[source] {
				r.send(source)
			}
		}
	}
	r.Now++
}

func (r *Run) send(source int32) {
	for _, s := range r.outgoing.Of(source - Always) {
		if arrival := r.Now + int64(s.lag); s.lag > 0 {
			r.later[arrival] = append(r.later[arrival], s)
		} else {
			r.arrived[s.target] += s.weight
		}
	}
}

func (r *Run) update(source int32, n *Neuron, reset Reset) (fires bool) {
	i := n.CurrentDecay*r.currents[source] + r.arrived[source]
	v := n.Decay*r.Potentials[source] + i + n.Drift
	needed := n.Threshold
	if wasAbove := r.Potentials[source] > n.Threshold; wasAbove && reset == Late {
		v -= n.Threshold
	} else if wasAbove && reset == Wary {
		needed *= 2
	}
	if fires = v > needed; fires && reset == Zero {
		v = n.Reset
	} else if fires && reset != Late {
		v -= n.Threshold
	}
	r.currents[source], r.Potentials[source], r.arrived[source] = i, v, 0
	return fires
}
