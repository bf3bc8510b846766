package bitrow

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

var (
	hasVectors     = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
	hasWideVectors = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512VL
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

func vectorScreen(room, listed []int32, ticks []Row, memory Bits, tallies []Counter) int {
	if hasWideVectors {
		return screenAVX512(&room[0], &listed[0], len(listed), &ticks[0][0], &memory[0], address(tallies))
	}
	return screenAVX2(&room[0], &listed[0], len(listed), &ticks[0][0], &memory[0], address(tallies))
}

func vectorScreenOutlines(room, listed []int32, o Outlines, tallies []Counter) int {
	if hasWideVectors {
		return screenOutlinesAVX512(&room[0], &listed[0], len(listed), nil, &o[0], address(tallies))
	}
	return screenOutlinesAVX2(&room[0], &listed[0], len(listed), nil, &o[0], address(tallies))
}

func vectorNarrowToRises(out, within, also *Row, memory Bits, c *Counter) bool {
	if hasWideVectors {
		return narrowToRisesAVX512(&out[0], &within[0], &also[0], &memory[0], (*byte)(unsafe.Pointer(c)))
	}
	return narrowToRisesAVX2(&out[0], &within[0], &also[0], &memory[0], (*byte)(unsafe.Pointer(c)))
}

func vectorNarrow(out, within, also *Row, memory Bits, c *Counter, scratch []Row) bool {
	o, w, a, m := &out[0], &within[0], &also[0], &memory[0]
	if c.IsTally() {
		if hasWideVectors {
			return narrowAVX512(o, w, a, m, (*byte)(unsafe.Pointer(c)))
		}
		return narrowAVX2(o, w, a, m, (*byte)(unsafe.Pointer(c)))
	}
	taps, columns, places, spare := address(c.Taps), address(c.Columns), len(c.Columns), address(scratch)
	switch {
	case hasWideVectors && c.Aligned:
		return countAlignedAVX512(o, w, a, m, taps, columns, places, spare)
	case hasWideVectors:
		return countShiftedAVX512(o, w, a, m, taps, columns, places, spare)
	case c.Aligned:
		return countAlignedAVX2(o, w, a, m, taps, columns, places, spare)
	}
	return countShiftedAVX2(o, w, a, m, taps, columns, places, spare)
}

func vectorStretch(memory Bits, pulses []Pulse) int {
	return stretchAVX2(&memory[0], address(pulses), len(pulses))
}

func vectorOutline(o Outlines, memory Bits, pulses []Pulse) {
	if hasWideVectors {
		outlineAVX512(&o[0], &memory[0], address(pulses), len(pulses))
	} else {
		outlineAVX2(&o[0], &memory[0], address(pulses), len(pulses))
	}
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
	if hasWideVectors {
		return plateauAVX512(&on[0], &rise[0], &p.Fire[0], p.Length, until)
	}
	return plateauBMI2(&on[0], &rise[0], &p.Fire[0], p.Length, until)
}

func vectorPour(rows Bits, spikes []spike.Event, first spike.Event, pulse uint64, width int) int {
	return pourBMI2(&rows[0], address(spikes), len(spikes), uint64(first), pulse, width)
}
