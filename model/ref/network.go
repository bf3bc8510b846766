package ref

import (
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A Network is a model in motion.
type Network struct {
	Now       int64      // the tick that the next Step takes
	Pulses    []Monoflop // by synapse
	Nodes     []Monoflop
	Membranes []Membrane
	Arrived   []bool   // by synapse, in the tick that the last Step took
	Moments   []Moment // by node, in that tick

	Frozen     bool      // learning is off
	Plastic    []Plastic // by synapse, if any learns
	LastSpikes []int64   // by node, likewise
	Memory     *Memory   // if the network is a sequence memory

	flat     *model.Flat
	seed     uint64
	noise    noise.State
	outgoing [][]fan           // by source
	arrivals map[int64][]int32 // by tick: the synapses at which a spike arrives
	nodeOf   []int32           // by synapse
	astir    set               // the synapses that were so in the last tick
	stepped  bool              // the Moments tell of that tick
}

// A kind is the rule of one kind of node, and the keeper of whatever state it has besides its monoflop.
type kind interface {
	// fire applies rule 3 to a node whose Moment has its drive, and says whether it is enabled and running.
	fire(n *Network, node int32)

	reset(n *Network)
	// detach gives a copy of a network state of its own.
	detach(n *Network)
	save(n *Network, s *model.State)
	resume(n *Network, s *model.State)
}

var kinds = [...]kind{
	model.PlateauSegment: segment{},
	model.PlateauSoma:    plateauSoma{},
	model.LIFSoma:        lifSoma{},
	model.SamplingSoma:   samplingSoma{},
	model.MemoryCell:     memoryCell{},
}

var _ = kinds[model.KindCount-1] // a new kind does not compile without its entry

// stateless is part of each kind whose only state is its monoflop.
type stateless struct{}

func (stateless) reset(*Network)                {}
func (stateless) detach(*Network)               {}
func (stateless) save(*Network, *model.State)   {}
func (stateless) resume(*Network, *model.State) {}

// A fan is the synapses that have one source and one delay.
type fan struct {
	delay    int64
	synapses []int32
}

// New returns the network before tick 0, with everything off.
func New(flat *model.Flat, seed uint64) *Network {
	n := &Network{
		Moments:  make([]Moment, len(flat.Nodes)),
		flat:     flat,
		seed:     seed,
		noise:    noise.Seed(seed),
		outgoing: make([][]fan, flat.Sources()),
		arrivals: map[int64][]int32{},
		astir:    newSet(len(flat.Synapses)),
		Arrived:  make([]bool, len(flat.Synapses)),
		Pulses:   slices.Repeat([]Monoflop{neverFired}, len(flat.Synapses)),
		Nodes:    slices.Repeat([]Monoflop{neverFired}, len(flat.Nodes)),
	}
	fans := map[[2]int32][]int32{}
	for node, s := range flat.AllSynapses() {
		key := [2]int32{s.Source, s.Delay}
		fans[key], n.nodeOf = append(fans[key], int32(len(n.nodeOf))), append(n.nodeOf, node)
	}
	for key, synapses := range fans {
		n.outgoing[key[0]] = append(n.outgoing[key[0]], fan{int64(key[1]), synapses})
	}
	for _, k := range kinds {
		k.reset(n)
	}
	return n
}

// Astir yields the synapses at which, in the last Step, a spike arrived or a pulse was on or ran out.
func (n *Network) Astir(yield func(synapse int32) bool) { n.astir.all(yield) }

// Fork returns a copy that goes on as a network with the same wiring, and perhaps other numbers.
func (n *Network) Fork(flat *model.Flat) *Network {
	fork := *n
	fork.flat, fork.arrivals, fork.astir, fork.stepped = flat, map[int64][]int32{}, slices.Clone(n.astir), false
	fork.Pulses, fork.Nodes = slices.Clone(n.Pulses), slices.Clone(n.Nodes)
	fork.Arrived, fork.Moments = slices.Clone(n.Arrived), slices.Clone(n.Moments)
	for _, k := range kinds {
		k.detach(&fork)
	}
	for tick, synapses := range n.arrivals {
		fork.arrivals[tick] = slices.Clone(synapses)
	}
	return &fork
}
