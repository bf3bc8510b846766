package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of a tile. A TileScratch has the on-ticks of each line, word by word.
const (
	tileLines, rowWords                    = 32, rowBytes / 8
	acrossBytes                            = 8 * tileLines // one word of each line
	tileHold, tileRest, tileLast, tileNext = 0, acrossBytes, 2 * acrossBytes, 3 * acrossBytes
	tileStarts, tileOn, tileBytes          = 4 * acrossBytes, 4*acrossBytes + 4*tileLines, 5*acrossBytes + 64
)

// together is how many vectors of lines hide each other's latency.
const together = 4

func shape(name string) {
	TEXT(name, NOSPLIT, "func(memory *uint64, tiles *byte, count int, table *uint64, stride int, scratch *uint64)")
	Pragma("noescape")
	memory, tile, count := pointer("memory"), Mem{Base: pointer("tiles")}, pointer("count")
	table, stride, scratch := pointer("table"), pointer("stride"), pointer("scratch")
	Label("tile")
	for at := 0; at < acrossBytes; at += together * isa.bytes {
		playAbreast(tile.Offset(at), Mem{Base: table, Disp: at}, stride, Mem{Base: scratch, Disp: at})
	}
	writeRows(memory, tile, table, stride, scratch)
	ADDQ(U32(tileBytes), tile.Base)
	ADDQ(U32(acrossBytes), table)
	DECQ(count)
	JNZ(LabelRef("tile"))
	finish()
}

// playAbreast takes the pulses of some vectors of lines through the block, word by word. Pulses that do not overlap are
// starts × (2^length - 1), plus what reaches in from the word before. The lowest start that this lacks lies inside another
// pulse, and is dropped.
func playAbreast(tile, table Mem, stride Register, scratch Mem) {
	table.Base, scratch.Base = copyOf(table.Base), copyOf(scratch.Base)
	zero, left := zeros(), GP32()
	var starts, running [together]VecVirtual
	for i := range starts {
		starts[i] = rowAt(tile.Offset(tileLast))(i)
	}
	var on [together]VecVirtual
	stretch := func() {
		for i, s := range starts {
			VPSLLVQ(tile.Offset(tileHold+i*isa.bytes), s, on[i])
			VPSUBQ(s, on[i], on[i])
		}
	}
	for i := range on {
		on[i] = isa.next()
	}
	MOVL(U32(rowWords), left)
	takeWhile(left, 1, func() {
		for i, s := range starts {
			running[i] = isa.next()
			VPSRLVQ(tile.Offset(tileRest+i*isa.bytes), s, running[i])
			isa.bitsBelow(running[i], zero)
			isa.andNot(table.Offset(i*isa.bytes), running[i], s)
		}
		stretch()
		again, some := newLabel("again"), isa.next()
		Label(again) // even where overlaps are rare, one round costs less than a branch that guesses wrong
		for i, s := range starts {
			lowest := isa.next()
			isa.andNot(s, on[i], on[i])
			VPSUBQ(on[i], zero, lowest)
			isa.dropBoth(on[i], lowest, s)
		}
		stretch()
		isa.andNot(starts[0], on[0], some)
		for i := 1; i < together; i++ {
			isa.orAndNot(starts[i], on[i], some)
		}
		isa.test(some)
		JNZ(LabelRef(again))
		for i, s := range starts {
			isa.move(s, table.Offset(i*isa.bytes))
			isa.or(running[i], on[i], on[i])
			isa.move(on[i], scratch.Offset(i*isa.bytes))
		}
		LEAQ(Mem{Base: table.Base, Index: stride, Scale: 8}, table.Base)
		ADDQ(U32(acrossBytes), scratch.Base)
	})
	for i, s := range starts {
		isa.move(s, tile.Offset(tileNext+i*isa.bytes))
	}
}

// writeRows turns the table and the scratch into rows, a square of as many lines and words as a vector has lanes at a
// time. It empties the table.
func writeRows(memory Register, tile Mem, table, stride, scratch Register) {
	lanes, left, zero := isa.bytes/8, GP32(), zeros()
	tile.Base, table, scratch = copyOf(tile.Base), copyOf(table), copyOf(scratch)
	write := func(rows int, read func(word int) VecVirtual) {
		for word := 0; word < rowWords; word += lanes {
			square := make([]VecVirtual, lanes)
			for i := range square {
				square[i] = read(word + i)
			}
			for line, v := range transposed(square) {
				isa.move(v, wordAt(memory, tile.Offset(rows+4*line)).Offset(8*word))
			}
		}
	}
	MOVL(U32(tileLines), left)
	takeWhile(left, uint8(lanes), func() {
		cursor := Mem{Base: copyOf(table)}
		write(tileStarts, func(int) VecVirtual {
			v := rowAt(cursor)(0)
			isa.move(zero, cursor)
			LEAQ(Mem{Base: cursor.Base, Index: stride, Scale: 8}, cursor.Base)
			return v
		})
		write(tileOn, func(word int) VecVirtual { return rowAt(Mem{Base: scratch, Disp: word * acrossBytes})(0) })
		ADDQ(U8(4*lanes), tile.Base)
		ADDQ(U8(isa.bytes), table)
		ADDQ(U8(isa.bytes), scratch)
	})
}

// transposed mirrors a square of words: first within pairs, then by sorting the pairs into even and odd ones.
func transposed(square []VecVirtual) []VecVirtual {
	for apart := 1; apart < len(square); apart *= 2 {
		for upper := 0; upper < len(square); upper = (upper + apart + 1) &^ apart {
			a, b, even, odd := square[upper], square[upper+apart], isa.next(), isa.next()
			if apart == 1 {
				VPUNPCKLQDQ(b, a, even)
				VPUNPCKHQDQ(b, a, odd)
			} else {
				isa.sortPairs(a, b, even, odd)
			}
			square[upper], square[upper+apart] = even, odd
		}
	}
	return square
}

func copyOf(r Register) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}
