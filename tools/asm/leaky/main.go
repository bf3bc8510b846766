// Command leaky generates the vector kernels of emu/internal/leaky. The portable Go there says what each computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	sweep("sweepAVX2", false, halves)
	sweep("sweepCurrentsAVX2", true, halves)
	sweep("sweepAVX512", false, whole)
	sweep("sweepCurrentsAVX512", true, whole)
	add()
	Generate()
}

const blockLanes, blockBytes, halfBytes, decayBits = 16, 64, 32, 30

// The offsets of the fields of rules.
const (
	decay = iota * blockBytes
	currentDecay
	bias
	floor
	low
	high
	currentLow
	currentHigh
)

// A block is where some lanes, their rules and their marks lie.
type block struct{ potentials, currents, inputs, held, rules, marks Mem }

func sweep(name string, hasCurrents bool, take func(b block, hasCurrents bool)) {
	TEXT(name, NOSPLIT, "func(potential, current, input, held *int32, rules *byte, blocks int, marks *uint64)")
	Pragma("noescape")
	at := GP64() // 8 times the block
	lanes := func(name string) Mem { return Mem{Base: Load(Param(name), GP64()), Index: at, Scale: blockBytes / 8} }
	b := block{lanes("potential"), lanes("current"), lanes("input"), lanes("held"), Mem{Base: GP64()}, Mem{Base: Load(Param("marks"), GP64())}}
	byBlock, end := Load(Param("rules"), GP64()), Load(Param("blocks"), GP64())
	SHLQ(U8(3), end)
	XORQ(at, at)

	Label("block")
	MOVQ(Mem{Base: byBlock, Index: at, Scale: 1}, b.rules.Base)
	take(b, hasCurrents)
	ADDQ(U8(blockLanes/8), b.marks.Base)
	ADDQ(U8(8), at)
	CMPQ(at, end)
	JLT(LabelRef("block"))
	VZEROUPPER()
	RET()
}

// halves takes a block in two vectors of AVX2.
func halves(b block, hasCurrents bool) {
	for i := range 2 {
		at := i * halfBytes
		half(b.potentials.Offset(at), b.currents.Offset(at), b.inputs.Offset(at), b.held.Offset(at), b.rules.Offset(at), b.marks.Offset(i), hasCurrents)
	}
}

func half(potentials, currents, inputs, held, rules, marks Mem, hasCurrents bool) {
	input, holds, before, current, left := load(inputs), load(held), load(potentials), YMM(), YMM()
	var currentBefore VecVirtual
	VPADDD(rules.Offset(bias), input, current)
	if hasCurrents {
		currentBefore = load(currents)
		VPADDD(leak(currentBefore, rules.Offset(currentDecay)), current, current)
	}
	potential := leak(before, rules.Offset(decay))
	VPADDD(current, potential, potential)
	VPMAXSD(rules.Offset(floor), potential, potential)
	VBLENDVPS(holds, before, potential, potential)
	outside(potential, rules.Offset(low), rules.Offset(high), left)
	if hasCurrents {
		cut := YMM()
		outside(current, rules.Offset(currentLow), rules.Offset(currentHigh), cut)
		VPOR(cut, left, left)
	}

	// A branch on the lanes that are left would be mispredicted at every spike.
	counted := YMM()
	VPSRLD(U8(31), holds, counted)
	VPANDN(counted, left, counted)
	VPADDD(holds, counted, counted)
	VMOVDQU(counted, held)
	VPAND(left, input, input)
	VMOVDQU(input, inputs)
	VBLENDVPS(left, before, potential, potential)
	VMOVDQU(potential, potentials)
	if hasCurrents {
		VBLENDVPS(left, currentBefore, current, current)
		VMOVDQU(current, currents)
	}
	set := GP32()
	VMOVMSKPS(left, set)
	MOVB(set.As8(), marks)
}

func load(from Mem) VecVirtual {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

// leak multiplies the even and the odd lanes apart, since their products take 64 bits.
func leak(values VecVirtual, decays Mem) VecVirtual {
	even, odd, oddDecays := YMM(), YMM(), YMM()
	VMOVSHDUP(values, odd)
	VMOVSHDUP(decays, oddDecays)
	VPMULDQ(decays, values, even)
	VPMULDQ(oddDecays, odd, odd)
	VPSRLQ(U8(decayBits), even, even)
	VPSLLQ(U8(32-decayBits), odd, odd)
	VPBLENDD(U8(0xaa), odd, even, even)
	return even
}

func outside(values VecVirtual, low, high Mem, into VecVirtual) {
	below := load(low)
	VPCMPGTD(values, below, below)
	VPCMPGTD(high, values, into)
	VPOR(below, into, into)
}

// The offsets of the fields of a piece, and its size.
const (
	pieceLane, pieceFirst, pieceWords, pieceDense, pieceBytes = 0, 4, 8, 12, 16
	unrolled, lineBytes                                       = 4, 64
)

func add() {
	TEXT("addAVX2", NOSPLIT, "func(input, words *int32, pieces *byte, count int, laneBits uint)")
	Pragma("noescape")
	pointer := func(name string) Register { return Load(Param(name), GP64()) }
	input, words, piece, last, laneBits := pointer("input"), pointer("words"), Mem{Base: pointer("pieces")}, pointer("count"), pointer("laneBits")
	into, from, end, ahead := GP64(), GP64(), GP64(), GP64()
	address := func(base Register, index Mem, result GPVirtual) {
		MOVLQZX(index, result)
		LEAQ(Mem{Base: base, Index: result, Scale: 4}, result)
	}
	SHLQ(U8(4), last)
	LEAQ(Mem{Base: piece.Base, Index: last, Scale: 1, Disp: -pieceBytes}, last)

	Label("piece")
	LEAQ(piece.Offset(3*pieceBytes), ahead)
	CMPQ(ahead, last)
	CMOVQGT(last, ahead)
	address(words, Mem{Base: ahead, Disp: pieceFirst}, ahead)
	for line := range 6 {
		PREFETCHT0(Mem{Base: ahead, Disp: line * lineBytes})
	}
	address(input, piece.Offset(pieceLane), into)
	address(words, piece.Offset(pieceFirst), from)
	address(from, piece.Offset(pieceWords), end)
	CMPB(piece.Offset(pieceDense), U8(0))
	JNE(LabelRef("dense"))

	Label("sparse")
	shift := laneBits.(GPVirtual).As32()
	var loaded [unrolled]GPVirtual
	for i := range loaded { // all before the first store, whose address a load might have to wait for
		loaded[i] = GP32()
		MOVL(Mem{Base: from, Disp: 4 * i}, loaded[i])
	}
	for _, word := range loaded {
		offset := GP64()
		BZHIL(shift, word, offset.As32())
		SARXL(shift, word, word)
		ADDL(word, Mem{Base: into, Index: offset, Scale: 4})
	}
	ADDQ(U8(4*unrolled), from)
	CMPQ(from, end)
	JLT(LabelRef("sparse"))

	Label("next")
	ADDQ(U8(pieceBytes), piece.Base)
	CMPQ(piece.Base, last)
	JLE(LabelRef("piece"))
	VZEROUPPER()
	RET()

	Label("dense")
	sum := load(Mem{Base: into})
	VPADDD(Mem{Base: from}, sum, sum)
	VMOVDQU(sum, Mem{Base: into})
	ADDQ(U8(halfBytes), into)
	ADDQ(U8(halfBytes), from)
	CMPQ(from, end)
	JLT(LabelRef("dense"))
	JMP(LabelRef("next"))
}
