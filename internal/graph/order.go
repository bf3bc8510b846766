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
	// Each number travels with one field of its rank, so that the passes read memory in order.
	digitBits := min(bits.Len(uint(n)), 12)
	keyed, next, starts := make([]uint64, n), make([]uint64, n), make([]int32, 1<<digitBits+1)
	fields := varying.fields()
	for field, differing := range slices.Backward(fields[:]) {
		if differing == 0 {
			continue
		}
		for i := range int32(n) {
			next[i] = uint64(rankOf(i).fields()[field])<<32 | uint64(i)
		}
		for place, i := range order {
			keyed[place] = next[i]
		}
		for shift := bits.TrailingZeros32(differing); differing>>shift != 0; shift += digitBits {
			sortByDigit(next, keyed, starts, 32+shift)
			keyed, next = next, keyed
		}
		for place, k := range keyed {
			order[place] = int32(k)
		}
	}
	return order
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
