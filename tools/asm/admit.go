package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	lineBits            = 24   // of a spike.Event
	eventBytes, perLine = 8, 8 // of the cache
	admitAhead          = 4096 // processors do not prefetch across pages by themselves
)

func admit() {
	TEXT("admitBMI2", NOSPLIT, "func(words *uint64, spikes *byte, count int, first, span uint64) int")
	Pragma("noescape")
	words, spikes, left, first, span := pointer("words"), pointer("spikes"), pointer("count"), pointer("first"), pointer("span")
	one, width := GP64(), GP32()
	MOVL(U32(1), one.As32())
	MOVL(U32(lineBits), width)
	event := func(i int) (sinceFirst GPVirtual) {
		sinceFirst = GP64()
		MOVQ(Mem{Base: spikes, Disp: eventBytes * i}, sinceFirst)
		SUBQ(first, sinceFirst)
		return sinceFirst
	}
	for _, n := range []int{perLine, 1} {
		loop, done := newLabel("loop"), newLabel("done")
		Label(loop)
		CMPQ(left, U8(n))
		JL(LabelRef(done))
		CMPQ(event(n-1), span)
		JAE(LabelRef(done))
		PREFETCHNTA(Mem{Base: spikes, Disp: admitAhead})
		for i := range n {
			bit, line := event(i), GP64()
			BZHIL(width, bit.As32(), line.As32())
			SHRQ(U8(lineBits), bit)
			SHLXQ(bit, one, bit)
			ORQ(bit, Mem{Base: words, Index: line, Scale: 8})
		}
		ADDQ(U8(eventBytes*n), spikes)
		SUBQ(U8(n), left)
		JMP(LabelRef(loop))
		Label(done)
	}
	taken := pointer("count")
	SUBQ(left, taken)
	Store(taken, ReturnIndex(0))
	RET()
}
