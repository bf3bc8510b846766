package compiler

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
)

// A lowering says what becomes of a kind of node in a fabric.
type lowering struct {
	kind hw.Kind
	// addCells, unless nil, adds the kind's own cells to a design that has all others.
	addCells func(*model.Flat, *hw.Design)
}

var lowerings = [...]lowering{
	model.PlateauSegment: {hw.Segment, nil},
	model.PlateauSoma:    {hw.Soma, nil},
	model.LIFSoma:        {hw.LeakySoma, addIntegrators},
	model.SamplingSoma:   {hw.SamplingSoma, addArbiters},
	model.MemoryCell:     {}, // it learns, and so has no fabric
}

var _ = lowerings[model.KindCount-1] // a new kind does not compile without its entry

// lower gives each synapse its own delay, gate and pulse, and each node its counter and monoflop.
func lower(network *model.Flat, d *hw.Design) {
	*d = hw.Design{
		Seed: network.Seed, Inputs: network.Inputs, Outputs: network.Outputs,
		Neurons: make([]hw.Neuron, len(network.Neurons)),
		Nodes:   make([]hw.Node, len(network.Nodes)),
		Delays:  make([]hw.Delay, 0, len(network.Synapses)),
		Pulses:  make([]hw.Pulse, 0, len(network.Synapses)),
		Terms:   make([]hw.Term, 0, len(network.Synapses)),
	}
	if slices.ContainsFunc(network.Synapses, func(s model.Link) bool { return s.Chance < model.Certain }) {
		d.Gates = make([]hw.Gate, 0, len(network.Synapses))
	}
	for i, n := range network.Neurons {
		d.Neurons[i] = hw.Neuron{Name: n.Name, Soma: hw.NodeID(n.Soma), Spread: n.Spread}
	}
	for i, n := range network.Nodes {
		first := len(d.Terms)
		for _, s := range network.SynapsesOf(int32(i)) {
			lowerSynapse(s, d)
		}
		kind, threshold := lowerings[n.Kind].kind, n.Threshold
		if kind.Sums() {
			threshold = 0
		}
		counter := sizeCounter(d.Terms[first:], threshold, int32(len(d.Terms)))
		d.Nodes[i] = hw.Node{
			Name: n.Name, Kind: kind, Neuron: n.Neuron, Parent: hw.NodeID(n.Parent),
			Counter: counter, Need: n.Need, Length: n.Length, Retrigger: n.Retrigger, Twin: hw.None,
		}
	}
	for _, l := range lowerings {
		if l.addCells != nil {
			l.addCells(network, d)
		}
	}
}

func lowerSynapse(s model.Link, d *hw.Design) {
	pulse := hw.Pulse{Delay: hw.DelayID(len(d.Delays)), Gate: hw.None, Length: s.Pulse}
	if s.Chance < model.Certain {
		pulse.Gate = hw.GateID(len(d.Gates))
		d.Gates = append(d.Gates, hw.Gate{Ordinal: s.Ordinal, Chance: s.Chance})
	}
	d.Delays = append(d.Delays, hw.Delay{Source: hw.Source(s.Source), From: hw.None, Ticks: s.Delay, Tap: s.Delay})
	d.Terms = append(d.Terms, hw.Term{Pulse: hw.PulseID(len(d.Pulses)), Weight: s.Weight, Shunt: s.Shunt})
	d.Pulses = append(d.Pulses, pulse)
}

// sizeCounter derives a counter's width from the range of its drive. A threshold outside that range is moved to
// its edge, where it is as surely met or missed.
func sizeCounter(terms []hw.Term, threshold int64, end int32) hw.Counter {
	lowest, highest := hw.DriveRange(terms)
	threshold = min(max(threshold, lowest), highest+1)
	return hw.Counter{TermEnd: end, Threshold: threshold, Width: uint8(bits.Len64(uint64(max(highest, threshold) - lowest)))}
}
