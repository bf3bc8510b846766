package rtl

import (
	"math/bits"
	"slices"
)

// Cells, as measured after synthesis.
const jitterCells, heatCellsPerBit = 330, 30

// arbiters charges the schedule and the jitters, and gives each sampling neuron its drive and its part of its arbiter.
func (e *estimator) arbiters() {
	d, jitters := e.design, map[jitter]bool{}
	if len(d.Arbiters) == 0 {
		return
	}
	for i := range d.Arbiters {
		a := &d.Arbiters[i]
		for _, j := range jittersOf(a) {
			jitters[j] = true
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
	counters, heatBits := phaseBits(d), 0
	if s := &d.Schedule; len(s.Heats) > 1 {
		counters, heatBits = counters+log2Up(s.Stage)+log2Up(int32(len(s.Heats))), bits.Len32(uint32(slices.Max(s.Heats)))
	}
	e.StateBits += int64(counters + len(jitters)*d.Schedule.Noise(0).Bits())
	e.charge(theSchedule, float64(counters+tables(counters)+heatBits*tables(len(d.Schedule.Heats)/2)), 0)
	e.charge(theJitter, float64(len(jitters)*(jitterCells+heatCellsPerBit*heatBits)), 0)
}
