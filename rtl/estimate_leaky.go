package rtl

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw"
)

// integrator returns the cells of a leaky soma without its timer.
func (e *estimator) integrator(c *hw.Integrator) float64 {
	d := e.design
	input := driveInto(c).bits(d)
	cells := driveInto(c).plan(d).cells()
	e.StateBits += int64(input * int(d.Latency))
	stage := func(r hw.Range, decay int32) {
		width := r.Bits()
		cells += float64(max(width, input)+1) + cutCellsPerBit*float64(width)
		cells += leakCells(width, decay, d.Lean)
		e.StateBits, input = e.StateBits+int64(width), width
	}
	if c.CurrentDecay > 0 {
		stage(c.Current, c.CurrentDecay)
	}
	if stage(c.Potential, c.Decay); c.Subtract {
		cells += float64(input)
	}
	return cells
}

func leakCells(width int, decay int32, lean bool) float64 {
	if !lean {
		return productCellsPerBit * float64(width*max(0, bits.OnesCount32(uint32(decay))-1))
	}
	half, more := uint32(decay)>>1, uint32(decay)+uint32(decay)>>1
	adders := max(0, bits.OnesCount32(half^more)-1)
	if half&^more != 0 {
		adders++ // for the inverted value that subtracting takes
	}
	return float64(adders * (width + 1))
}

// Cells, as measured after synthesis.
const cutCellsPerBit, productCellsPerBit = 1.3, 2.5

func (p partial) cells() float64 {
	const mostDistinctBits = 12 // of a lookup; more are mostly repeats
	if p.halves == nil {
		return float64(min(p.bits, mostDistinctBits*(len(p.terms)-1)))
	}
	return float64(p.bits) + p.halves[0].cells() + p.halves[1].cells()
}
