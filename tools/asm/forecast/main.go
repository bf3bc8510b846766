// Command forecast generates the vector kernel of emu/internal/forecast. The portable Go there says what it computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const ticks, wordBytes, words, drawBits, heatBits = 256, 8, 4, 16, 8

func main() {
	TEXT("shapeAVX2", NOSPLIT, "func(row *int32, states *uint64, shifts *uint64, table *int16, offset, heat int32, count int)")
	Pragma("noescape")
	row, states, shifts, table := Load(Param("row"), GP64()), Load(Param("states"), GP64()), Load(Param("shifts"), GP64()), Load(Param("table"), GP64())
	offset, heat, count, at := broadcast("offset"), broadcast("heat"), Load(Param("count"), GP64()), GP64()
	var left, right [words]VecVirtual
	for i := range words {
		left[i], right[i] = YMM(), YMM()
		VPBROADCASTQ(Mem{Base: shifts, Disp: i * wordBytes}, left[i])
		VPBROADCASTQ(Mem{Base: shifts, Disp: (words + i) * wordBytes}, right[i])
	}
	// mixed returns the XOR of the rotated words, for four ticks.
	mixed := func(first int) VecVirtual {
		sum := YMM()
		VPXOR(sum, sum, sum)
		for i := range words {
			word, high := YMM(), YMM()
			VMOVDQU(Mem{Base: states, Index: at, Scale: wordBytes, Disp: (i*ticks + first) * wordBytes}, word)
			VPSLLVQ(left[i], word, high)
			VPSRLVQ(right[i], word, word)
			VPXOR(high, sum, sum)
			VPXOR(word, sum, sum)
		}
		return sum
	}
	XORQ(at, at)

	Label("eight")
	draws, later := mixed(0), mixed(4)
	VSHUFPS(U8(0b11011101), later, draws, draws) // the upper halves, with the middle pairs swapped
	VPERMQ(U8(0b11011000), draws, draws)
	VPSRLD(U8(32-drawBits), draws, draws)
	variates, all := YMM(), YMM()
	VPXOR(variates, variates, variates)
	VPCMPEQD(all, all, all)
	VPGATHERDD(all, Mem{Base: table, Index: draws, Scale: 2}, variates)
	VPSLLD(U8(16), variates, variates)
	VPSRAD(U8(16), variates, variates)
	VPADDD(offset, variates, variates)
	VPMULLD(heat, variates, variates)
	VPSRAD(U8(heatBits), variates, variates)
	VMOVDQU(variates, Mem{Base: row, Index: at, Scale: 4})
	ADDQ(U8(8), at)
	CMPQ(at, count)
	JLT(LabelRef("eight"))
	VZEROUPPER()
	RET()
	Generate()
}

func broadcast(parameter string) VecVirtual {
	all := YMM()
	VMOVD(Load(Param(parameter), GP32()), all.AsX())
	VPBROADCASTD(all.AsX(), all)
	return all
}
