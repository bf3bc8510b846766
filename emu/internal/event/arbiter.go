package event

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model/spike"
)

// An arbiter is what the engine needs of an hw.Arbiter, close together. Its choice 0 is to rest, and the members follow.
type arbiter struct {
	runners          []runner // by choice; without that of resting if it may not
	choices          []choice
	chosen           int
	until            int64 // the first tick at which the chosen member's monoflop is off
	phase, gap, hold int64 // the gap is the ticks to the next arbiter's turn
	plain            bool  // it has few members, and all are always enabled
}

// A choice is what follows from a member's win.
type choice struct {
	level             *level // nil for resting
	source, outputBit int32
	loud              bool // not all its pulses are echoes
}

// A rota is the arbiters in the order of their turns, and how far the engine has come in it and in the schedule.
type rota struct {
	arbiters []arbiter
	next     int
	due      int64 // the tick of its turn
	heat     int64
	stageEnd int64
}

func (e *Engine) listArbiters() {
	d, r := e.design, &e.rota
	for i := range d.Arbiters {
		c := &d.Arbiters[i]
		a := arbiter{phase: int64(c.Phase), hold: int64(d.Hold(c)), choices: []choice{{outputBit: hw.None}}}
		for m, n := range d.Members(c) {
			neuron := c.First + int32(m)
			source := int32(d.Spiker(neuron))
			a.choices = append(a.choices, choice{e.levels[n.Soma], source, e.outputBits[neuron], len(e.delays.Of(source)) > 0})
		}
		a.runners, a.plain = runnersOf(d, c)
		r.arbiters = append(r.arbiters, a)
	}
	slices.SortStableFunc(r.arbiters, func(a, b arbiter) int { return cmp.Compare(a.phase, b.phase) })
	for i := range r.arbiters {
		following := r.arbiters[0].phase + int64(d.Schedule.Period)
		if i+1 < len(r.arbiters) {
			following = r.arbiters[i+1].phase
		}
		r.arbiters[i].gap = following - r.arbiters[i].phase
	}
}

// loadArbiters follows loadLevels.
func (e *Engine) loadArbiters() {
	r, period := &e.rota, int64(e.design.Schedule.Period)
	r.due, r.stageEnd = math.MaxInt64, e.now
	for i := range r.arbiters {
		a := &r.arbiters[i]
		if due := e.now + (a.phase+period-e.now%period)%period; due < r.due {
			r.next, r.due = i, due
		}
		a.chosen, a.until = 0, e.now
		for m, c := range a.choices[1:] {
			if c.level.on {
				a.chosen, a.until = 1+m, e.nodes[c.level.node].until
			}
		}
		for _, c := range a.choices[1:] {
			c.level.until = &a.until
		}
	}
}

func (e *Engine) enterStage() {
	s, r := &e.design.Schedule, &e.rota
	stage, last := e.now/int64(s.Stage), int64(len(s.Heats)-1)
	if r.heat, r.stageEnd = int64(s.Heats[last]), math.MaxInt64; s.Repeat || stage < last {
		r.heat, r.stageEnd = int64(s.Heats[stage%(last+1)]), (stage+1)*int64(s.Stage)
	}
}

// sample takes the levels through the ticks up to until, in which nothing else is to happen. It stops short after a
// spike that sets an alarm.
func (e *Engine) sample(until int64, trace *spike.Trace) {
	const mostRoom = 1 << 18 // growing the trace bit by bit would cost a tenth of the time
	r := &e.rota
	if periods := (until - e.now) / int64(e.design.Schedule.Period); periods > 0 {
		trace.Spikes = slices.Grow(trace.Spikes, int(min(min(periods, mostRoom)*int64(len(r.arbiters)), mostRoom)))
	}
	for ; e.now < until; e.now++ {
		if len(e.unsettled) > 0 {
			e.settleGates()
		} else if e.now = min(r.due, until); e.now == until {
			break
		}
		if e.now >= r.stageEnd {
			e.enterStage()
		}
		if e.noiseTick+1 == e.now {
			e.noise.Step()
			e.noiseTick++
		}
		e.catchUpNoise()
		for r.due == e.now {
			a := &r.arbiters[r.next]
			if r.due, r.next = r.due+a.gap, r.next+1; r.next == len(r.arbiters) {
				r.next = 0
			}
			if e.now >= a.until && e.turn(a, trace) {
				until = e.now + 1
			}
		}
		if len(e.flips) > 0 {
			e.echo()
		}
	}
}

// sampleAmongOthers takes this tick in the levels, after all other nodes, whose spikes start at first in the trace.
func (e *Engine) sampleAmongOthers(trace *spike.Trace, first int) {
	others := len(trace.Spikes) - first
	e.unsettled = append(e.unsettled, e.exposed...)
	e.sample(e.now+1, trace)
	if e.now--; others > 0 {
		slices.Sort(trace.Spikes[first:])
	}
}

// turn lets an arbiter choose, and reports whether that set an alarm. No processor can foresee the choice, so as few
// branches as possible depend on it.
func (e *Engine) turn(a *arbiter, trace *spike.Trace) (loud bool) {
	var chosen int
	if a.plain {
		chosen = sprint(a.runners, e.surplus, &e.noise, e.rota.heat)
	} else {
		chosen = e.race(a)
	}
	c := &a.choices[chosen]
	spikes := append(trace.Spikes, spike.At(e.now, c.outputBit))
	trace.Spikes = spikes[:len(spikes)+int(c.outputBit>>31)] // None takes it back
	a.until = e.now + a.hold&(-int64(chosen)>>63)
	if chosen != a.chosen {
		if a.chosen != 0 {
			e.flip(a.choices[a.chosen].level)
		}
		if a.chosen = chosen; chosen != 0 {
			e.flip(c.level)
		}
	}
	if c.loud {
		e.send(c.source)
	}
	return c.loud
}
