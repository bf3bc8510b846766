package compiler

import (
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
)

// dropDeadTerms removes the terms that no port can show: those whose pulse never starts, those of a node that
// never fires, and those of a soma that nothing listens to or whose threshold is always met.
func dropDeadTerms(d *hw.Design) {
	fires := mayFire(d)
	heard := heardSomas(d, fires)
	kept := d.Terms[:0]
	var first int32
	for id := range d.Nodes {
		n := &d.Nodes[id]
		start, threshold := len(kept), n.Counter.Threshold
		for _, t := range d.Terms[first:n.Counter.TermEnd] {
			if mayStart(d, fires, t.Pulse) {
				kept = append(kept, t)
			}
		}
		if lowest, _ := hw.DriveRange(kept[start:]); !fires[id] && !n.Kind.ShowsState() || n.Kind == hw.Soma && !heard[n.Neuron] {
			kept, threshold = kept[:start], 1
		} else if n.Kind == hw.Soma && threshold <= lowest {
			kept, threshold = kept[:start], 0
		}
		first, n.Counter = n.Counter.TermEnd, sizeCounter(kept[start:], threshold, int32(len(kept)))
	}
	d.Terms = kept
}

// senderOf returns the neuron that drives a pulse, or a negative number for an input.
func senderOf(d *hw.Design, pulse hw.PulseID) int32 {
	return int32(d.Delays[d.Pulses[pulse].Delay].Source - d.Spiker(0))
}

func isShut(d *hw.Design, pulse hw.PulseID) bool {
	gate := d.Pulses[pulse].Gate
	return gate != hw.None && d.Gates[gate].Chance == 0
}

func mayStart(d *hw.Design, fires []bool, pulse hw.PulseID) bool {
	sender := senderOf(d, pulse)
	return !isShut(d, pulse) && (sender < 0 || fires[d.Neurons[sender].Soma])
}

// mayFire marks each node that enough drive and enough children can reach from the inputs. The others never fire.
func mayFire(d *hw.Design) []bool {
	type reader struct {
		node   hw.NodeID
		weight int32
	}
	readers := graph.Group(len(d.Neurons), func(add func(int32, reader)) {
		for node, t := range d.AllTerms() {
			if sender := senderOf(d, t.Pulse); sender >= 0 && t.Weight > 0 && !isShut(d, t.Pulse) {
				add(sender, reader{node, t.Weight})
			}
		}
	})
	fires, drive, children := make([]bool, len(d.Nodes)), make([]int64, len(d.Nodes)), make([]int32, len(d.Nodes))
	for node, t := range d.AllTerms() {
		if t.Weight > 0 && mayStart(d, fires, t.Pulse) {
			drive[node] += int64(t.Weight)
		}
	}
	var found []hw.NodeID
	try := func(id hw.NodeID) {
		if n := &d.Nodes[id]; !fires[id] && drive[id] >= n.Counter.Threshold && children[id] >= n.Need {
			fires[id], found = true, append(found, id)
		}
	}
	for id := range d.Nodes {
		try(hw.NodeID(id))
	}
	for i := 0; i < len(found); i++ {
		if n := &d.Nodes[found[i]]; n.Parent != hw.None {
			children[n.Parent]++
			try(n.Parent)
		} else {
			for _, r := range readers.Of(n.Neuron) {
				drive[r.node] += int64(r.weight)
				try(r.node)
			}
		}
	}
	return fires
}

// heardSomas marks each neuron whose spikes can reach a port.
func heardSomas(d *hw.Design, fires []bool) []bool {
	heard := make([]bool, len(d.Neurons))
	var shown []hw.NodeID
	hear := func(neuron int32) {
		if neuron >= 0 && !heard[neuron] {
			heard[neuron], shown = true, append(shown, d.Neurons[neuron].Soma)
		}
	}
	for id, n := range d.Nodes {
		if n.Kind != hw.Soma {
			shown = append(shown, hw.NodeID(id))
		}
	}
	for _, neuron := range d.Outputs {
		hear(neuron)
	}
	for i := 0; i < len(shown); i++ {
		if fires[shown[i]] || d.Nodes[shown[i]].Kind.ShowsState() {
			for _, t := range d.TermsOf(shown[i]) {
				hear(senderOf(d, t.Pulse))
			}
		}
	}
	return heard
}

// sweep removes the pulses, gates and delays that no term reads. It comes before any of them is shared.
func sweep(d *hw.Design) {
	if len(d.Terms) == len(d.Pulses) {
		return
	}
	pulses, gates, delays := slices.Clone(d.Pulses), slices.Clone(d.Gates), slices.Clone(d.Delays)
	d.Pulses, d.Gates, d.Delays = d.Pulses[:0], d.Gates[:0], d.Delays[:0]
	for i, t := range d.Terms {
		p := pulses[t.Pulse]
		d.Delays, p.Delay = append(d.Delays, delays[p.Delay]), hw.DelayID(i)
		if p.Gate != hw.None {
			d.Gates, p.Gate = append(d.Gates, gates[p.Gate]), hw.GateID(len(d.Gates))
		}
		d.Pulses, d.Terms[i].Pulse = append(d.Pulses, p), hw.PulseID(i)
	}
}
