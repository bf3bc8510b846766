package bitrow

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

var (
	hasVectors     = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
	hasWideVectors = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL
)

func address[T Tap | Column | Row | Pulse | Counter | tile | spike.Event](s []T) *byte {
	return (*byte)(unsafe.Pointer(unsafe.SliceData(s)))
}

func vectorAdmit(words []uint64, spikes []spike.Event, first, span spike.Event) int {
	return admitBMI2(&words[0], address(spikes), len(spikes), uint64(first), uint64(span))
}

func vectorShape(memory Bits, tiles []tile, table []uint64, stride int, scratch *TileScratch) {
	if hasWideVectors {
		shapeAVX512(&memory[0], address(tiles), len(tiles), &table[0], stride, &scratch[0][0])
	} else {
		shapeAVX2(&memory[0], address(tiles), len(tiles), &table[0], stride, &scratch[0][0])
	}
}

func vectorScreen(reaching []int32, ticks []Row, memory Bits, tallies []Counter) int {
	if hasWideVectors {
		return tallyAVX512(&reaching[0], &ticks[0][0], &memory[0], address(tallies), len(tallies))
	}
	return tallyAVX2(&reaching[0], &ticks[0][0], &memory[0], address(tallies), len(tallies))
}

func vectorScreenOutlines(reaching []int32, scratch []Row, o Outlines, tallies []Counter) int {
	return tallyOutlinesAVX512(&reaching[0], &scratch[0][0], &o[0], address(tallies), len(tallies))
}

func vectorCount(out *Row, memory Bits, c *Counter, scratch []Row) bool {
	if c.IsTally() {
		var reaching [1]int32
		return vectorScreen(reaching[:], unsafe.Slice(out, 1), memory, unsafe.Slice(c, 1)) > 0
	}
	taps, columns, places, spare := address(c.Taps), address(c.Columns), len(c.Columns), address(scratch)
	switch {
	case hasWideVectors && c.Aligned:
		return countAlignedAVX512(&out[0], &memory[0], taps, columns, places, spare)
	case hasWideVectors:
		return countShiftedAVX512(&out[0], &memory[0], taps, columns, places, spare)
	case c.Aligned:
		return countAlignedAVX2(&out[0], &memory[0], taps, columns, places, spare)
	}
	return countShiftedAVX2(&out[0], &memory[0], taps, columns, places, spare)
}

func vectorStretch(memory Bits, pulses []Pulse) int {
	return stretchAVX2(&memory[0], address(pulses), len(pulses))
}

func vectorOutline(o Outlines, memory Bits, pulses []Pulse) {
	outlineAVX2(&o[0], &memory[0], address(pulses), len(pulses))
}

func vectorGate(passed *Row, memory Bits, arrivals Tap, n *Noise, key noise.Key, chance int32) {
	gateAVX2(&passed[0], &memory[0], address([]Tap{arrivals}), &n[0][0][0], uint32(key), uint32(chance))
}

func vectorNoise(n *Noise, states *[Ticks]noise.State) {
	for w := range Words {
		transposeAVX2(&n[0][0][w], &states[64*w][0])
	}
}

func vectorPlay(p *Plateau, on, rise *Row, until int) int {
	return plateauBMI2(&on[0], &rise[0], &p.Fire[0], p.Length, until)
}
