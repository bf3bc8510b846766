package model

import (
	"fmt"
	"math"

	"github.com/dendra-hw/dendra/internal/graph"
)

// A prospect is the most that a node can get from the sources and children that are able to fire.
type prospect struct {
	drive, needed int64
	children      int32
	stirred       bool
	fires         bool
}

func (p *prospect) hear(weight int32) { p.drive, p.stirred = p.drive+int64(max(weight, 0)), true }

// prospects finds the nodes that might fire, by spreading outward from the inputs.
func (f *Flat) prospects() []prospect {
	prospects := make([]prospect, len(f.Nodes))
	for node, n := range f.Nodes {
		prospects[node].needed = kinds[n.Kind].leastDrive(f, int32(node))
		for _, s := range f.StrongestSynapsesOf(int32(node)) {
			if s.Chance > 0 && s.Source < f.Spiker(0) {
				prospects[node].hear(s.Weight)
			}
		}
	}
	type target struct{ node, weight int32 }
	targets := graph.Group(len(f.Neurons), func(add func(int32, target)) {
		for node := range int32(len(f.Nodes)) {
			for _, s := range f.StrongestSynapsesOf(node) {
				if s.Chance > 0 && s.Source >= f.Spiker(0) {
					add(s.Source-f.Spiker(0), target{node, s.Weight})
				}
			}
		}
	})
	var spiking []int32 // neurons whose targets are yet to hear of them
	var consider func(node int32)
	consider = func(node int32) {
		n, p := &f.Nodes[node], &prospects[node]
		if p.fires || p.drive < p.needed || p.children < n.Need || !p.stirred && n.Kind == PlateauSegment {
			return
		}
		if p.fires = true; n.Parent == NoParent {
			spiking = append(spiking, n.Neuron)
			return
		}
		prospects[n.Parent].children++
		prospects[n.Parent].stirred = true
		consider(n.Parent)
	}
	for node := range int32(len(f.Nodes)) {
		consider(node)
	}
	for i := 0; i < len(spiking); i++ {
		for _, t := range targets.Of(spiking[i]) {
			prospects[t.node].hear(t.weight)
			consider(t.node)
		}
	}
	return prospects
}

// mute is the least drive of a soma that is not meant to fire.
const mute = math.MaxInt64

// warnOfSilentNodes names each node that can never fire, once for a whole ensemble.
func (e *elaborator) warnOfSilentNodes(templates []template) {
	prospects := e.prospects()
	for neuron, t := range templates {
		first, isPattern := int(e.FirstNode(t.neuron.first-e.Spiker(0))), e.trees[neuron].pattern != ""
		for i, n := range t.nodes {
			var silent, example int
			for member := int(t.neuron.size) - 1; member >= 0; member-- {
				if p := &prospects[first+member*len(t.nodes)+i]; !p.fires && p.needed != mute {
					silent, example = silent+1, member
				}
			}
			if silent == 0 || isPattern && n.Parent != NoParent {
				continue
			}
			why := n.silence(prospects[first+example*len(t.nodes)+i], isPattern)
			e.warn(why.at, fmt.Sprintf("%s can never fire: %s", n.nameFor(t.neuron, example, silent), why.cause), why.fix)
		}
	}
}

// nameFor names a node in so many members of an ensemble, by an example unless they are all.
func (n *templateNode) nameFor(ensemble group, example, members int) string {
	var segment string
	if n.Parent != NoParent {
		segment = "." + n.Name
	}
	switch members {
	case int(ensemble.size):
		return ensemble.name + segment
	case 1:
		return ensemble.member(example) + segment
	}
	return fmt.Sprintf("%s%s (one of %d such members)", ensemble.member(example), segment, members)
}

// A silence is why a node never fires.
type silence struct {
	at         place
	cause, fix string
}

func (n *templateNode) silence(p prospect, isPattern bool) silence {
	switch weakness := kinds[n.Kind].weakness(n, p); {
	case isPattern:
		return silence{n.at.key("pattern"), "its pattern waits for a neuron that never fires", "mend that neuron, or start its loop from an input"}
	case weakness != nil:
		return *weakness
	case p.children < n.Need:
		return silence{n.at.key("need"), fmt.Sprintf("need is %d, and %d of its branches can fire", n.Need, p.children), "mend those branches, or lower need"}
	}
	return silence{n.at, "nothing stirs it", "give it a synapse or a branch"}
}
