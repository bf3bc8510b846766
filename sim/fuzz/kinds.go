package fuzz

import (
	"github.com/dendra-hw/dendra/model"
)

// A soma is what a node of some kind has besides the numbers of one that counts pulses.
type soma interface {
	clone() soma
	// describe turns a plain neuron, whose synapses are those of a node, into one of the kind.
	describe(k *sketch, own node, neuron *model.Neuron, network *model.Network)
	// simplify drops each of its features in turn.
	simplify(s *shrinker, id int)
}

// somas makes the soma of each kind that has one.
var somas = [...]func(t trial, node int32) soma{
	model.PlateauSegment: nil,
	model.PlateauSoma:    nil,
	model.LIFSoma:        newMembrane,
	model.SamplingSoma:   newContestant,
	model.MemoryCell:     nil, // shrinkMemory needs no sketch
}

var _ = somas[model.KindCount-1] // a new kind does not compile without its entry

// simplifySoma at best makes a soma a plain one.
func (s *shrinker) simplifySoma(id int) {
	own := s.sketch.nodes[id].soma
	if own != nil && !s.try(func(k *sketch) { k.nodes[id].soma = nil }) {
		own.simplify(s, id)
	}
}
