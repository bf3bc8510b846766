package rtl

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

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
	ports    []port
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
	for id := s.first; id < soma; id++ {
		if d.Nodes[id].Twin == hw.None {
			s.segment(id)
		} else if borrows(d, id) {
			s.borrow(id)
		}
	}
	switch d.Nodes[soma].Kind {
	case hw.LeakySoma:
		s.leakySoma(soma)
	case hw.SamplingSoma:
		s.samplingSoma(soma)
	default:
		s.soma(soma)
	}
	if len(s.own) > 0 && !g.NoState {
		s.ports = append(s.ports, port{"output", vector(len(s.own)), "plateau_o", "on in the last tick taken"})
	}
	s.unused()
	return s
}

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
		s.ports = append(s.ports, port{"output", "", s.wire(id, role+"_o"), "for its equals"})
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
	s.ports = append(s.ports, port{"input", width, name, comment})
	return name
}

func (s *shape) segment(id hw.NodeID) {
	n, spreads := &s.design.Nodes[id], s.design.Spreads(id)
	s.comment("Segment " + Quote(n.Name))
	shunt := s.drive(id, "segment "+Quote(n.Name))
	supported, held := s.support(id), zero
	if s.spread && s.design.Nodes[n.Parent].Kind == hw.Segment {
		held = s.wire(n.Parent, "hold")
	}
	s.markIdle(id)
	s.idle = append(s.idle, s.wire(id, "hold"))
	plateau := fmt.Sprintf("plateau_o[%d]", len(s.own))
	if s.own = append(s.own, id); s.NoState {
		plateau = s.wire(id, "plateau")
		s.wires("", plateau)
		s.idle = append(s.idle, plateau)
	}
	if s.lent[id] != "" {
		s.lend(id)
	}
	s.cell(&s.body, "segment", s.wire(id, "node"),
		[]link{number("LENGTH", n.Length), flag("RETRIGGER", n.Retrigger), flag("SPREAD", spreads)},
		clocked(
			link{"supported_i", supported}, link{"held_i", held}, link{"shunt_i", shunt},
			link{"armed_o", s.wire(id, "armed")}, link{"fire_i", s.wire(id, "fire")},
			link{"hold_o", s.wire(id, "hold")}, link{"rise_o", s.wire(id, "rise")}, link{"on_o", s.wire(id, "on")},
			link{"plateau_o", plateau},
		))
}

func (s *shape) soma(id hw.NodeID) {
	s.comment("Soma")
	s.drive(id, "the soma")
	supported := s.support(id)
	s.ports = append(s.ports, port{"output", "", "spike_o", "the soma fires"})
	s.cell(&s.body, "soma", s.wire(id, "node"), []link{number("LENGTH", s.design.Nodes[id].Length)},
		clocked(
			link{"supported_i", supported}, link{"armed_o", s.wire(id, "armed")}, link{"fire_i", s.wire(id, "fire")},
			link{"spike_o", "spike_o"},
		))
}

// needsNoCounter reports whether a node of a lean design is a tip that any one of its pulses fires. It is then at its
// threshold whenever it is stirred.
func needsNoCounter(d *hw.Design, id hw.NodeID) bool {
	n, terms := &d.Nodes[id], d.TermsOf(id)
	return d.Lean && n.Kind == hw.Segment && len(terms) > 0 && (id == 0 || d.Nodes[id-1].Parent != id) &&
		!slices.ContainsFunc(terms, func(t hw.Term) bool { return int64(t.Weight) < max(1, n.Counter.Threshold) })
}

// drive writes what fires a node, and returns the signal that shunts it.
func (s *shape) drive(id hw.NodeID, what string) (shunt string) {
	n, terms := &s.design.Nodes[id], s.design.TermsOf(id)
	armed, fire := s.wire(id, "armed"), s.wire(id, "fire")
	s.wires("", armed, fire)
	pulses, reached, stir, shunt := zero, "", zero, zero
	switch {
	case needsNoCounter(s.design, id):
		reached = one
	case s.design.Lean:
		reached = s.input(id, "reached", "", "the pulses of "+what+" reach its threshold")
	case len(terms) > 0:
		pulses = s.input(id, "pulse", vector(len(terms)), "the pulses of "+what)
	}
	if n.Kind == hw.Segment && len(terms) > 0 {
		stir = s.input(id, "stir", "", "a positive one starts, or a negative one runs out")
	}
	if len(shunting(terms)) > 0 {
		shunt = s.input(id, "shunt", "", "a shunting one starts")
	}
	children := s.children.Of(int32(id))
	switch {
	case n.Kind == hw.Soma:
		stir, children = one, nil
	case reached == one:
		reached, stir = stir, one
	case s.design.Latency > 0 && len(children) == 0: // one register serves both
		s.line("wire " + s.wire(id, "driven") + " = " + reached + " & " + stir + ";")
		reached, stir = s.wire(id, "driven"), one
	}
	if s.design.Latency > 0 {
		s.pipeline(id, &reached, &stir, &shunt)
	}

	stirs := []string{stir}
	for _, child := range children {
		stirs = append(stirs, s.wire(child, "rise"))
	}
	if s.design.Lean {
		if stir != one {
			reached += " & (" + anyOf(stirs) + ")"
		}
		s.line("assign " + fire + " = " + armed + " & " + reached + ";")
		return shunt
	}
	c := counter{Counter: n.Counter, name: s.wire(id, "drive"), weights: make([]int32, max(1, len(terms))), armed: armed, on: pulses, fire: fire, stir: anyOf(stirs)}
	for i, t := range terms {
		c.weights[i] = t.Weight
	}
	s.counter(c)
	return shunt
}

// pipeline passes a node's inputs through a register, and points their names at its outputs.
func (s *shape) pipeline(id hw.NodeID, inputs ...*string) {
	var before, after []net
	var names []string
	for _, input := range inputs {
		if *input != zero && *input != one {
			before, *input = append(before, net{*input, scalar}), strings.TrimSuffix(*input, "_i")+"_q"
			after, names = append(after, net{*input, scalar}), append(names, *input)
		}
	}
	s.wires("", names...)
	s.delay(&s.body, s.wire(id, "stage"), 1, before, bus(after))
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

func shunting(terms []hw.Term) []hw.Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t hw.Term) bool { return !t.Shunt })
}
