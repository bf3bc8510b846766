// Package hw is the netlist that the compiler makes, and that the emulator and the Verilog generator read.
// It is word-level: a cell has a kind, parameters and an abstract state, but no encoding.
package hw

import (
	"iter"

	"github.com/dendra-hw/dendra/internal/graph"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Neuron Delay Gate Pulse Term Counter Node

// None stands where a cell has no link of some kind.
const None = -1

// Cells link to each other by their index in the design's tables.
type (
	// A Source is an input or, after the last input, the soma of a neuron.
	Source int32
	// A DelayID indexes Design.Delays.
	DelayID int32
	// A GateID indexes Design.Gates.
	GateID int32
	// A PulseID indexes Design.Pulses.
	PulseID int32
	// A NodeID indexes Design.Nodes.
	NodeID int32
)

// A Design is a fabric: it has a cell for everything, and takes one tick per step. A spike flows
//
//	source → delay → (gate →) pulse → term of a counter → node → parent node ... → soma, a source again.
//
// Only delays hold a spike back; the rest of that path settles within a tick.
type Design struct {
	Seed    uint64
	Latency int32    // 1 if a register parts the counters from the nodes, whose ports then lag by a step; else 0
	Lean    bool     // the Verilog is to use the cells of least area, not the plainest
	Inputs  []string // bit i of spike_i
	Outputs []int32  // the neuron on bit i of spike_o; ascending
	Neurons []Neuron
	Delays  []Delay // each after the one that feeds it
	Gates   []Gate
	Pulses  []Pulse
	Terms   []Term // node by node
	Nodes   []Node // neuron by neuron, each straight after its subtree; without the somas, the bits of plateau_o

	Integrators []Integrator // of the leaky somas, in order: the words of potential_o and the bits of saturated_o
	Arbiters    []Arbiter    // of the sampling somas, in order
	Schedule    Schedule     // empty without arbiters
}

// A Neuron is a run of nodes that ends in a soma.
type Neuron struct {
	Name       string
	Soma       NodeID
	Spread     bool  // a running segment holds its descendants' enables
	Integrator int32 // among the Integrators, if its soma is a LeakySoma
	Arbiter    int32 // among the Arbiters, if its soma is a SamplingSoma
}

// A Delay is a stretch of delay line. Its state is the spikes in flight.
type Delay struct {
	Source Source
	From   DelayID // the stretch before it, or None at the source
	Ticks  int32   // its own length
	Tap    int32   // the length from the source to its end
}

// A Gate passes a spike if this tick's draw for its ordinal is below its chance. It has no state.
type Gate struct {
	Ordinal int32
	Chance  int32
}

// A Pulse is a monoflop that a spike starts unless it is still on. Its state is the ticks left.
type Pulse struct {
	Delay  DelayID
	Gate   GateID // between the delay and the monoflop, or None
	Length int32
}

// A Term joins a pulse to a node. A positive term stirs the node when the pulse starts, a negative one when
// it runs out.
type Term struct {
	Pulse  PulseID
	Weight int32
	Shunt  bool // the pulse's start clears the node's monoflop
}

// A Counter is a coincidence counter: it tells whether the weights of the pulses that are on reach a threshold.
// It counts up from the lowest drive that they allow, so that Width unsigned bits suffice and nothing wraps.
type Counter struct {
	TermEnd   int32 // its terms end here, and start where the previous node's end
	Threshold int64
	Width     uint8
}

// A Kind says by which rule a node fires.
type Kind uint8

// A Node is a monoflop with the counters that fire it: one over its pulses and, if it has children, one that
// needs so many of them on. Its state is the ticks left.
type Node struct {
	Name      string // within the neuron; empty for a soma
	Kind      Kind
	Neuron    int32
	Parent    NodeID // None for a soma
	Counter   Counter
	Need      int32
	Length    int32
	Retrigger bool
	Twin      NodeID // an earlier node, itself no twin, that is always in the same state and stands in for it; or None
}

// Sources returns the number of inputs and neurons.
func (d *Design) Sources() int { return len(d.Inputs) + len(d.Neurons) }

// Segments returns the number of nodes that are no somas.
func (d *Design) Segments() int { return len(d.Nodes) - len(d.Neurons) }

// Spiker returns the source that is a neuron's soma.
func (d *Design) Spiker(neuron int32) Source { return Source(len(d.Inputs)) + Source(neuron) }

// FirstNode returns where a neuron's nodes start.
func (d *Design) FirstNode(neuron int32) NodeID {
	if neuron == 0 {
		return 0
	}
	return d.Neurons[neuron-1].Soma + 1
}

// PlateauBit returns a segment's bit of plateau_o.
func (d *Design) PlateauBit(segment NodeID) int32 { return int32(segment) - d.Nodes[segment].Neuron }

// TermsOf returns the terms of a node's counter.
func (d *Design) TermsOf(node NodeID) []Term {
	var first int32
	if node > 0 {
		first = d.Nodes[node-1].Counter.TermEnd
	}
	return d.Terms[first:d.Nodes[node].Counter.TermEnd]
}

// AllTerms yields each term with its node.
func (d *Design) AllTerms() iter.Seq2[NodeID, Term] {
	return func(yield func(NodeID, Term) bool) {
		for node := range NodeID(len(d.Nodes)) {
			for _, term := range d.TermsOf(node) {
				if !yield(node, term) {
					return
				}
			}
		}
	}
}

// Children lists the children of each node.
func (d *Design) Children() graph.Lists[NodeID] {
	return graph.Group(len(d.Nodes), func(add func(int32, NodeID)) {
		for i, n := range d.Nodes {
			if n.Parent != None {
				add(int32(n.Parent), NodeID(i))
			}
		}
	})
}

// StandIn returns the node whose cells hold a node's state: its twin, or else itself.
func (d *Design) StandIn(node NodeID) NodeID {
	if twin := d.Nodes[node].Twin; twin != None {
		return twin
	}
	return node
}

// Spreads reports whether a node follows the rule for spreading plateaus: it is a segment with children, in
// a neuron that spreads.
func (d *Design) Spreads(node NodeID) bool {
	n := &d.Nodes[node]
	return n.Kind == Segment && d.Neurons[n.Neuron].Spread && node > 0 && d.Nodes[node-1].Parent == node
}

// Stages returns how many ticks of a delay need storage of their own. The first stretch of a line has fewer than
// its length: a pulse's register holds a spike for one tick, and a pipelined soma fires a step late.
func (d *Design) Stages(delay Delay) int32 {
	switch {
	case delay.From != None:
		return delay.Ticks
	case delay.Source < d.Spiker(0):
		return delay.Ticks - 1
	}
	return delay.Ticks - 1 - d.Latency
}

// DriveRange returns the lowest and the highest drive that terms allow.
func DriveRange(terms []Term) (lowest, highest int64) {
	for _, t := range terms {
		lowest += int64(min(t.Weight, 0))
		highest += int64(max(t.Weight, 0))
	}
	return lowest, highest
}
