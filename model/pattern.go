package model

import (
	"fmt"
	"strings"

	"github.com/dendra-hw/dendra/model/pattern"
)

// Expand returns the network with the tree of each pattern in its place. It elaborates to the same Flat.
func (n *Network) Expand() (expanded *Network, warnings Problems, err error) {
	e := newElaborator(n, nil)
	if _, warnings, err = e.network(n); err != nil {
		return nil, nil, err
	}
	expanded = new(*n)
	expanded.Neurons = e.trees
	return expanded, warnings, nil
}

// expand returns a neuron with its pattern, if it has one, replaced by a tree.
func (e *elaborator) expand(n Neuron, at place) Neuron {
	if n.Pattern == "" {
		return n
	}
	e.checkNeuronKeys(&n, at, `keep the pattern alone, or edit the tree that "dendra expand" prints`)
	site := patternSite{e, n.Pattern, at.key("pattern"), map[string]bool{}, map[string]int{}}
	timing := pattern.Timing{Delay: e.defaults.delay, Window: e.defaults.plateau, Volley: e.defaults.pulse}
	tree := Neuron{Name: n.Name, Size: n.Size, Refractory: n.Refractory, at: n.at, pattern: n.Pattern}
	if soma := pattern.Expand(n.Pattern, timing, site); soma != nil {
		root := site.node(soma)
		tree.Threshold, tree.Need, tree.Synapses, tree.Branches = root.Threshold, root.Need, root.Synapses, root.Branches
		for i := range tree.Synapses {
			tree.Synapses[i].Shunt = nil
		}
	}
	if e.defaults.spread {
		tree.Spread = new(false)
	}
	return tree
}

// A patternSite joins a pattern to the network and the file round it.
type patternSite struct {
	e       *elaborator
	text    string
	at      place
	taken   map[string]bool // the names of its segments
	repeats map[string]int
}

func (s patternSite) place(offset int) place {
	if s.at.node == nil {
		return place{path: fmt.Sprintf("%s, column %d of the pattern", s.at.path, 1+len([]rune(s.text[:offset])))}
	}
	return place{origin: origin{s.e.file.Within(s.at.node, offset)}}
}

func (s patternSite) Fail(offset int, message, fix string) { s.e.fail(s.place(offset), message, fix) }

func (s patternSite) Warn(offset int, message, fix string) { s.e.warn(s.place(offset), message, fix) }

func (s patternSite) Ticks(duration string, offset int) int32 {
	return s.e.ticks(Duration(duration), 1, s.place(offset), "the window")
}

func (s patternSite) Source(reference string, offset int) pattern.Source {
	sources, _ := s.e.lookUp(reference, s.place(offset))
	name, _, _ := strings.Cut(reference, ".")
	return pattern.Source{Reference: reference, Group: name, First: int(sources.first - s.e.groups[normal(name)].first), Count: int(sources.count)}
}

// node writes what a soma and a segment have in common, leaving out what the defaults say.
func (s patternSite) node(n *pattern.Node) Segment {
	segment := Segment{at: s.at.origin}
	if n.Threshold != 1 {
		segment.Threshold = &n.Threshold
	}
	if len(n.Branches) > 1 {
		segment.Need = &n.Need
	}
	excitation := 0
	for _, source := range n.Sources {
		excitation += source.Count
	}
	if excitation > 0 {
		segment.Synapses = append(segment.Synapses, s.synapse(n.Sources, n.Delay, n.Pulse))
	}
	for _, veto := range n.Vetoes {
		synapse := s.synapse(veto.Sources, n.Delay, 1)
		synapse.Weight, synapse.Shunt = new(float64(-max(1, excitation))), &veto.Shunt
		segment.Synapses = append(segment.Synapses, synapse)
	}
	for _, branch := range n.Branches {
		segment.Branches = append(segment.Branches, s.segment(branch))
	}
	return segment
}

func (s patternSite) segment(n *pattern.Node) Segment {
	segment := s.node(n)
	for segment.Name = n.Name; s.taken[segment.Name]; {
		s.repeats[n.Name]++
		segment.Name = fmt.Sprintf("%s_%d", n.Name, s.repeats[n.Name]+1)
	}
	s.taken[segment.Name] = true
	if segment.Plateau = Ticks(1); n.Plateau > 1 && s.e.Tick > 0 {
		segment.Plateau = Duration(s.e.Tick.Times(int64(n.Plateau)))
	}
	if !s.e.defaults.retrigger {
		segment.Retrigger = new(true)
	}
	return segment
}

func (s patternSite) synapse(sources []pattern.Source, delay, pulse int32) Synapse {
	synapse := Synapse{at: s.at.origin}
	for _, source := range sources {
		synapse.From = append(synapse.From, source.Reference)
	}
	if delay != s.e.defaults.delay {
		synapse.Delay = Ticks(int(delay))
	}
	if pulse != s.e.defaults.pulse || s.e.samples != nil { // from a sampling neuron the default is another
		synapse.Pulse = Ticks(int(pulse))
	}
	return synapse
}
