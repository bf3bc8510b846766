package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// pourAhead is more than most poured blocks, so that the search for the end of the next finds it in the cache.
const pourAhead = 1 << 16

// pour reads a byte and writes width bytes. Those after the first are still empty, and a byte is always forwarded from
// the store that wrote it.
func pour() {
	TEXT("pourBMI2", NOSPLIT, "func(rows *uint64, spikes *byte, count int, first, pulse uint64, width int) int")
	Pragma("noescape")
	rows, spikes, left, first, pulse := pointer("rows"), pointer("spikes"), pointer("count"), pointer("first"), pointer("pulse")
	// A product copies the line to just above the tick, where the two number a bit of the rows.
	const tickBits, pouredLineBits = 10, 12
	width, spread, bitField, byteField := pointer("width"), GP64(), GP64(), GP64()
	MOVQ(U64(1<<(lineBits+tickBits)+1), spread)
	IMULQ(spread, first)
	MOVL(U32(3<<8|lineBits), bitField.As32())
	MOVL(U32((tickBits+pouredLineBits-3)<<8|(lineBits+3)), byteField.As32())
	stores := []func(GPVirtual, Mem){
		func(r GPVirtual, to Mem) { MOVW(r.As16(), to) },
		func(r GPVirtual, to Mem) { MOVL(r.As32(), to) },
		func(r GPVirtual, to Mem) { MOVQ(r, to) },
	}
	for size, store := range stores {
		other := newLabel("other")
		CMPQ(width, U8(2<<size))
		JNE(LabelRef(other))
		var rarely []func()
		for _, n := range []uint8{perLine, 1} {
			takeWhile(left.(GPVirtual).As32(), n, func() {
				PREFETCHNTA(Mem{Base: spikes, Disp: pourAhead})
				for i := range int(n) {
					at, bit, ticks, running, next := GP64(), GP64(), GP64(), newLabel("running"), newLabel("next")
					MOVQ(spread, at)
					IMULQ(Mem{Base: spikes, Disp: eventBytes * i}, at)
					SUBQ(first, at)
					BEXTRQ(bitField, at, bit)
					BEXTRQ(byteField, at, at)
					address := Mem{Base: rows, Index: at, Scale: 1}
					MOVBLZX(address, ticks.As32())
					BTL(bit.As32(), ticks.As32())
					JCS(LabelRef(running))
					SHLXQ(bit, pulse, bit)
					ORQ(bit, ticks)
					store(ticks, address)
					Label(next)
					rarely = append(rarely, func() {
						Label(running)
						MOVWLZX(address, ticks.As32())
						INCL(bit.As32())
						BTL(bit.As32(), ticks.As32())
						JCS(LabelRef(next))
						ADDL(U8(int(n)-i), left.(GPVirtual).As32())
						JMP(LabelRef("stop"))
					})
				}
				ADDQ(U8(eventBytes*n), spikes)
			})
		}
		JMP(LabelRef("stop"))
		for _, write := range rarely {
			write()
		}
		Label(other)
	}
	Label("stop")
	taken := pointer("count")
	SUBQ(left, taken)
	Store(taken, ReturnIndex(0))
	RET()
}
