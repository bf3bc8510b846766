package compiler

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
)

var nodeKinds = map[model.Kind]hw.Kind{
	model.PlateauSegment: hw.Segment, model.PlateauSoma: hw.Soma, model.LIFSoma: hw.LeakySoma, model.SamplingSoma: hw.SamplingSoma,
}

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
	for i, n := range network.Neurons {
		d.Neurons[i] = hw.Neuron{Name: n.Name, Soma: hw.NodeID(n.Soma), Spread: n.Spread, Integrator: n.Membrane, Arbiter: n.Arbiter}
	}
	for _, m := range network.Membranes {
		d.Integrators = append(d.Integrators, lowerMembrane(m, d.Neurons[m.Neuron].Soma))
	}
	for i, n := range network.Nodes {
		first := len(d.Terms)
		for _, s := range network.SynapsesOf(int32(i)) {
			lowerSynapse(s, d)
		}
		counter := sizeCounter(d.Terms[first:], n.Threshold, int32(len(d.Terms)))
		d.Nodes[i] = hw.Node{
			Name: n.Name, Kind: nodeKinds[n.Kind], Neuron: n.Neuron, Parent: hw.NodeID(n.Parent),
			Counter: counter, Need: n.Need, Length: n.Length, Retrigger: n.Retrigger, Twin: hw.None,
		}
	}
	lowerArbiters(network, d)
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
