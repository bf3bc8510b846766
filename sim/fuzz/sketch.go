package fuzz

import (
	"fmt"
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
	membrane     membrane   // of a LIF soma
	rule         model.STDP // if that learns
	contestant   contestant // of a sampling soma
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
		s.nodes = append(s.nodes, node{
			Node: n, synapses: synapses, membrane: newMembrane(t.MembraneOf(int32(i))), spread: t.Neurons[n.Neuron].Spread, hidden: !isOutput,
			contestant: newContestant(t.Flat, int32(i)), rule: t.ruleAtScaleOne(int32(i)),
		})
	}
	return s
}

func (s *sketch) clone() sketch {
	c := *s
	c.nodes, c.spikes, c.switches = slices.Clone(s.nodes), slices.Clone(s.spikes), slices.Clone(s.switches)
	for i := range c.nodes {
		c.nodes[i].synapses = slices.Clone(s.nodes[i].synapses)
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
		own.Parent, own.Kind, own.hidden = model.NoParent, model.PlateauSoma, false
	}
}

// network describes the sketch without the inputs that nothing uses, and returns the spikes of the others.
func (s *sketch) network() (*model.Network, []spike.Event) {
	n, lines := &model.Network{Seed: new(s.seed), Outputs: model.Sources{}}, map[int32]int32{}
	var describe func(id int32) model.Segment
	describe = func(id int32) model.Segment {
		own := s.nodes[id]
		segment := model.Segment{
			Name: fmt.Sprint("s", id), Threshold: new(int(own.Threshold)), Plateau: model.Ticks(int(own.Length)), Retrigger: &own.Retrigger,
		}
		for child, c := range s.nodes {
			if c.Parent == id && !c.gone {
				segment.Branches = append(segment.Branches, describe(int32(child)))
			}
		}
		if len(segment.Branches) > 0 {
			segment.Need = new(min(int(own.Need), len(segment.Branches)))
		}
		for _, link := range own.synapses {
			if link.Source < s.inputs {
				lines[link.Source] = 0
				segment.Synapses = append(segment.Synapses, synapse(fmt.Sprint("i", link.Source), link, own.Kind))
			} else if !s.nodes[link.Source-s.inputs].gone {
				segment.Synapses = append(segment.Synapses, synapse(fmt.Sprint("n", link.Source-s.inputs), link, own.Kind))
			}
		}
		return segment
	}
	for id, soma := range s.nodes {
		if soma.Parent != model.NoParent || soma.gone {
			continue
		}
		tree, name := describe(int32(id)), fmt.Sprint("n", id)
		neuron := model.Neuron{
			Name: name, Threshold: tree.Threshold, Need: tree.Need, Refractory: tree.Plateau, Spread: &soma.spread,
			Synapses: tree.Synapses, Branches: tree.Branches,
		}
		if soma.Kind == model.LIFSoma {
			neuron.LIF, neuron.Threshold = soma.membrane.describe(), nil
			describeLearning(&neuron, soma)
		}
		if soma.Kind == model.SamplingSoma {
			neuron.Sampling, neuron.Threshold, neuron.Refractory = soma.contestant.describe(soma.Threshold, s.schedule.Period), nil, ""
			n.Schedule = timetable(s.schedule)
		}
		if n.Neurons = append(n.Neurons, neuron); !soma.hidden {
			n.Outputs = append(n.Outputs, name)
		}
	}
	for source := range s.inputs {
		if _, used := lines[source]; used {
			lines[source], n.Inputs = int32(len(n.Inputs)), append(n.Inputs, model.Input{Name: fmt.Sprint("i", source)})
		}
	}
	var spikes []spike.Event
	for _, e := range s.spikes {
		if line, used := lines[e.Line()]; used {
			spikes = append(spikes, spike.At(e.Tick(), line))
		}
	}
	return n, spikes
}

// synapse describes a link, leaving out what goes without saying.
func synapse(from string, link model.Link, on model.Kind) model.Synapse {
	s := model.Synapse{From: model.Sources{from}}
	if on != model.LIFSoma {
		s.Pulse = model.Ticks(int(link.Pulse))
	} else {
		s.Plastic = &link.Plastic
	}
	if on == model.SamplingSoma {
		s.Weight = new(inNats(int64(link.Weight)))
	} else if link.Weight != 1 {
		s.Weight = new(float64(link.Weight))
	}
	if link.Delay != 1 {
		s.Delay = model.Ticks(int(link.Delay))
	}
	if link.Chance != model.Certain {
		s.Probability = new(float64(link.Chance) / model.Certain)
	}
	if on == model.PlateauSegment && link.Shunt != (link.Weight < 0) {
		s.Shunt = &link.Shunt
	}
	return s
}
