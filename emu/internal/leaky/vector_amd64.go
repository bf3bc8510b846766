package leaky

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

func vectorSweep(l *lanes, marks []uint64, hasCurrents bool) {
	// A wide load has to wait for the narrow stores before it, which only a long sweep makes up for.
	kernel, wide := sweepAVX2, cpu.X86.HasAVX512F && len(l.rules) >= 16
	switch {
	case wide && hasCurrents:
		kernel = sweepCurrentsAVX512
	case wide:
		kernel = sweepAVX512
	case hasCurrents:
		kernel = sweepCurrentsAVX2
	}
	kernel(&l.potential[0], &l.current[0], &l.input[0], &l.held[0], (*byte)(unsafe.Pointer(&l.rules[0])), len(l.rules), &marks[0])
}

func vectorAdd(input []int32, r *rows, pieces []piece) {
	if len(pieces) > 0 {
		addAVX2(&input[0], &r.words[0], (*byte)(unsafe.Pointer(&pieces[0])), len(pieces), r.laneBits)
	}
}
