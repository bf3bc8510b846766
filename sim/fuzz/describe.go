package fuzz

import (
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// network describes the sketch without the inputs that nothing uses, and returns the spikes of the others.
func (s *sketch) network() (*model.Network, []spike.Event) {
	n, used := &model.Network{Seed: new(s.seed), Outputs: model.Sources{}}, make([]bool, s.inputs)
	for id, own := range s.nodes {
		if own.Parent != model.NoParent || own.gone {
			continue
		}
		tree, name := s.tree(int32(id), used), fmt.Sprint("n", id)
		neuron := model.Neuron{
			Name: name, Threshold: tree.Threshold, Need: tree.Need, Refractory: tree.Plateau, Spread: &own.spread,
			Synapses: tree.Synapses, Branches: tree.Branches,
		}
		if own.soma != nil {
			own.synapses = s.liveSynapses(own)
			own.soma.describe(s, own, &neuron, n)
		}
		if n.Neurons = append(n.Neurons, neuron); !own.hidden {
			n.Outputs = append(n.Outputs, name)
		}
	}
	lines := map[int32]int32{}
	for source := range s.inputs {
		if used[source] {
			lines[source], n.Inputs = int32(len(n.Inputs)), append(n.Inputs, model.Input{Name: s.sourceName(source)})
		}
	}
	var spikes []spike.Event
	for _, e := range s.spikes {
		if line, kept := lines[e.Line()]; kept {
			spikes = append(spikes, spike.At(e.Tick(), line))
		}
	}
	return n, spikes
}

// tree describes a node and its subtree as if it were a segment, and marks the inputs that they use.
func (s *sketch) tree(id int32, used []bool) model.Segment {
	own := s.nodes[id]
	segment := model.Segment{
		Name: fmt.Sprint("s", id), Threshold: new(int(own.Threshold)), Plateau: model.Ticks(int(own.Length)), Retrigger: &own.Retrigger,
	}
	for child, c := range s.nodes {
		if c.Parent == id && !c.gone {
			segment.Branches = append(segment.Branches, s.tree(int32(child), used))
		}
	}
	if len(segment.Branches) > 0 {
		segment.Need = new(min(int(own.Need), len(segment.Branches)))
	}
	for _, link := range s.liveSynapses(own) {
		if link.Source < s.inputs {
			used[link.Source] = true
		}
		segment.Synapses = append(segment.Synapses, s.synapse(link, own.Parent != model.NoParent))
	}
	return segment
}

func (s *sketch) liveSynapses(own node) []model.Link {
	return slices.DeleteFunc(slices.Clone(own.synapses), func(link model.Link) bool {
		return link.Source >= s.inputs && s.nodes[link.Source-s.inputs].gone
	})
}

func (s *sketch) sourceName(source int32) string {
	if source < s.inputs {
		return fmt.Sprint("i", source)
	}
	return fmt.Sprint("n", source-s.inputs)
}

// synapse describes a link, leaving out what goes without saying.
func (s *sketch) synapse(link model.Link, onSegment bool) model.Synapse {
	synapse := model.Synapse{From: model.Sources{s.sourceName(link.Source)}, Pulse: model.Ticks(int(link.Pulse))}
	if link.Weight != 1 {
		synapse.Weight = new(float64(link.Weight))
	}
	if link.Delay != 1 {
		synapse.Delay = model.Ticks(int(link.Delay))
	}
	if link.Chance != model.Certain {
		synapse.Probability = new(float64(link.Chance) / model.Certain)
	}
	if onSegment && link.Shunt != (link.Weight < 0) {
		synapse.Shunt = &link.Shunt
	}
	return synapse
}
