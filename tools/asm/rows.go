package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const rowBytes, vectorBytes = 128, 32

// A row is held in registers.
type row []VecVirtual

func newRow() (r row) {
	for range rowBytes / isa.bytes {
		r = append(r, isa.next())
	}
	return r
}

func (r row) store(base Register) {
	for i, v := range r {
		isa.move(v, Mem{Base: base, Disp: i * isa.bytes})
	}
}

// test sets the zero flag if the row is empty.
func (r row) test() {
	some := isa.next()
	isa.or(r[0], r[1], some)
	for _, v := range r[2:] {
		isa.or(v, some, some)
	}
	isa.test(some)
}

func zeros() VecVirtual {
	v := isa.next()
	isa.xor(v, v, v)
	return v
}

// An operand yields vector i of a row.
type operand func(i int) VecVirtual

func rowAt(address Mem) operand {
	return func(i int) VecVirtual {
		v := isa.next()
		isa.move(address.Offset(i*isa.bytes), v)
		return v
	}
}

// wordAt addresses the word of memory whose 32-bit index lies at an address.
func wordAt(memory Register, index Mem) Mem {
	word := GP64()
	MOVL(index, word.As32())
	return Mem{Base: memory, Index: word, Scale: 8}
}

// setShifts sets the counts that shift words left by some bits, and right by the rest. It overwrites bits.
func setShifts(bits Register, left, right VecVirtual) {
	VMOVQ(bits.(GP).As64(), left.AsX())
	NEGL(bits)
	ADDL(U8(64), bits)
	VMOVQ(bits.(GP).As64(), right.AsX())
	VPBROADCASTQ(left.AsX(), left)
	VPBROADCASTQ(right.AsX(), right)
}

// alignedTap reads the bitrow.Tap at an address, taking its Shift and Invert to be 0.
func alignedTap(memory Register, tap Mem) operand { return rowAt(wordAt(memory, tap)) }

// shiftedTap reads any bitrow.Tap.
func shiftedTap(memory Register, tap Mem) operand {
	address, shift, invert := wordAt(memory, tap), GP32(), isa.next()
	MOVBLZX(tap.Offset(4), shift)
	left, right := isa.next(), isa.next()
	setShifts(shift, left, right)
	VPBROADCASTB(tap.Offset(5), invert)
	return func(i int) VecVirtual {
		now, before := rowAt(address)(i), rowAt(address.Offset(-8))(i)
		VPSLLVQ(left, now, now)
		VPSRLVQ(right, before, before)
		isa.or(before, now, now)
		isa.xor(invert, now, now)
		return now
	}
}
