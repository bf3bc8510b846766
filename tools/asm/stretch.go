package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const pulseBytes = 12

func stretch() {
	TEXT("stretchAVX2", NOSPLIT, "func(memory *uint64, pulses *byte, count int) int")
	Doc("stretchAVX2 stretches the starts of each Pulse to its length, and returns how many it has done. It",
		"stops at one that is a word long or whose pulses overlap. Pulses that do not overlap are",
		"starts × (2^length - 1); where one starts inside another, that product has a hole.")
	Pragma("noescape")
	memory, pulse, count := pointer("memory"), Mem{Base: pointer("pulses")}, pointer("count")
	done, length, current, left, right := GP64(), GP32(), GP32(), YMM(), YMM()
	zero, ones := zeros(), YMM()
	VPCMPEQQ(ones, ones, ones)
	XORQ(done, done)
	XORL(current, current)
	VPXOR(left, left, left)
	VPXOR(right, right, right)

	Label("pulse")
	MOVL(pulse.Offset(8), length)
	CMPL(length, U8(64))
	JGE(LabelRef("stop"))
	CMPL(length, current)
	JEQ(LabelRef("same"))
	MOVL(length, current)
	setShifts(length, left, right)
	Label("same")
	on, starts, holes := wordAt(memory, pulse), wordAt(memory, pulse.Offset(4)), newRow()
	for i, lit := range holes {
		now, spill := rowAt(starts)(i), rowAt(starts.Offset(-8))(i)
		VPSRLVQ(right, spill, spill)
		VPCMPEQQ(zero, spill, lit)
		VPADDQ(ones, spill, spill)
		VPANDN(spill, lit, spill) // the pulse that reaches in from the word before, if any
		VPSLLVQ(left, now, lit)
		VPSUBQ(now, lit, lit)
		VPADDQ(spill, lit, lit)
		VMOVDQU(lit, on.Offset(i*vectorBytes))
		VPANDN(now, lit, lit)
	}
	holes.test()
	JNZ(LabelRef("stop"))
	ADDQ(U8(pulseBytes), pulse.Base)
	INCQ(done)
	CMPQ(done, count)
	JLT(LabelRef("pulse"))

	Label("stop")
	Store(done, ReturnIndex(0))
	finish()
}
