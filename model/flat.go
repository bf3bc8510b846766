package model

import (
	"iter"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Tree Node Link
//msgp:replace spike.Period with:int64

// Certain is the Chance of a synapse that always transmits.
const Certain = noise.Certain

// NoParent is the Parent of a soma.
const NoParent = -1

// Flat is an elaborated network: groups are expanded, and everything is a whole number.
//
// Sources of spikes are numbered inputs first, then neurons. Nodes lie neuron by neuron, each after its
// children, so that a soma is its neuron's last. Segments are numbered in the same order, without the somas.
type Flat struct {
	Tick     spike.Period
	Seed     uint64
	Inputs   []string
	Neurons  []Tree
	Nodes    []Node
	Synapses []Link  // node by node
	Outputs  []int32 // neurons, ascending

	Membranes []Membrane // of the LIF somas, in order
	Rules     []Rule     // by which their synapses learn
	Arbiters  []Arbiter  // of the sampling somas, in order
	Schedule  Schedule
	Memory    *Memory // nil unless the neurons are the cells of a sequence memory

	Sensor *spike.Sensor // nil unless an event sensor drives inputs
	Coding *Coding       // nil unless the network classifies the rows of a table
}

// A Tree is one neuron.
type Tree struct {
	Name     string
	Soma     int32 // its last node
	Spread   bool
	Membrane int32 // among the Membranes, if its soma is a LIFSoma
	Arbiter  int32 // among the Arbiters, if its soma is a SamplingSoma
}

// A Kind says by which rule a node fires.
type Kind uint8

// A Node is a segment or a soma.
type Node struct {
	Name       string // within the neuron; empty for a soma
	Kind       Kind
	Neuron     int32
	Parent     int32
	Threshold  int64 // 0 for a LIF soma, whose Membrane has its own; the negative of a sampling soma's bias
	Need       int32
	Length     int32 // of the plateau or the refractory period
	Retrigger  bool
	SynapseEnd int32 // its synapses end here, and start where the previous node's end
}

// A Link is one synapse.
type Link struct {
	Source  int32
	Weight  int32
	Delay   int32
	Pulse   int32
	Chance  int32 // out of Certain
	Ordinal int32 // among the synapses with a Chance below Certain
	Shunt   bool
	Plastic bool // it learns by its soma's Rule, from this Weight on
}

// Sources returns the number of inputs and neurons.
func (f *Flat) Sources() int { return len(f.Inputs) + len(f.Neurons) }

// Spiker returns the number of a neuron among the sources.
func (f *Flat) Spiker(neuron int32) int32 { return int32(len(f.Inputs)) + neuron }

// FirstNode returns where a neuron's nodes start.
func (f *Flat) FirstNode(neuron int32) int32 {
	if neuron == 0 {
		return 0
	}
	return f.Neurons[neuron-1].Soma + 1
}

// FirstSynapse returns where a node's synapses start.
func (f *Flat) FirstSynapse(node int32) int32 {
	if node == 0 {
		return 0
	}
	return f.Nodes[node-1].SynapseEnd
}

// SynapsesOf returns the synapses of a node.
func (f *Flat) SynapsesOf(node int32) []Link {
	return f.Synapses[f.FirstSynapse(node):f.Nodes[node].SynapseEnd]
}

// AllSynapses yields each synapse with its node.
func (f *Flat) AllSynapses() iter.Seq2[int32, *Link] {
	return func(yield func(int32, *Link) bool) {
		for node := range int32(len(f.Nodes)) {
			for i := f.FirstSynapse(node); i < f.Nodes[node].SynapseEnd; i++ {
				if !yield(node, &f.Synapses[i]) {
					return
				}
			}
		}
	}
}

// SourceName returns the name of an input or neuron.
func (f *Flat) SourceName(source int32) string {
	if source < f.Spiker(0) {
		return f.Inputs[source]
	}
	return f.Neurons[source-f.Spiker(0)].Name
}

// NodeName returns a node's full name: "abc.7" for a soma, "abc.7.A" for a segment.
func (f *Flat) NodeName(node int32) string {
	n := &f.Nodes[node]
	if n.Parent == NoParent {
		return f.Neurons[n.Neuron].Name
	}
	return f.Neurons[n.Neuron].Name + "." + n.Name
}

// SegmentNames returns the full name of each segment.
func (f *Flat) SegmentNames() []string {
	names := make([]string, 0, len(f.Nodes)-len(f.Neurons))
	for i, n := range f.Nodes {
		if n.Parent != NoParent {
			names = append(names, f.NodeName(int32(i)))
		}
	}
	return names
}

// OutputNames returns the name of each output.
func (f *Flat) OutputNames() []string {
	names := make([]string, len(f.Outputs))
	for i, neuron := range f.Outputs {
		names[i] = f.Neurons[neuron].Name
	}
	return names
}
