package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// whole takes a block in one vector of AVX-512, where masks stand in for blending.
func whole(b block, hasCurrents bool) {
	input, holds, before, current := loadWide(b.inputs), loadWide(b.held), loadWide(b.potentials), ZMM()
	VPADDD(b.rules.Offset(bias), input, current)
	var currentBefore VecVirtual
	if hasCurrents {
		currentBefore = loadWide(b.currents)
		VPADDD(leakWide(currentBefore, b.rules.Offset(currentDecay)), current, current)
	}
	sum, potential, free, plain := leakWide(before, b.rules.Offset(decay)), ZMM(), K(), K()
	VPADDD(current, sum, sum)
	VPTESTNMD(holds, holds, free)
	VMOVDQA32(before, potential)
	VPMAXSD(b.rules.Offset(floor), sum, free, potential)

	const atMost, atLeast = U8(2), U8(5)
	VPCMPD(atLeast, b.rules.Offset(low), potential, plain)
	VPCMPD(atMost, b.rules.Offset(high), potential, plain, plain)
	if hasCurrents {
		VPCMPD(atLeast, b.rules.Offset(currentLow), current, plain, plain)
		VPCMPD(atMost, b.rules.Offset(currentHigh), current, plain, plain)
		VMOVDQA32(current, plain, currentBefore)
		VMOVDQU32(currentBefore, b.currents)
	}
	VMOVDQA32(potential, plain, before)
	VMOVDQU32(before, b.potentials)
	VPXORD(input, input, plain, input)
	VMOVDQU32(input, b.inputs)
	counted := ZMM()
	VPSRLD(U8(31), holds, counted)
	VPADDD(counted, holds, plain, holds)
	VMOVDQU32(holds, b.held)
	set := GP32()
	KMOVW(plain, set)
	NOTL(set)
	MOVW(set.As16(), b.marks)
}

func loadWide(from Mem) VecVirtual {
	v := ZMM()
	VMOVDQU32(from, v)
	return v
}

var oddLanes = ConstData("oddLanes", U16(0xaaaa))

func leakWide(values VecVirtual, decays Mem) VecVirtual {
	even, odd, oddDecays, isOdd := ZMM(), ZMM(), ZMM(), K()
	KMOVW(oddLanes, isOdd)
	VMOVSHDUP(values, odd)
	VMOVSHDUP(decays, oddDecays)
	VPMULDQ(decays, values, even)
	VPMULDQ(oddDecays, odd, odd)
	VPSRLQ(U8(decayBits), even, even)
	VPSLLQ(U8(32-decayBits), odd, odd)
	VMOVDQA32(odd, isOdd, even)
	return even
}
