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

type tapReader func(memory Register, tap Mem) operand

// screen generates a kernel that tallies the listed counters over rows of some bytes. It lists those that reach their
// threshold, with their rows if those are whole, and returns their number.
func screen(name string, bytes int, readTap tapReader) {
	TEXT(name, NOSPLIT, "func(reaching, listed *int32, count int, out, memory *uint64, counters *byte) int")
	Pragma("noescape")
	reaching, listed, count, out := pointer("reaching"), pointer("listed"), pointer("count"), pointer("out")
	memory, counters := pointer("memory"), pointer("counters")
	found, index, counter := GP64(), GP64(), Mem{Base: GP64()}
	XORQ(found, found)
	vectors := bytes / isa.bytes
	Label("counter")
	MOVL(Mem{Base: listed}, index.As32())
	MOVL(index.As32(), Mem{Base: reaching, Index: found, Scale: 4})
	IMUL3Q(U8(counterBytes), index, counter.Base)
	ADDQ(counters, counter.Base)
	reaches := GP64()
	XORL(reaches.As32(), reaches.As32())
	forPlaces(counter, func(places int) {
		for first := 0; first < vectors; first += 2 { // the sums of two vectors fit in the registers
			taps := tapsOf(counter, func(tap Mem) operand {
				return func(i int) VecVirtual { return readTap(memory, tap)(first + i) }
			})
			sums := taps.tally(min(2, vectors), places, counter.Offset(counterStart))
			some, isSet := sums[0].reached, GP8()
			if bytes == rowBytes {
				for i, sum := range sums {
					isa.move(sum.reached, Mem{Base: out, Disp: (first + i) * isa.bytes})
				}
				isa.or(sums[1].reached, some, some)
			}
			isa.test(some)
			SETNE(isSet)
			ORB(isSet, reaches.As8())
		}
	})
	ADDQ(reaches, found)
	if bytes == rowBytes {
		SHLQ(U8(bits.Len(rowBytes)-1), reaches)
		ADDQ(reaches, out)
	}
	ADDQ(U8(4), listed)
	DECQ(count)
	JNZ(LabelRef("counter"))
	Store(found, ReturnIndex(0))
	finish()
}

// narrow generates a kernel that tallies one counter, in just those quarters of a row that have any ticks to keep. Its
// taps are rising ones if rising is set, and then it takes their OR.
func narrow(name string, rising bool) {
	TEXT(name, NOSPLIT, "func(out, within, also, memory *uint64, counter *byte) bool")
	Pragma("noescape")
	out, within, also, memory, counter := pointer("out"), pointer("within"), pointer("also"), pointer("memory"), Mem{Base: pointer("counter")}
	quarters, isSet, some := GP32(), GP32(), zeros()
	XORL(quarters, quarters)
	for i := rowBytes/isa.bytes - 1; i >= 0; i-- {
		v := rowAt(Mem{Base: within})(i)
		isa.move(v, Mem{Base: out, Disp: i * isa.bytes})
		XORL(isSet, isSet)
		isa.test(v)
		SETNE(isSet.As8())
		LEAL(Mem{Base: isSet, Index: quarters, Scale: 2}, quarters)
	}
	TESTL(quarters, quarters)
	JZ(LabelRef("done"))
	Label("quarter")
	offset, words := GP64(), GP64()
	TZCNTL(quarters, offset.As32())
	SHLL(U8(bits.Len(vectorBytes)-1), offset.As32())
	LEAQ(Mem{Base: memory, Index: offset, Scale: 1}, words)
	tally := func(readTap tapReader, places int) {
		taps := tapsOf(counter, func(tap Mem) operand {
			return func(i int) VecVirtual { return readTap(words, tap)(i) }
		})
		kept := taps.tally(1, places, counter.Offset(counterStart))[0].reached
		isa.or(Mem{Base: also, Index: offset, Scale: 1}, kept, kept)
		isa.and(Mem{Base: within, Index: offset, Scale: 1}, kept, kept)
		isa.move(kept, Mem{Base: out, Index: offset, Scale: 1})
		isa.or(kept, some, some)
	}
	if rising {
		tally(risingTap, 0)
	} else {
		forPlaces(counter, func(places int) { tally(alignedTap, places) })
	}
	BLSRL(quarters, quarters)
	JNZ(LabelRef("quarter"))
	Label("done")
	isa.test(some)
	SETNE(isSet.As8())
	Store(isSet.As8(), ReturnIndex(0))
	finish()
}

// forPlaces generates code for each number of places that a tally may have, and runs the counter's.
func forPlaces(counter Mem, generate func(places int)) {
	counted := newLabel("counted")
	for _, places := range []int{3, 0} {
		other := newLabel("other")
		CMPB(counter.Offset(counterPlaces), U8(places))
		JNE(LabelRef(other))
		generate(places)
		JMP(LabelRef(counted))
		Label(other)
	}
	generate(4)
	Label(counted)
}

func tapsOf(counter Mem, rowAt func(tap Mem) operand) queue {
	taps := queue{GP32(), GP64(), tapBytes, rowAt}
	MOVQ(counter.Offset(counterTaps), taps.cursor)
	MOVL(counter.Offset(counterLength), taps.length)
	return taps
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
		if len(rows) == 1 {
			isa.or(rows[0](i), sum.reached, sum.reached)
			return
		}
		for pair := range slices.Chunk(rows, 2) {
			isa.orBoth(pair[0](i), pair[1](i), sum.reached)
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
	address.Scale = 8 * outlineBytes / rowBytes
	return rowAt(address)
}

// risingTap reads the ticks at which an aligned tap turns on.
func risingTap(memory Register, tap Mem) operand {
	address := wordAt(memory, tap)
	return func(i int) VecVirtual {
		on, before, doubled := rowAt(address)(i), rowAt(address.Offset(-8))(i), isa.next()
		VPSRLQ(U8(63), before, before)
		VPADDQ(on, on, doubled)
		isa.dropEither(before, doubled, on)
		return on
	}
}
