package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const outlineBytes = 32

var lowerBits, lowerPairs = ConstData("lowerBits", U64(0x5555555555555555)), ConstData("lowerPairs", U64(0x3333333333333333))

func outline(name string) {
	TEXT(name, NOSPLIT, "func(outlines, memory *uint64, pulses *byte, count int)")
	Pragma("noescape")
	outlines, memory, pulse, count := pointer("outlines"), pointer("memory"), Mem{Base: pointer("pulses")}, pointer("count")
	lower := [...]VecVirtual{1: isa.next(), 2: isa.next()}
	VPBROADCASTQ(lowerBits, lower[1])
	VPBROADCASTQ(lowerPairs, lower[2])
	// fold ORs the bits that lie some way apart. The lower of their places takes a's result, and the upper b's.
	fold := func(a, b VecVirtual, apart uint8) VecVirtual {
		down, up := isa.next(), isa.next()
		VPSRLQ(U8(apart), a, down)
		VPSLLQ(U8(apart), b, up)
		isa.or(a, down, down)
		isa.or(b, up, up)
		isa.choose(lower[apart], down, up)
		return up
	}
	Label("pulse")
	on := wordAt(memory, pulse)
	row := rowAt(on)
	isa.move(fold(fold(row(0), row(1), 1), fold(row(2), row(3), 1), 2), Mem{Base: outlines, Index: on.Index, Scale: 8 * outlineBytes / rowBytes})
	ADDQ(U8(pulseBytes), pulse.Base)
	DECQ(count)
	JNZ(LabelRef("pulse"))
	finish()
}
