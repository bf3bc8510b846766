package fuzz

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A sketch is a case in a form that is easy to cut: a list of nodes, in which a source is an input or a soma.
// Removing something never renumbers the rest; naming and numbering wait until it is turned into a network.
type sketch struct {
	seed     uint64
	inputs   int32 // sources from here on are nodes
	nodes    []node
	spikes   []spike.Event
	ticks    int64
	switches []int64
	schedule model.Schedule
}

type node struct {
	model.Node
	synapses     []model.Link
	soma         soma // nil if it counts pulses, whatever its Kind
	spread, gone bool
	hidden       bool // a soma that is no output
}

func newSketch(t trial) sketch {
	s := sketch{seed: t.Seed, inputs: t.Spiker(0), spikes: t.spikes, ticks: t.ticks, switches: t.switches, schedule: t.Schedule}
	for i, n := range t.Nodes {
		_, isOutput := slices.BinarySearch(t.Outputs, n.Neuron)
		synapses := slices.Clone(t.SynapsesOf(int32(i)))
		for j, link := range synapses {
			if link.Source >= s.inputs {
				synapses[j].Source = s.inputs + t.Neurons[link.Source-s.inputs].Soma
			}
		}
		own := node{Node: n, synapses: synapses, spread: t.Neurons[n.Neuron].Spread, hidden: !isOutput}
		if newSoma := somas[n.Kind]; newSoma != nil {
			own.soma = newSoma(t, int32(i))
		}
		s.nodes = append(s.nodes, own)
	}
	return s
}

func (s *sketch) clone() sketch {
	c := *s
	c.nodes, c.spikes, c.switches = slices.Clone(s.nodes), slices.Clone(s.spikes), slices.Clone(s.switches)
	for i, n := range s.nodes {
		if c.nodes[i].synapses = slices.Clone(n.synapses); n.soma != nil {
			c.nodes[i].soma = n.soma.clone()
		}
	}
	return c
}

// prune drops a node with its subtree.
func (s *sketch) prune(id int) { s.nodes[id].gone = true }

// bypass drops a segment, and hands its children to its parent.
func (s *sketch) bypass(id int) {
	if parent := s.nodes[id].Parent; parent != model.NoParent {
		s.prune(id)
		for i := range s.nodes {
			if s.nodes[i].Parent == int32(id) {
				s.nodes[i].Parent = parent
			}
		}
	}
}

// absorb bypasses a segment, and hands its synapses to its parent too.
func (s *sketch) absorb(id int) {
	if own := s.nodes[id]; own.Parent != model.NoParent {
		s.nodes[own.Parent].synapses = append(s.nodes[own.Parent].synapses, own.synapses...)
		s.bypass(id)
	}
}

// promote puts a child of a soma in that soma's place.
func (s *sketch) promote(id int) {
	if own := &s.nodes[id]; own.Parent != model.NoParent && s.nodes[own.Parent].Parent == model.NoParent {
		s.prune(int(own.Parent))
		own.Parent, own.hidden = model.NoParent, false
	}
}
