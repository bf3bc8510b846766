package rtl

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
)

// A shape is the module of a neuron: all of it but its wiring. Neurons whose modules read the same share one.
type shape struct {
	*generator
	children *graph.Lists[hw.NodeID]
	first    hw.NodeID
	stems    []string // by node, from first
	spread   bool
	lent     map[hw.NodeID]string
	own      []hw.NodeID // the segments that have cells here, by bit of plateau_o
	ports    []Port
	body
}

func (g *generator) newShape(neuron int32, children *graph.Lists[hw.NodeID], lent map[hw.NodeID]string) *shape {
	d, soma := g.design, g.design.Neurons[neuron].Soma
	s := &shape{
		generator: g, children: children, first: d.FirstNode(neuron), spread: d.Neurons[neuron].Spread,
		lent: lent, ports: slices.Clone(clockPorts),
	}
	names := namer{}
	somaStem := names.stem("soma")
	for id := s.first; id < soma; id++ {
		s.stems = append(s.stems, names.stem(d.Nodes[id].Name))
	}
	s.stems = append(s.stems, somaStem)

	s.WriteString("\n")
	for id := s.first; id < soma; id++ {
		if d.Nodes[id].Twin == hw.None {
			s.wires("", s.wire(id, "on"), s.wire(id, "rise"), s.wire(id, "hold"))
		} else if borrows(d, id) {
			s.wires("", s.wire(id, "on"), s.wire(id, "rise"))
		}
	}
	for id := s.first; id <= soma; id++ {
		if n := &d.Nodes[id]; n.Twin == hw.None {
			kinds[n.Kind].write(s, id)
		} else if borrows(d, id) {
			s.borrow(id)
		}
	}
	if len(s.own) > 0 && !g.NoState {
		s.ports = append(s.ports, Port{"output", vector(len(s.own)), "plateau_o", "on in the last tick taken"})
	}
	s.unused()
	return s
}

var spikePort = Port{"output", "", "spike_o", "the soma fires"}

// borrows reports whether a node is a segment whose parent reads a twin in its place.
func borrows(d *hw.Design, id hw.NodeID) bool {
	n := &d.Nodes[id]
	return n.Twin != hw.None && n.Parent != hw.None && d.Nodes[n.Parent].Twin == hw.None
}

// toParent are the signals that a parent reads from a child.
var toParent = []string{"on", "rise"}

func (s *shape) borrow(id hw.NodeID) {
	name := Quote(s.design.Nodes[id].Name)
	s.comment("Segment " + name + " has an equal elsewhere.")
	for _, role := range toParent {
		s.line("assign " + s.wire(id, role) + " = " + s.input(id, role, "", "from the equal of segment "+name) + ";")
	}
	s.markIdle(id)
}

func (s *shape) lend(id hw.NodeID) {
	for _, role := range toParent {
		s.ports = append(s.ports, Port{"output", "", s.wire(id, role+"_o"), "for its equals"})
		s.line("assign " + s.wire(id, role+"_o") + " = " + s.wire(id, role) + ";")
	}
}

// markIdle notes what a segment's parent does not read.
func (s *shape) markIdle(id hw.NodeID) {
	parent := &s.design.Nodes[s.design.Nodes[id].Parent]
	if parent.Kind != hw.Segment {
		s.idle = append(s.idle, s.wire(id, "rise"))
	}
	if parent.Need == 0 {
		s.idle = append(s.idle, s.wire(id, "on"))
	}
}

// wire names a wire or port that belongs to a node.
func (s *shape) wire(id hw.NodeID, role string) string { return s.stems[id-s.first] + "_" + role }

func (s *shape) input(id hw.NodeID, role, width, comment string) string {
	name := s.wire(id, role+"_i")
	s.ports = append(s.ports, Port{"input", width, name, comment})
	return name
}

// support returns the signal that says that enough of a node's children are on.
func (s *shape) support(id hw.NodeID) string {
	n := &s.design.Nodes[id]
	var on []string
	for _, child := range s.children.Of(int32(id)) {
		on = append(on, s.wire(child, "on"))
	}
	switch int(n.Need) {
	case 0:
		return one
	case len(on):
		return "&" + concatenation(on)
	case 1:
		return "|" + concatenation(on)
	}
	if s.design.Lean {
		addends := make([]addend[net], len(on))
		for i, child := range on {
			addends[i] = addend[net]{net{child, scalar}, 1}
		}
		return s.tree(&s.body, s.wire(id, "need"), addends, int64(n.Need), "")
	}
	c := counter{
		Counter: hw.Counter{Threshold: int64(n.Need), Width: uint8(bits.Len(uint(len(on))))}, name: s.wire(id, "need"),
		weights: slices.Repeat([]int32{1}, len(on)), on: concatenation(on), armed: one, stir: one, fire: s.wire(id, "supported"),
	}
	s.wires("", c.fire)
	s.counter(c)
	return c.fire
}
