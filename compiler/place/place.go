// Package place lays a network out in the tables of a neuron core, and sizes a core for it.
package place

import (
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A plan is a network in the core's terms, but not yet cut to the widths of any one.
type plan struct {
	network *model.Flat
	need    neuron.Shape

	seats     []int32       // by the network's node: its number in the core
	nodes     []neuron.Node // the network's, with the sampling somas last, then the relays
	units     []int32       // by seat: what a weight of 1 in the core stands for
	membranes map[int32]neuron.Membrane
	arbiters  []neuron.Arbiter
	fans      []fan // by source
	chances   []int32
	learners  []neuron.Learner
	slots     []slot // by synapse, if any learns
}

// newPlan plans for a core that holds spikes back for so many ticks without relays.
func newPlan(network *model.Flat, delay int32) (*plan, error) {
	if err := checkKinds(network); err != nil {
		return nil, err
	}
	p := &plan{network: network, membranes: map[int32]neuron.Membrane{}}
	p.planNodes()
	for _, k := range kinds {
		k.plan(p)
	}
	err := p.planFans(delay)
	return p, err
}

// Size returns the smallest core that runs a network at full speed.
func Size(network *model.Flat) (neuron.Shape, error) {
	p, err := newPlan(network, neuron.LongestDelay)
	if err != nil {
		return neuron.Shape{}, err
	}
	shape := p.need.Buildable()
	shape.Entries = max(shape.Entries, p.entries(&shape, shortestRow))
	return shape, neuron.Largest().Holds(shape)
}

// Onto returns a network's image for a core, or says what that lacks.
func Onto(network *model.Flat, shape neuron.Shape) (*core.Image, error) {
	p, err := newPlan(network, shape.Delay)
	if err != nil {
		return nil, err
	}
	if err := shape.Holds(p.need); err != nil {
		return nil, err
	}
	w := writer{&shape, &core.Image{
		Shape: shape.Named(), Tables: shape.Tables(), Inputs: int32(len(network.Inputs)), Outputs: int32(len(network.Outputs)),
		Plateaus:    core.Probe{Table: neuron.StateTable, Bits: 1},
		Potentials:  core.Probe{Table: neuron.PotentialTable, Bits: shape.PotentialBits},
		WorstClocks: neuron.StepClocks,
	}}
	p.writeNodes(w)
	p.writeFans(w)
	for _, k := range kinds {
		k.write(p, w)
	}
	w.settings()
	return w.WithNoise(noise.Seed(network.Seed)), nil
}

// A writer fills an image.
type writer struct {
	shape *neuron.Shape
	*core.Image
}

func (w writer) add(table int, v neuron.Value) { neuron.Pack(w.shape, v, w.Tables[table].Append()) }

func (w writer) count(table int) int32 { return int32(w.Tables[table].Len()) }

func (w writer) settings() {
	sources, nodes := neuron.Words(w.count(neuron.SourceTable)), neuron.Words(w.count(neuron.NodeTable))
	entries := neuron.Words(w.count(neuron.EntryTable)) * core.Bit(w.shape.PulseBits > 0)
	w.add(neuron.SettingsTable, &neuron.Settings{
		Inputs: w.Inputs, Outputs: w.Outputs,
		LastSourceWord: sources - 1, LastNodeWord: nodes - 1, LastWipedWord: max(sources, nodes, entries, neuron.Words(w.count(neuron.PlasticTable))) - 1,
	})
	w.WorstClocks += int64(sources)*neuron.WordClocks + int64(nodes)*(neuron.WordClocks+neuron.PickClocks)
}

func raise(parameter *int32, to int32) { *parameter = max(*parameter, to) }

// signedBits returns the width that holds all of some values.
func signedBits(values ...int64) (width int32) {
	for _, value := range values {
		raise(&width, 1+core.IndexBits(max(value, ^value)+1))
	}
	return width
}
