package rtl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw"
)

// The nodes that count pulses.

type segment struct{ noTopPart }

func (segment) write(s *shape, id hw.NodeID) {
	n, spreads := &s.design.Nodes[id], s.design.Spreads(id)
	s.comment("Segment " + Quote(n.Name))
	shunt := s.trigger(id, "segment "+Quote(n.Name))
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
	s.uses("monoflop", Number("LENGTH", n.Length))
	s.cell(&s.body, "segment", s.wire(id, "node"),
		[]Binding{Number("LENGTH", n.Length), Flag("RETRIGGER", n.Retrigger), Flag("SPREAD", spreads)},
		clocked(
			Binding{"supported_i", supported}, Binding{"held_i", held}, Binding{"shunt_i", shunt},
			Binding{"armed_o", s.wire(id, "armed")}, Binding{"fire_i", s.wire(id, "fire")},
			Binding{"hold_o", s.wire(id, "hold")}, Binding{"rise_o", s.wire(id, "rise")}, Binding{"on_o", s.wire(id, "on")},
			Binding{"plateau_o", plateau},
		))
}

func (segment) bindings(f *fabric, s *shape, id hw.NodeID) []Binding { return f.pulseBindings(id, s) }

func (segment) cells(e *estimator, id hw.NodeID) float64 { return e.counter(id) + e.node(id) }

type plateauSoma struct{ noTopPart }

func (plateauSoma) write(s *shape, id hw.NodeID) {
	s.comment("Soma")
	s.trigger(id, "the soma")
	supported := s.support(id)
	length := Number("LENGTH", s.design.Nodes[id].Length)
	s.ports = append(s.ports, spikePort)
	s.uses("monoflop", length)
	s.cell(&s.body, "soma", s.wire(id, "node"), []Binding{length},
		clocked(
			Binding{"supported_i", supported}, Binding{"armed_o", s.wire(id, "armed")}, Binding{"fire_i", s.wire(id, "fire")},
			Binding{"spike_o", "spike_o"},
		))
}

func (plateauSoma) bindings(f *fabric, s *shape, id hw.NodeID) []Binding {
	return append(f.pulseBindings(id, s), f.spikeBinding(id))
}

func (plateauSoma) cells(e *estimator, id hw.NodeID) float64 { return e.counter(id) + e.node(id) }

// needsNoCounter reports whether a node of a lean design is a tip that any one of its pulses fires. It is then at its
// threshold whenever it is stirred.
func needsNoCounter(d *hw.Design, id hw.NodeID) bool {
	n, terms := &d.Nodes[id], d.TermsOf(id)
	return d.Lean && n.Kind == hw.Segment && len(terms) > 0 && (id == 0 || d.Nodes[id-1].Parent != id) &&
		!slices.ContainsFunc(terms, func(t hw.Term) bool { return int64(t.Weight) < max(1, n.Counter.Threshold) })
}

// counterInputs declares the ports by which a node hears its pulses: these themselves or, in a lean design, whether
// they reach its threshold.
func (s *shape) counterInputs(id hw.NodeID, what string) (pulses, reached, stir, shunt string) {
	terms := s.design.TermsOf(id)
	pulses, stir, shunt = zero, zero, zero
	switch {
	case needsNoCounter(s.design, id):
		reached = one
	case s.design.Lean:
		reached = s.input(id, "reached", "", "the pulses of "+what+" reach its threshold")
	case len(terms) > 0:
		pulses = s.input(id, "pulse", vector(len(terms)), "the pulses of "+what)
	}
	if s.design.Nodes[id].Kind == hw.Segment && len(terms) > 0 {
		stir = s.input(id, "stir", "", "a positive one starts, or a negative one runs out")
	}
	if len(shunting(terms)) > 0 {
		shunt = s.input(id, "shunt", "", "a shunting one starts")
	}
	return pulses, reached, stir, shunt
}

// trigger writes what fires a node, and returns the signal that shunts it.
func (s *shape) trigger(id hw.NodeID, what string) string {
	n, terms := &s.design.Nodes[id], s.design.TermsOf(id)
	armed, fire := s.wire(id, "armed"), s.wire(id, "fire")
	s.wires("", armed, fire)
	pulses, reached, stir, shunt := s.counterInputs(id, what)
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

// pulseBindings returns the bindings from pulses to a node. In a lean design it writes the counter between them.
func (f *fabric) pulseBindings(id hw.NodeID, s *shape) (ports []Binding) {
	d, n, terms := f.design, &f.design.Nodes[id], f.design.TermsOf(id)
	signals := func(terms []hw.Term, positive, negative string) (nets []net) {
		for _, t := range terms {
			role := positive
			if t.Weight < 0 {
				role = negative
			}
			nets = append(nets, net{f.pulses[t.Pulse].name + role, f.pulses[t.Pulse].bit})
		}
		return nets
	}
	if len(terms) > 0 {
		var sources []hw.Source
		for _, t := range terms {
			sources = append(sources, d.Delays[d.Pulses[t.Pulse].Delay].Source)
		}
		f.list("Into "+Quote(d.NodeName(id))+":", f.sourceNames(sources))
	}
	switch {
	case needsNoCounter(d, id):
		f.idle = append(f.idle, bus(signals(terms, "_on", "_on")))
	case d.Lean:
		addends := addendsOf(f.sums, id, func(bit summand) net { return f.summands[bit] })
		reached := f.tree(&f.body, f.names.stem(d.NodeName(id)), addends, n.Counter.Threshold, theNeuron(d, n.Neuron))
		ports = append(ports, Binding{s.wire(id, "reached_i"), reached})
	case len(terms) > 0:
		ports = append(ports, Binding{s.wire(id, "pulse_i"), bus(signals(terms, "_on", "_on"))})
	}
	if n.Kind == hw.Segment && len(terms) > 0 {
		ports = append(ports, Binding{s.wire(id, "stir_i"), anyNet(signals(terms, "_start", "_end"))})
	}
	if shunts := shunting(terms); len(shunts) > 0 {
		ports = append(ports, Binding{s.wire(id, "shunt_i"), anyNet(signals(shunts, "_start", "_start"))})
	}
	return ports
}

func shunting(terms []hw.Term) []hw.Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t hw.Term) bool { return !t.Shunt })
}
