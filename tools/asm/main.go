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
	pour()
	stretch()
	plateau()
	gate()
	transpose()
	onRows("AVX2")
	onQuarters("AVX2")
	isa = avx512
	onRows("AVX512")
	plateauAbreast()
	isa = shortAVX512()
	onQuarters("AVX512")
	Generate()
}

func onRows(suffix string) {
	shape("shape" + suffix)
	screen("screen"+suffix, rowBytes, alignedTap)
	count("countAligned"+suffix, alignedTap, true)
	count("countShifted"+suffix, shiftedTap, false)
}

func onQuarters(suffix string) {
	outline("outline" + suffix)
	screen("screenOutlines"+suffix, outlineBytes, outlineTap)
	narrow("narrow"+suffix, false)
	narrow("narrowToRises"+suffix, true)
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
