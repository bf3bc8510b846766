package model

import (
	"fmt"

	"github.com/dendra-hw/dendra/internal/graph"
)

// A prospect is the most that a node can get from the sources and children that are able to fire.
type prospect struct {
	drive    int64
	children int32
	stirred  bool
	fires    bool
}

// prospects finds the nodes that might fire, by spreading outward from the inputs.
func (f *Flat) prospects() []prospect {
	type target struct{ node, weight int32 }
	targets := graph.Group(f.Sources(), func(add func(int32, target)) {
		for node := range int32(len(f.Nodes)) {
			for _, s := range f.StrongestSynapsesOf(node) {
				if s.Chance > 0 {
					add(s.Source, target{node, s.Weight})
				}
			}
		}
	})
	prospects := make([]prospect, len(f.Nodes))
	var spiking []int32 // sources whose targets are yet to hear of them
	var consider func(node int32)
	consider = func(node int32) {
		n, p := &f.Nodes[node], &prospects[node]
		if p.fires || p.drive < f.leastDrive(node) || p.children < n.Need || !p.stirred && n.Kind == PlateauSegment {
			return
		}
		if p.fires = true; n.Parent == NoParent {
			spiking = append(spiking, f.Spiker(n.Neuron))
			return
		}
		prospects[n.Parent].children++
		prospects[n.Parent].stirred = true
		consider(n.Parent)
	}
	for input := range f.Spiker(0) {
		spiking = append(spiking, input)
	}
	for _, neuron := range f.Neurons {
		consider(neuron.Soma)
	}
	for i := 0; i < len(spiking); i++ {
		for _, t := range targets.Of(spiking[i]) {
			prospects[t.node].drive += int64(max(t.weight, 0))
			prospects[t.node].stirred = true
			consider(t.node)
		}
	}
	return prospects
}

func (f *Flat) leastDrive(node int32) int64 {
	if m := f.MembraneOf(node); m != nil {
		return m.leastDrive()
	}
	if f.Nodes[node].Kind == SamplingSoma {
		return 0 // its odds may be long, and a user may mean them to be
	}
	return f.Nodes[node].Threshold
}

// warnOfSilentNodes names each node that can never fire, once for a whole ensemble.
func (e *elaborator) warnOfSilentNodes(templates []template) {
	prospects := e.prospects()
	for neuron, t := range templates {
		first := int(e.FirstNode(t.neuron.first - e.Spiker(0)))
		for i, n := range t.nodes {
			var silent, example int
			for member := int(t.neuron.size) - 1; member >= 0; member-- {
				node := int32(first + member*len(t.nodes) + i)
				if m := e.MembraneOf(node); !prospects[node].fires && (m == nil || m.Threshold != Never) {
					silent, example = silent+1, member
				}
			}
			isPattern := e.trees[neuron].pattern != ""
			if silent == 0 || isPattern && n.Parent != NoParent {
				continue
			}
			name, others := t.neuron.name, ""
			if silent < int(t.neuron.size) {
				name, others = t.neuron.member(example), fmt.Sprintf(" (one of %d such members)", silent)
			}
			if n.Parent != NoParent {
				name += "." + n.Name
			}
			if silent > 1 {
				name += others
			}
			at, cause, fix := n.silence(prospects[first+example*len(t.nodes)+i])
			if isPattern {
				at, cause, fix = n.at.key("pattern"), "its pattern waits for a neuron that never fires", "mend that neuron, or start its loop from an input"
			}
			e.warn(at, fmt.Sprintf("%s can never fire: %s", name, cause), fix)
		}
	}
}

// silence says why a node with a prospect never fires.
func (n *templateNode) silence(p prospect) (at place, cause, fix string) {
	switch {
	case n.Kind == LIFSoma && p.children >= n.Need:
		return n.at.key("lif"), "its potential stays below its threshold, even if all its sources spike in every tick",
			`raise its weights, or write "threshold: never"`
	case n.Kind != SamplingSoma && p.drive < n.Threshold:
		return n.at.key("threshold"), fmt.Sprintf("its drive reaches at most %d, and its threshold is %d", p.drive, n.Threshold),
			`lower the threshold or add synapses; "threshold: 0" fires on branches alone`
	case p.children < n.Need:
		return n.at.key("need"), fmt.Sprintf("need is %d, and %d of its branches can fire", n.Need, p.children),
			"mend those branches, or lower need"
	}
	return n.at, "nothing stirs it", "give it a synapse or a branch"
}
