package main

import (
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of a Counter.
const counterTaps, counterLength, counterStart, counterPlaces, counterBytes = 0, 8, 48, 52, 56

// tally generates a kernel that tallies many counters over rows of some bytes. It lists those that reach their threshold,
// with their rows, and returns their number.
func tally(name string, bytes int, readTap func(memory Register, tap Mem) operand) {
	TEXT(name, NOSPLIT, "func(reaching *int32, out, memory *uint64, counters *byte, count int) int")
	Pragma("noescape")
	reaching, out, memory, counter, count := pointer("reaching"), pointer("out"), pointer("memory"), Mem{Base: pointer("counters")}, pointer("count")
	index, found := GP64(), GP64()
	XORQ(index, index)
	XORQ(found, found)
	vectors := bytes / isa.bytes
	Label("counter")
	reaches, counted := GP64(), newLabel("counted")
	XORL(reaches.As32(), reaches.As32())
	for _, places := range []int{0, 3, 4} {
		other := newLabel("other")
		CMPB(counter.Offset(counterPlaces), U8(places))
		JNE(LabelRef(other))
		for first := 0; first < vectors; first += 2 { // the sums of two vectors fit in the registers
			taps := queue{GP32(), GP64(), tapBytes, func(tap Mem) operand {
				return func(i int) VecVirtual { return readTap(memory, tap)(first + i) }
			}}
			MOVQ(counter.Offset(counterTaps), taps.cursor)
			MOVL(counter.Offset(counterLength), taps.length)
			sums := taps.tally(min(2, vectors), places, counter.Offset(counterStart))
			for i, sum := range sums {
				isa.move(sum.reached, Mem{Base: out, Disp: (first + i) * isa.bytes})
			}
			some, isSet := sums[0].reached, GP8()
			isa.or(sums[len(sums)-1].reached, some, some)
			isa.test(some)
			SETNE(isSet)
			ORB(isSet, reaches.As8())
		}
		JMP(LabelRef(counted))
		Label(other)
	}
	Label(counted)
	MOVL(index.As32(), Mem{Base: reaching, Index: found, Scale: 4})
	ADDQ(reaches, found)
	SHLQ(U8(bits.Len(uint(bytes))-1), reaches)
	ADDQ(reaches, out)
	ADDQ(U8(counterBytes), counter.Base)
	INCQ(index)
	CMPQ(index, count)
	JLT(LabelRef("counter"))
	Store(found, ReturnIndex(0))
	finish()
}

type tallySum struct {
	places  []VecVirtual
	reached VecVirtual
}

// tally adds up some vectors of all rows in the queue.
func (q queue) tally(vectors, places int, start Mem) []tallySum {
	sums := make([]tallySum, vectors)
	for i := range sums {
		sums[i].reached = zeros()
		for place := range places {
			sums[i].places = append(sums[i].places, isa.next())
			VPBROADCASTB(start.Offset(place), sums[i].places[place])
		}
	}
	for _, place := range []int{3, 2, 0} {
		if place == 3 && places < 4 {
			continue
		}
		q.take(1<<place, func(rows []operand) {
			for i, sum := range sums {
				sum.add(rows, i)
			}
		})
	}
	return sums
}

// add adds a vector of some rows, whose number is a power of two.
func (sum tallySum) add(rows []operand, i int) {
	if len(sum.places) == 0 {
		for pair := range slices.Chunk(rows, 2) {
			isa.orBoth(pair[0](i), pair[len(pair)-1](i), sum.reached)
		}
		return
	}
	carry, top := sum.carryOf(rows, i), len(sum.places)-1
	for _, v := range sum.places[bits.Len(uint(len(rows)))-1 : top] {
		isa.xor(carry, v, v)
		isa.andNot(carry, v, carry)
	}
	isa.orAnd(carry, sum.places[top], sum.reached)
	isa.or(carry, sum.places[top], sum.places[top])
}

// carryOf adds 2^n rows to the places below n with a tree of full adders, and returns the carry into that place.
func (sum tallySum) carryOf(rows []operand, i int) VecVirtual {
	half := len(rows) / 2
	if half == 0 {
		return rows[0](i)
	}
	return isa.fullAdd(sum.places[bits.Len(uint(half))-1], sum.carryOf(rows[:half], i), sum.carryOf(rows[half:], i))
}

// outlineTap reads the outline of a tap's row.
func outlineTap(outlines Register, tap Mem) operand {
	address := wordAt(outlines, tap)
	SHRQ(U8(4), address.Index)
	return rowAt(address)
}
