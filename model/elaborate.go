package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// Elaborate checks the network and flattens it. The error, if any, is Problems. Warnings point at likely
// mistakes in a valid network.
func (n *Network) Elaborate() (flat *Flat, warnings Problems, err error) {
	return newElaborator(n, nil).network(n)
}

// An elaborator builds a Flat, and goes on after a mistake in order to find the rest.
type elaborator struct {
	Flat
	file     *yamlfile.File
	problems Problems
	warnings Problems
	defaults settings
	groups   map[string]group
	trees    []Neuron // the neurons, with their patterns expanded

	wiringSeed uint64
	taken      columnSet // by the choice that is being wired
	tabulated  int       // the synapses read from tables so far
	sources    int32     // declared so far

	samplers
	entrySpans map[int32][]span // by neuron that learns: the synapses that each entry of its soma made
}

func newElaborator(n *Network, earlier Problems) *elaborator {
	return &elaborator{file: n.file, problems: earlier, groups: map[string]group{}, entrySpans: map[int32][]span{}}
}

// A place is an origin, with words that stand in for it when the network was built in Go.
type place struct {
	origin
	path string
}

func (p place) key(name string) place { return place{p.origin.key(name), p.path} }

func (e *elaborator) problem(at place, message, fix string) Problem {
	if at.node == nil {
		return Problem{Message: at.path + ": " + message, Fix: fix}
	}
	return e.file.Problem(at.node.Line, at.node.Column, message, fix)
}

func (e *elaborator) fail(at place, message, fix string) { e.problems.Add(e.problem(at, message, fix)) }

func (e *elaborator) warn(at place, message, fix string) {
	e.warnings.Add(e.problem(at, "warning: "+message, fix))
}

func (e *elaborator) network(n *Network) (*Flat, Problems, error) {
	top := place{n.at, "network"}
	if len(n.Neurons) == 0 && len(e.problems) == 0 {
		e.fail(top.key("neurons"), "the network has no neurons", `list at least one under "neurons"`)
	}
	e.Seed, e.wiringSeed = valueOr(n.Seed, 1), valueOr(n.WiringSeed, 1)
	e.Tick = e.period(n.Tick, top.key("tick"))
	e.defaults = e.settings(n.Defaults)
	if slices.ContainsFunc(n.Neurons, isHTM) {
		return e.memoryNetwork(n, top)
	}

	inputs, neurons, random := e.declareAll(n)
	e.markSamplers(n, neurons)
	e.Schedule = e.schedule(n.Schedule, top.key("schedule"))
	templates := e.templates(n, neurons)
	generators := e.randomInputs(n.Inputs, random)
	outputs := e.outputs(n.Outputs, top.key("outputs"))
	e.Sensor, e.Coding = e.sensor(n.Sensor), e.coding(n.Encoding)
	if len(e.problems) > 0 {
		return nil, nil, inFileOrder(e.problems)
	}

	e.nameInputs(inputs)
	e.reserve(templates, generators)
	e.instantiateAll(templates)
	e.selectOutputs(outputs, n.Outputs == nil)
	e.instantiateAll(generators)
	if len(e.Arbiters) > 0 && len(e.problems) == 0 {
		e.settleArbiters()
	}
	if draws := e.numberDraws(e.numberRandomSynapses()); draws > noise.Ordinals {
		e.fail(top, fmt.Sprintf("the network has %d probabilistic synapses and other random elements", draws),
			fmt.Sprintf("stay within %d", noise.Ordinals))
	}
	if len(e.problems) > 0 {
		return nil, nil, inFileOrder(e.problems)
	}
	e.warnOfSilentNodes(templates)
	return new(e.Flat), inFileOrder(e.warnings), nil
}

// templates stops at the neuron that takes the network past its limits.
func (e *elaborator) templates(n *Network, neurons []group) []template {
	templates := make([]template, len(neurons))
	e.trees = make([]Neuron, len(neurons))
	var nodes, synapses int
	for i, g := range neurons {
		e.trees[i] = e.expand(n.Neurons[i], g.at)
		templates[i] = e.template(&e.trees[i], g)
		nodes, synapses = nodes+len(templates[i].nodes)*int(g.size), synapses+templates[i].synapses
		if nodes > MaxNodes || synapses > MaxSynapses {
			e.fail(g.at, fmt.Sprintf("the network grows to %d nodes and %d synapses here", nodes, synapses),
				fmt.Sprintf("stay within %d nodes and %d synapses", MaxNodes, MaxSynapses))
			break
		}
	}
	return templates
}

func (e *elaborator) nameInputs(inputs []group) {
	for _, g := range inputs {
		for member := range int(g.size) {
			e.Inputs = append(e.Inputs, g.member(member))
		}
	}
}

// reserve makes room for all nodes and synapses at once.
func (e *elaborator) reserve(lists ...[]template) {
	var nodes, synapses int
	for _, templates := range lists {
		for _, t := range templates {
			nodes, synapses = nodes+len(t.nodes)*int(t.neuron.size), synapses+t.synapses
		}
	}
	e.Nodes, e.Synapses = make([]Node, 0, nodes), make([]Link, 0, synapses)
}

func (e *elaborator) instantiateAll(templates []template) {
	for i := range templates {
		for member := range templates[i].neuron.size {
			e.instantiate(&templates[i], member)
		}
	}
}

// instantiate appends one neuron.
func (e *elaborator) instantiate(t *template, member int32) {
	first := int32(len(e.Nodes))
	for _, tn := range t.nodes {
		for i := range tn.bundles {
			b, before := &tn.bundles[i], len(e.Synapses)
			if e.Synapses = b.appendTo(e.Synapses, member, tn.ruler); b.follows || b.clamps {
				e.noteSampling(b, before)
			}
			if neuron := int32(len(e.Neurons)); t.learning != nil && tn.Parent == NoParent {
				e.entrySpans[neuron] = append(e.entrySpans[neuron], span{int32(before), int32(len(e.Synapses) - before)})
			}
		}
		node := tn.Node
		node.Neuron, node.SynapseEnd = int32(len(e.Neurons)), int32(len(e.Synapses))
		if node.Parent != NoParent {
			node.Parent += first
		}
		e.Nodes = append(e.Nodes, node)
	}
	tree := Tree{Name: t.neuron.member(int(member)), Soma: int32(len(e.Nodes) - 1), Spread: t.spread}
	if t.enrol != nil {
		t.enrol(member, &tree)
	}
	e.Neurons = append(e.Neurons, tree)
}

func (e *elaborator) outputs(names Sources, at place) (spans []span) {
	for i, name := range names {
		item := place{at.item(i), "outputs"}
		if s, isNeuron := e.lookUp(name, item); isNeuron {
			spans = append(spans, s)
		} else if s.count > 0 {
			e.fail(item, fmt.Sprintf("%q is an input, not a neuron", name), "list only neurons as outputs")
		}
	}
	return spans
}

// selectOutputs lists each chosen neuron once, in the network's order.
func (e *elaborator) selectOutputs(spans []span, all bool) {
	if all {
		spans = []span{{e.Spiker(0), int32(len(e.Neurons))}}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	var next int32
	for _, s := range spans {
		for next = max(next, s.first); next < s.first+s.count; next++ {
			e.Outputs = append(e.Outputs, next-e.Spiker(0))
		}
	}
}

// numberRandomSynapses gives out the ordinals: by source, delay, pulse, then the order of the synapses.
// The synapses of one source so lie in a row, and hardware can count along it instead of storing keys.
func (e *elaborator) numberRandomSynapses() int {
	first := slices.IndexFunc(e.Synapses, func(s Link) bool { return s.Chance < Certain })
	if first < 0 {
		return 0
	}
	random := make([]int32, 0, len(e.Synapses)-first)
	for i := first; i < len(e.Synapses); i++ {
		if e.Synapses[i].Chance < Certain {
			random = append(random, int32(i))
		}
	}
	for ordinal, i := range graph.Order(len(random), func(i int32) graph.Rank {
		s := &e.Synapses[random[i]]
		return graph.Rank{A: uint32(s.Source), B: uint32(s.Delay), C: uint32(s.Pulse)}
	}) {
		e.Synapses[random[i]].Ordinal = int32(ordinal)
	}
	return len(random)
}

func valueOr[T int | uint64 | float64 | bool](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
