package rtl

import (
	"math/bits"
)

// Cells, as measured after synthesis.
const gumbelCells, offsetCells, cellsPerHeatBit = 330, 26, 32

// arbiters charges the schedule and the jitters, and gives each sampling neuron its drive and its part of its arbiter.
func (e *estimator) arbiters() {
	d, jitters, ordinals := e.design, map[jitter]bool{}, map[int32]bool{}
	if len(d.Arbiters) == 0 {
		return
	}
	for i := range d.Arbiters {
		a := &d.Arbiters[i]
		for _, j := range jittersOf(a) {
			jitters[j], ordinals[j.ordinal] = true, true
		}
		// Each member has an adder. Each match has a comparator, and all but the last pass a score on.
		width, matches := scoreBits(d, a), len(jittersOf(a))-1
		shared := tables(phaseBits(d)) + width*(2*matches+max(0, matches-1))
		if needsTimer(d, a) {
			timer := log2Up(d.Hold(a)-1) + 1
			shared, e.StateBits = shared+timer, e.StateBits+int64(timer)
		}
		for m, drive := range drivesOf(d, a) {
			e.ByNeuron[a.First+int32(m)] += drive.plan(d).cells() + float64(width+1) + float64(shared)/float64(a.Size())
		}
	}
	e.schedule(len(ordinals), len(jitters))
}

// schedule charges the counters and the jitters. Jitters that differ only in their offset share a table.
func (e *estimator) schedule(ordinals, jitters int) {
	s, counters := &e.design.Schedule, phaseBits(e.design)
	cells, heatBits := ordinals*gumbelCells+(jitters-ordinals)*offsetCells, 0
	if len(s.Heats) > 1 {
		var anyHeat int32
		for _, heat := range s.Heats {
			anyHeat |= heat
		}
		counters, heatBits = counters+log2Up(s.Stage)+log2Up(int32(len(s.Heats))), bits.OnesCount32(uint32(anyHeat))
		cells += jitters * heatBits * cellsPerHeatBit
	}
	e.StateBits += int64(counters + jitters*s.Noise(0).Bits())
	e.charge(theSchedule, float64(counters+tables(counters)+heatBits*tables(len(s.Heats)/2)), 0)
	e.charge(theJitter, float64(cells), 0)
}
