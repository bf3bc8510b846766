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

func outline() {
	TEXT("outlineAVX2", NOSPLIT, "func(outlines, memory *uint64, pulses *byte, count int)")
	Pragma("noescape")
	outlines, memory, pulse, count, zero := pointer("outlines"), pointer("memory"), Mem{Base: pointer("pulses")}, pointer("count"), zeros()
	Label("pulse")
	on, empty, low, high := wordAt(memory, pulse), newRow(), GP64(), GP64()
	for i, v := range empty {
		VPCMPEQW(on.Offset(i*vectorBytes), zero, v)
	}
	for i := 0; i < len(empty); i += 2 {
		VPACKSSWB(empty[i+1], empty[i], empty[i])
		VPERMQ(U8(0xd8), empty[i], empty[i])
	}
	VPMOVMSKB(empty[0], low.As32())
	VPMOVMSKB(empty[2], high.As32())
	SHLQ(U8(32), high)
	ORQ(high, low)
	NOTQ(low)
	SHRQ(U8(4), on.Index)
	MOVQ(low, Mem{Base: outlines, Index: on.Index, Scale: 8})
	ADDQ(U8(pulseBytes), pulse.Base)
	DECQ(count)
	JNZ(LabelRef("pulse"))
	finish()
}

func plateau() {
	TEXT("plateauBMI2", NOSPLIT, "func(on, rise, fire *uint64, length, until int) int")
	Pragma("noescape")
	on, rise, fire, length, until := pointer("on"), pointer("rise"), pointer("fire"), pointer("length"), pointer("until")
	zero, ones := GP64(), GP64()
	XORL(zero.As32(), zero.As32())
	MOVQ(I32(-1), ones)
	for at := 0; at < rowBytes; at += 8 {
		fires, idle, first, restarted := GP64(), GP64(), GP64(), GP64()
		MOVQ(Mem{Base: fire, Disp: at}, fires)
		SHLXQ(until, ones, idle)
		TESTQ(until, until)
		CMOVQLT(ones, idle)
		SUBQ(U8(64), until)
		CMOVQGE(zero, idle)
		LZCNTQ(fires, restarted)
		NOTQ(restarted)
		ADDQ(length, restarted)
		BLSIQ(fires, first)
		CMOVQNE(restarted, until)
		BLSMSKQ(fires, fires)
		XORQ(first, fires) // the ticks before the first firing
		ANDQ(idle, first)
		ANDQ(idle, fires)
		NOTQ(fires)
		MOVQ(fires, Mem{Base: on, Disp: at})
		MOVQ(first, Mem{Base: rise, Disp: at})
	}
	ADDQ(U32(8*rowBytes), until)
	Store(until, ReturnIndex(0))
	RET()
}
