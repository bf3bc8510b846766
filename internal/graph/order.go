package graph

import (
	"cmp"
	"math/bits"
	"slices"
)

// A Rank is a sort key, most significant field first. Unlike an array, it travels in registers.
type Rank struct{ A, B, C, D uint32 }

func (r Rank) halves() (high, low uint64) {
	return uint64(r.A)<<32 | uint64(r.B), uint64(r.C)<<32 | uint64(r.D)
}

func (r Rank) fields() [4]uint32 { return [4]uint32{r.A, r.B, r.C, r.D} }

// Compare orders ranks.
func (r Rank) Compare(other Rank) int {
	high, low := r.halves()
	otherHigh, otherLow := other.halves()
	if high != otherHigh {
		return cmp.Compare(high, otherHigh)
	}
	return cmp.Compare(low, otherLow)
}

// Order returns the numbers 0 to n-1, sorted stably by their ranks. It is a radix sort, whose time grows only as n does.
func Order(n int, rankOf func(i int32) Rank) []int32 {
	order, sorted := make([]int32, n), true
	var before, varying Rank
	for i := range int32(n) {
		rank := rankOf(i)
		if order[i] = i; i > 0 {
			sorted = sorted && before.Compare(rank) <= 0
			varying = Rank{varying.A | (rank.A ^ before.A), varying.B | (rank.B ^ before.B), varying.C | (rank.C ^ before.C), varying.D | (rank.D ^ before.D)}
		}
		before = rank
	}
	if sorted {
		return order
	}
	// Each number travels with as many fields of its rank as fit beside it, so that the passes read memory in order.
	numberBits := bits.Len(uint(n))
	keyed, next, starts := make([]uint64, n), make([]uint64, n), make([]int32, 1<<min(numberBits, mostDigitBits)+1)
	for round, p := range packings(varying, numberBits) {
		for i := range int32(n) {
			keyed[i] = p.pack(rankOf(i)) | uint64(i)
		}
		if round > 0 {
			for place, i := range order {
				next[place] = keyed[i]
			}
			keyed, next = next, keyed
		}
		for shift := numberBits; shift < p.end; shift += min(numberBits, mostDigitBits) {
			sortByDigit(next, keyed, starts, shift)
			keyed, next = next, keyed
		}
		for place, k := range keyed {
			order[place] = int32(k & (1<<numberBits - 1))
		}
	}
	return order
}

const mostDigitBits = 12

// A packing puts the bits that vary in some fields of a rank side by side in a word.
type packing struct {
	masks  [4]uint32
	places [4]int // to which each field's bit 0 is rotated
	end    int    // the bit above the last field
}

// packings shares the fields out among words whose low bits are taken, least significant first.
func packings(varying Rank, taken int) []packing {
	all, fields := []packing{{end: taken}}, varying.fields()
	for field, mask := range slices.Backward(fields[:]) {
		if mask == 0 {
			continue
		}
		low := bits.TrailingZeros32(mask)
		width := bits.Len32(mask) - low
		if all[len(all)-1].end+width > 64 {
			all = append(all, packing{end: taken})
		}
		p := &all[len(all)-1]
		p.masks[field], p.places[field], p.end = mask, p.end-low, p.end+width
	}
	return all
}

func (p *packing) pack(r Rank) uint64 {
	return bits.RotateLeft64(uint64(r.A&p.masks[0]), p.places[0]) | bits.RotateLeft64(uint64(r.B&p.masks[1]), p.places[1]) |
		bits.RotateLeft64(uint64(r.C&p.masks[2]), p.places[2]) | bits.RotateLeft64(uint64(r.D&p.masks[3]), p.places[3])
}

// sortByDigit is a counting sort. Starts has one more entry than there are digits.
func sortByDigit(to, from []uint64, starts []int32, shift int) {
	clear(starts)
	mask := uint64(len(starts) - 2)
	for _, k := range from {
		starts[k>>(shift&63)&mask+1]++
	}
	for digit := range mask {
		starts[digit+1] += starts[digit]
	}
	for _, k := range from {
		place := &starts[k>>(shift&63)&mask]
		to[*place] = k
		*place++
	}
}
