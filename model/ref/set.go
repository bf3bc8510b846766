package ref

import "math/bits"

// A set holds synapses, a bit each. Unlike a list it gives them in order, which spares a large network cache misses.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) add(i int32)    { s[i>>6] |= 1 << (i & 63) }
func (s set) remove(i int32) { s[i>>6] &^= 1 << (i & 63) }

func (s set) all(yield func(int32) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
