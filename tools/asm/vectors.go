package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// vectors are the instructions on registers of one width.
type vectors struct {
	bytes                   int
	next                    func() VecVirtual
	move                    func(from, to Op)
	and, or, xor            func(a, b, result Op)
	fullAdd                 func(sum, a, b VecVirtual) (carry VecVirtual)
	test                    func(VecVirtual) // sets the zero flag if no bit is set
	andNot                  func(a, inverted, result Op)
	orBoth, orAnd, orAndNot func(a, b, into VecVirtual)      // into |= a|b, a&b or a&^b
	dropBoth                func(a, b, from VecVirtual)      // clears the bits that a and b share; it may overwrite b
	dropEither              func(a, b, from VecVirtual)      // likewise for the bits that either has
	choose                  func(mask, a, into VecVirtual)   // takes a's bits where mask is set; it may overwrite a
	bitsBelow               func(v, zero VecVirtual)         // turns a word with one bit into the bits below that, and keeps 0
	sortPairs               func(a, b, even, odd VecVirtual) // parts the even pairs of words from the odd ones
}

var avx2 = vectors{
	bytes: 32, next: YMM, move: VMOVDQU, and: VPAND, or: VPOR, xor: VPXOR,
	fullAdd: func(sum, a, b VecVirtual) VecVirtual {
		either := YMM()
		VPXOR(a, b, either)
		VPAND(a, b, a)
		VPAND(either, sum, b)
		VPXOR(either, sum, sum)
		VPOR(a, b, a)
		return a
	},
	test:   func(v VecVirtual) { VPTEST(v, v) },
	andNot: VPANDN,
	orBoth: orWith(VPOR), orAnd: orWith(VPAND), orAndNot: orWith(VPANDN),
	dropBoth: func(a, b, from VecVirtual) {
		VPAND(a, b, b)
		VPXOR(b, from, from)
	},
	dropEither: func(a, b, from VecVirtual) {
		VPOR(a, b, b)
		VPANDN(from, b, from)
	},
	choose: func(mask, a, into VecVirtual) {
		VPAND(mask, a, a)
		VPANDN(into, mask, into)
		VPOR(a, into, into)
	},
	bitsBelow: func(v, zero VecVirtual) {
		isSet := YMM()
		VPCMPGTQ(zero, v, isSet)
		VPADDQ(isSet, v, v)
	},
	sortPairs: func(a, b, even, odd VecVirtual) {
		VPERM2I128(U8(0x20), b, a, even)
		VPERM2I128(U8(0x31), b, a, odd)
	},
}

func orWith(instruction func(a, b, result Op)) func(a, b, into VecVirtual) {
	return func(a, b, into VecVirtual) {
		v := YMM()
		instruction(a, b, v)
		VPOR(v, into, into)
	}
}

// ternary returns the instruction with a truth table, whose index has the bits of into, b and a.
func ternary(table uint8) func(a, b, into VecVirtual) {
	return func(a, b, into VecVirtual) { VPTERNLOGQ(U8(table), a, b, into) }
}

var avx512 = vectors{
	bytes: 64, next: ZMM,
	move: func(from, to Op) { VMOVDQU64(from, to) },
	and:  func(a, b, result Op) { VPANDQ(a, b, result) },
	or:   func(a, b, result Op) { VPORQ(a, b, result) },
	xor:  func(a, b, result Op) { VPXORQ(a, b, result) },
	fullAdd: func(sum, a, b VecVirtual) VecVirtual {
		const parity, carryFromParity = 0x96, 0xb2
		VPTERNLOGQ(U8(parity), b, a, sum)
		VPTERNLOGQ(U8(carryFromParity), b, sum, a)
		return a
	},
	test: func(v VecVirtual) {
		set := K()
		VPTESTMD(v, v, set)
		KORTESTW(set, set)
	},
	andNot: func(a, inverted, result Op) { VPANDNQ(a, inverted, result) },
	orBoth: ternary(0xfe), orAnd: ternary(0xf8), orAndNot: ternary(0xf2), dropBoth: ternary(0x70), dropEither: ternary(0x10), choose: ternary(0xd8),
	bitsBelow: func(v, zero VecVirtual) {
		ones := ZMM()
		VPBROADCASTQ(minusOne, ones)
		VPADDQ(ones, v, v)
		VPMAXSQ(zero, v, v)
	},
	sortPairs: func(a, b, even, odd VecVirtual) {
		VSHUFI64X2(U8(0x88), b, a, even)
		VSHUFI64X2(U8(0xdd), b, a, odd)
	},
}

// shortAVX512 has the logic of three inputs, on vectors as long as AVX2's.
func shortAVX512() vectors {
	v := avx512
	v.bytes, v.next = avx2.bytes, avx2.next
	return v
}

// isa is what the kernel being generated uses.
var isa = avx2

var minusOne = ConstData("minusOne", I64(-1))
