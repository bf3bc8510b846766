package importer

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/importer/nir"
	"github.com/dendra-hw/dendra/model/spike"
)

// An Agreement compares what a layer did in floating point and in integers.
type Agreement struct {
	Name   string `json:"name"`
	Float  Tally  `json:"float"`
	Whole  Tally  `json:"integer"`
	Shared int64  `json:"shared_spikes"` // of the same member in the same step
	// Error is the largest difference of a potential, for a layer that never fires.
	Error *float64 `json:"potential_error,omitempty"`
}

// A Tally is what a layer did in one run.
type Tally struct {
	Spikes int64 `json:"spikes"`
	// Leader is the member with the most spikes or, if the layer never fires, the highest mean potential. A tie has none.
	Leader *int `json:"leader"`

	scores []float64 // by member
}

// A Comparison follows a run of the imported network with a run of the graph in floating point.
type Comparison struct {
	// Network is the imported one, with every neuron among its outputs.
	Network *model.Flat
	// Ticks is how long it must run for its deepest layer to take all steps.
	Ticks int64
	// SampleEvery is 1 if its traces must show the potentials, and otherwise 0.
	SampleEvery int64

	layers     []Layer
	groups     []*nir.Group
	run        *nir.Run
	input      []spike.Event
	steps, now int64
	moments    []moment // of the float run, by step modulo their number
	agreements []Agreement
}

// A moment is every source's state after a step.
type moment struct {
	fired      []bool
	potentials []float64
}

// Compare prepares a comparison over so many steps of the graph.
func (r *NIRResult) Compare(input []spike.Event, steps int64) *Comparison {
	c := &Comparison{Network: new(*r.Flat), layers: r.Layers, groups: r.model.Layers(), run: r.model.Start(r.reset), input: input, steps: steps}
	c.Network.Outputs = nil
	for neuron := range c.Network.Neurons {
		c.Network.Outputs = append(c.Network.Outputs, int32(neuron))
	}
	for i, layer := range r.Layers {
		c.Ticks = max(c.Ticks, steps+int64(layer.Shift))
		a := Agreement{Name: layer.Name, Float: Tally{scores: make([]float64, layer.Size)}, Whole: Tally{scores: make([]float64, layer.Size)}}
		if !c.groups[i].Fires() {
			a.Error, c.SampleEvery = new(0.0), 1
		}
		c.agreements = append(c.agreements, a)
	}
	c.moments = make([]moment, c.Ticks-steps+1)
	return c
}

// Take compares the network's trace from where the last one ended up to a tick.
func (c *Comparison) Take(until int64, trace *spike.Trace) {
	spikes, potentials := trace.Spikes, trace.Potentials
	fired := make([]bool, len(c.Network.Neurons))
	for ; c.now < until; c.now++ {
		c.step()
		for clear(fired); len(spikes) > 0 && spikes[0].Tick() == c.now; spikes = spikes[1:] {
			fired[spikes[0].Line()] = true
		}
		for i, layer := range c.layers {
			if step := c.now - int64(layer.Shift); 0 <= step && step < c.steps {
				c.compare(&c.agreements[i], c.groups[i], c.moments[step%int64(len(c.moments))], fired, potentials)
			}
		}
		potentials = potentials[int(c.SampleEvery)*len(c.Network.Membranes):]
	}
}

func (c *Comparison) step() {
	var inputs []int32
	for ; len(c.input) > 0 && c.input[0].Tick() == c.now; c.input = c.input[1:] {
		inputs = append(inputs, c.input[0].Line())
	}
	c.run.Step(inputs)
	m := &c.moments[c.now%int64(len(c.moments))]
	m.fired, m.potentials = append(m.fired[:0], c.run.Fired...), append(m.potentials[:0], c.run.Potentials...)
}

// compare relies on the layers being the network's first neurons, so that a neuron's number is its membrane's.
func (c *Comparison) compare(a *Agreement, g *nir.Group, want moment, fired []bool, potentials []int32) {
	for member := range g.Neurons {
		source := int(g.First) + member
		neuron := source - len(c.Network.Inputs)
		if a.Error != nil {
			potential := float64(potentials[neuron]) / c.Network.Membranes[neuron].Scale
			*a.Error = max(*a.Error, math.Abs(potential-want.potentials[source]))
			a.Float.scores[member] += want.potentials[source]
			a.Whole.scores[member] += potential
		}
		a.Float.count(member, want.fired[source])
		a.Whole.count(member, fired[neuron])
		if want.fired[source] && fired[neuron] {
			a.Shared++
		}
	}
}

func (t *Tally) count(member int, fired bool) {
	if fired {
		t.Spikes++
		t.scores[member]++
	}
}

// Agreements returns the result for each layer.
func (c *Comparison) Agreements() []Agreement {
	for i := range c.agreements {
		for _, t := range []*Tally{&c.agreements[i].Float, &c.agreements[i].Whole} {
			best := slices.Max(t.scores)
			if first := slices.Index(t.scores, best); first >= 0 && !slices.Contains(t.scores[first+1:], best) {
				t.Leader = &first
			}
		}
	}
	return c.agreements
}
