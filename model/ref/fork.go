package ref

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// Fork returns a copy that goes on as a network with the same wiring, and perhaps other numbers.
func (n *Network) Fork(flat *model.Flat) *Network {
	fork := *n
	fork.flat, fork.arrivals = flat, map[int64][]int32{}
	fork.Pulses, fork.Nodes = slices.Clone(n.Pulses), slices.Clone(n.Nodes)
	fork.Arrived, fork.Moments = slices.Clone(n.Arrived), slices.Clone(n.Moments)
	fork.Membranes = slices.Clone(n.Membranes)
	fork.Plastic, fork.LastSpikes = slices.Clone(n.Plastic), slices.Clone(n.LastSpikes)
	if n.Memory != nil {
		fork.Memory = NewMemory(flat, &n.Memory.MemoryState)
	}
	for tick, synapses := range n.arrivals {
		fork.arrivals[tick] = slices.Clone(synapses)
	}
	return &fork
}
