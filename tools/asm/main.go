// Command asm generates the vector kernels of emu/internal/bitrow. The portable Go there says what each computes.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	admit()
	shape("shapeAVX2")
	tally("tallyAVX2", rowBytes, alignedTap)
	count("countAlignedAVX2", alignedTap, true)
	count("countShiftedAVX2", shiftedTap, false)
	stretch()
	plateau()
	outline()
	gate()
	transpose()
	isa = avx512
	count("countAlignedAVX512", alignedTap, true)
	count("countShiftedAVX512", shiftedTap, false)
	shape("shapeAVX512")
	tally("tallyAVX512", rowBytes, alignedTap)
	isa = oneWord()
	tally("tallyOutlinesAVX512", 8, outlineTap)
	Generate()
}

func pointer(name string) Register { return Load(Param(name), GP64()) }

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// takeWhile runs body for as long as it can take step from count, and leaves the remainder in count.
func takeWhile(count Register, step uint8, body func()) {
	loop, done := newLabel("loop"), newLabel("done")
	SUBL(U8(step), count)
	JL(LabelRef(done))
	Label(loop)
	body()
	SUBL(U8(step), count)
	JGE(LabelRef(loop))
	Label(done)
	ADDL(U8(step), count)
}

func finish() {
	VZEROUPPER()
	RET()
}
