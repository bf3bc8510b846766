package neuron

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw/core/neuron"
)

// A set holds sources or nodes, a bit each.
type set []uint64

func newSet(words int32, full bool) set {
	members := words * neuron.Word
	s := make(set, (members+63)/64)
	for member := int32(0); full && member < members; member++ {
		s.add(member)
	}
	return s
}

func (s set) add(member int32) { s[member>>6] |= 1 << (member & 63) }

// drain yields the members in order, and removes them. One that is added again in its own turn stays.
func (s set) drain(yield func(int32) bool) {
	for i, word := range s {
		for s[i] = 0; word != 0; word &= word - 1 {
			if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
