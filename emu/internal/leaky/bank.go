// Package leaky emulates a design's integrators. They lie side by side in lanes, and a kernel sweeps all to which
// nothing happens in a tick but leaking and adding. The few that may fire or saturate are settled one by one.
package leaky

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/emu/internal/crew"
	"github.com/dendra-hw/dendra/hw"
)

// A Bank is all integrators of a design, by their index there.
type Bank struct {
	cells []hw.Integrator
	lanes
	shards      []*shard
	crew        *crew.Crew
	sweepShard  func(int)
	isRead      []bool // by pulse
	vector      bool
	hasCurrents bool
	saturatedAt []int64
	tick        int64
	arrived     []hw.PulseID // in this tick
	enabled     func(lane int32) bool

	asleep   bool
	quiet    int     // ticks since anything came from outside
	previous []int32 // scratch, for finding out whether the state still changes
}

// An Outcome says that an integrator fires or saturates.
type Outcome struct {
	Lane             int32
	Fires, Saturates bool
}

// New returns the bank of a design, with vector instructions if they are wanted and the processor has them. It uses at
// most so many cores.
func New(d *hw.Design, vector bool, workers int) *Bank {
	blocks := (len(d.Integrators) + blockLanes - 1) / blockLanes
	state := func() []int32 { return make([]int32, blocks*blockLanes) }
	b := &Bank{
		cells: d.Integrators, lanes: lanes{state(), state(), state(), state(), shareRules(d)},
		isRead: make([]bool, len(d.Pulses)), vector: vector && hasVectors,
		hasCurrents: slices.ContainsFunc(d.Integrators, func(c hw.Integrator) bool { return c.CurrentDecay > 0 }),
		saturatedAt: make([]int64, len(d.Integrators)),
	}
	b.previous = slices.Concat(b.potential, b.current)
	for _, c := range d.Integrators {
		for _, t := range d.TermsOf(c.Soma) {
			b.isRead[t.Pulse] = true
		}
	}
	b.cutShards(d, workers)
	return b
}

// EnableBy says who tells whether an integrator's branches let it fire. Several goroutines may ask at once.
func (b *Bank) EnableBy(enabled func(lane int32) bool) { b.enabled = enabled }

// Add adds the weights of a pulse to this tick's drives.
func (b *Bank) Add(pulse hw.PulseID) {
	if b.isRead[pulse] {
		b.arrived, b.asleep = append(b.arrived, pulse), false
	}
}

// AddAll is Add for pulses that nothing else reads.
func (b *Bank) AddAll(pulses []hw.PulseID) { b.arrived, b.asleep = append(b.arrived, pulses...), false }

// Asleep reports whether ticks change nothing until the next Add.
func (b *Bank) Asleep() bool { return b.asleep }

// restEvery is how often a quiet bank looks whether it has come to rest.
const restEvery = 64

// Take takes a tick, and returns its outcomes in order. They are valid until the next call.
func (b *Bank) Take(tick int64) []Outcome {
	if b.quiet++; len(b.arrived) > 0 {
		b.quiet = 1
	}
	mayRest := b.quiet%restEvery == 0 && slices.Min(b.held) == 0
	if mayRest {
		b.previous = append(append(b.previous[:0], b.potential...), b.current...)
	}
	b.tick = tick
	first := b.shards[0]
	if len(b.shards) == 1 {
		b.sweep(first)
	} else {
		b.crew.Do(len(b.shards), b.sweepShard)
	}
	for _, s := range b.shards[1:] {
		first.outcomes, first.plain = append(first.outcomes, s.outcomes...), first.plain && s.plain
	}
	b.arrived = b.arrived[:0]
	b.asleep = mayRest && first.plain &&
		slices.Equal(b.previous[:len(b.potential)], b.potential) && slices.Equal(b.previous[len(b.potential):], b.current)
	return first.outcomes
}

// settle takes the tick for an integrator that the kernel has left.
func (b *Bank) settle(lane int32) (fires, saturates bool) {
	r, i := b.rules[lane/blockLanes], uint32(lane)%blockLanes
	f, drive := &r.firing[i], leak(b.current[lane], r.currentDecay[i])+b.input[lane]+r.bias[i]
	current := min(max(drive, r.currentLow[i]), r.currentHigh[i])
	b.input[lane], b.current[lane], saturates = 0, current, current != drive
	if b.held[lane] < 0 {
		b.held[lane]++
	} else {
		v := leak(b.potential[lane], r.decay[i]) + current
		if fires = v >= f.threshold && (b.enabled == nil || b.enabled(lane)); fires {
			if v -= f.reset; !f.subtracts {
				v = f.reset
			}
			b.held[lane] = 1 - f.refractory
		}
		b.potential[lane] = min(max(v, r.low[i]), f.highest)
		saturates = saturates || v > f.highest || v < r.low[i] && !f.floored
	}
	if saturates {
		b.saturatedAt[lane] = b.tick
	}
	return fires, saturates
}

// Potentials returns the potential of each integrator. They change with the next tick.
func (b *Bank) Potentials() []int32 { return b.potential[:len(b.cells)] }

// Saturated reports whether an integrator saturated in the last tick, which is given.
func (b *Bank) Saturated(lane int32, tick int64) bool { return b.saturatedAt[lane] == tick }

// Load replaces the state.
func (b *Bank) Load(s *cells.State) {
	for lane, state := range s.Integrators {
		b.potential[lane], b.current[lane], b.saturatedAt[lane] = state.Potential, state.Current, math.MinInt64
		if state.Saturated {
			b.saturatedAt[lane] = s.Tick - 1
		}
		b.held[lane] = min(0, 1-s.Nodes[b.cells[lane].Soma])
	}
	b.asleep, b.quiet = false, 0
}

// Store writes the state into s, whose Tick is set.
func (b *Bank) Store(s *cells.State) {
	for lane := range s.Integrators {
		s.Integrators[lane] = cells.Integrator{Potential: b.potential[lane], Saturated: b.Saturated(int32(lane), s.Tick-1)}
		if b.cells[lane].CurrentDecay > 0 {
			s.Integrators[lane].Current = b.current[lane]
		}
	}
}
