package fuzz

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// shrinkMemory makes a sequence memory plainer by its keys, as a sketch has no place for it, and returns its network.
func (s *shrinker) shrinkMemory() *model.Network {
	network := s.source
	try := func(change func(*model.Network, *model.HTM)) {
		next, kept := *network, s.Flat
		next.Neurons = slices.Clone(next.Neurons)
		next.Neurons[0].HTM = new(*next.Neurons[0].HTM)
		change(&next, next.Neurons[0].HTM)
		flat, _, err := next.Elaborate()
		if err != nil {
			return
		}
		if s.Flat = flat; s.keepIfFailing(s.sketch) {
			network = &next
		} else {
			s.Flat = kept
		}
	}
	s.shorten()
	try(func(n *model.Network, _ *model.HTM) { n.Outputs = nil })
	try(func(_ *model.Network, h *model.HTM) { h.Apical = nil })
	try(func(_ *model.Network, h *model.HTM) { h.DeadShare = nil })
	try(func(_ *model.Network, h *model.HTM) { h.Segments = nil })
	try(func(_ *model.Network, h *model.HTM) { h.Threshold, h.Match = new(1), nil })
	for _, most := range []int{2, 1} {
		try(func(_ *model.Network, h *model.HTM) { h.Cells = new(min(*h.Cells, most)) })
		try(func(_ *model.Network, h *model.HTM) { h.Synapses = new(min(*h.Synapses, most)) })
	}
	return network
}
