package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const plateauSignature = "func(on, rise, fire *uint64, length, until int) int"

func plateau() {
	TEXT("plateauBMI2", NOSPLIT, plateauSignature)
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

// plateauAbreast takes all words at once. A word's last firing sets an until, and the latest of those before a word
// tells from which tick on it is idle.
func plateauAbreast() {
	wordStarts := GLOBL("wordStarts", RODATA|NOPTR)
	for word := range rowWords {
		DATA(8*word, U64(64*word))
	}
	TEXT("plateauAVX512", NOSPLIT, plateauSignature)
	Pragma("noescape")
	on, rise, fire, length, until := Mem{Base: pointer("on")}, Mem{Base: pointer("rise")}, Mem{Base: pointer("fire")}, pointer("length"), pointer("until")
	const lanes = 8
	zero, ones, lastEnd, before := zeros(), ZMM(), ZMM(), ZMM()
	VPBROADCASTQ(minusOne, ones)
	ADDQ(U8(63), length)
	VPBROADCASTQ(length, lastEnd)
	VPBROADCASTQ(until, before)
	for at := 0; at < rowBytes; at += isa.bytes {
		fires, start, untils, fired, earlier := rowAt(fire.Offset(at))(0), rowAt(wordStarts.Offset(at))(0), ZMM(), K(), ZMM()
		VPTESTMQ(fires, fires, fired)
		VPLZCNTQ(fires, untils)
		VPADDQ(start, lastEnd, earlier)
		VPSUBQ_Z(untils, earlier, fired, untils)
		for apart := 1; apart < lanes; apart *= 2 {
			VALIGNQ(U8(lanes-apart), zero, untils, earlier)
			VPMAXSQ(earlier, untils, untils)
		}
		VPMAXSQ(before, untils, untils)
		idle, first := ZMM(), ZMM()
		VALIGNQ(U8(lanes-1), before, untils, idle)
		VPERMQ(untils, ones, before)
		VPSUBQ(start, idle, idle)
		VPMAXSQ(zero, idle, idle)
		VPSLLVQ(idle, ones, idle)
		VPSUBQ(fires, zero, first)
		isa.or(first, fires, earlier) // the ticks from the first firing on
		ternary(0x80)(fires, idle, first)
		ternary(0xf3)(idle, idle, earlier)
		isa.move(first, rise.Offset(at))
		isa.move(earlier, on.Offset(at))
	}
	VMOVQ(before.AsX(), until)
	Store(until, ReturnIndex(0))
	finish()
}
