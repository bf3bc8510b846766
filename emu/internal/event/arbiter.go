package event

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/forecast"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// An arbiter is what the engine needs of an hw.Arbiter, close together. Its choice 0 is to rest, and the members follow.
type arbiter struct {
	runners          []runner   // by choice; without that of resting if it may not
	sprinters        []sprinter // the same, or none
	choices          []choice
	chosen           int
	until            int64 // the first tick at which the chosen member's monoflop is off
	phase, gap, hold int64 // the gap is the ticks to the next arbiter's turn
	next             *arbiter
	listeners        []listener // in a pack
	bits             uint32     // its members there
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
	next     *arbiter
	due      int64 // the tick of its turn

	outset, horizon int64 // the ticks for which the heat and the forecast hold
	heat            int32
	forecasts       bool
	forecast        forecast.Forecast
	ahead           noise.State // the forecast's own generator
	aheadTick       int64
}

func (e *Engine) listArbiters(vector bool) {
	d, r := e.design, &e.rota
	for i := range d.Arbiters {
		c := &d.Arbiters[i]
		a := arbiter{phase: int64(c.Phase), hold: int64(d.Hold(c)), runners: e.runnersOf(c), choices: []choice{{outputBit: hw.None}}}
		for m, n := range d.Members(c) {
			neuron := c.First + int32(m)
			source := int32(d.Spiker(neuron))
			a.choices = append(a.choices, choice{level: e.levels[n.Soma], source: source, outputBit: e.outputBits[neuron], loud: len(e.delays.Of(source)) > 0})
		}
		r.arbiters = append(r.arbiters, a)
	}
	slices.SortStableFunc(r.arbiters, func(a, b arbiter) int { return cmp.Compare(a.phase, b.phase) })
	for i := range r.arbiters {
		a := &r.arbiters[i]
		a.next = &r.arbiters[(i+1)%len(r.arbiters)]
		if a.gap = a.next.phase - a.phase; i == len(r.arbiters)-1 {
			a.gap += int64(d.Schedule.Period)
		}
		for _, c := range a.choices[1:] {
			c.level.until = &a.until
		}
	}
	r.forecast.Vector = vector
	r.forecastWherePossible()
	e.packLevels()
}

// loadArbiters follows loadLevels.
func (e *Engine) loadArbiters() {
	r, period := &e.rota, int64(e.design.Schedule.Period)
	r.due, r.horizon, r.ahead, r.aheadTick = math.MaxInt64, e.now, e.noise, e.now
	for i := range r.arbiters {
		a := &r.arbiters[i]
		if due := e.now + (a.phase+period-e.now%period)%period; due < r.due {
			r.next, r.due = a, due
		}
		a.chosen, a.until = 0, e.now
		for m, c := range a.choices[1:] {
			if c.level.on {
				a.chosen, a.until = 1+m, e.nodes[c.level.node].until
			}
		}
	}
}

// lookAhead finds the heat of this tick, and forecasts the noise for as long as that lasts.
func (e *Engine) lookAhead() {
	s, r := &e.design.Schedule, &e.rota
	stage, last := e.now/int64(s.Stage), int64(len(s.Heats)-1)
	if r.heat, r.horizon = s.Heats[last], math.MaxInt64; s.Repeat || stage < last {
		r.heat, r.horizon = s.Heats[stage%(last+1)], (stage+1)*int64(s.Stage)
	}
	if r.forecasts {
		r.ahead.Skip(e.now - r.aheadTick)
		r.outset, r.horizon = e.now, min(r.horizon, e.now+forecast.Ticks)
		r.forecast.Fill(&r.ahead, int(r.horizon-e.now), r.heat)
		r.aheadTick = r.horizon
	}
}

// sample takes the levels through the ticks up to until, in which nothing else is to happen. It stops short after a
// spike that sets an alarm.
func (e *Engine) sample(until int64, trace *spike.Trace) {
	const mostRoom = 1 << 18 // growing the trace bit by bit would cost a tenth of the time
	r := &e.rota
	if periods := (until - e.now) / int64(e.design.Schedule.Period); periods > forecast.Ticks && len(e.design.Outputs) > 0 {
		trace.Spikes = slices.Grow(trace.Spikes, int(min(min(periods, mostRoom)*int64(len(r.arbiters)), mostRoom)))
	}
	if e.pack != nil && until-e.now > shortestPacked {
		e.samplePacked(until-1, trace)
	}
	a, due, now := r.next, r.due, e.now
	for ; now < until; now++ {
		if len(e.unsettled) > 0 {
			e.now = now
			e.settleGates()
		} else if now = min(due, until); now == until {
			break
		}
		if e.now = now; now >= r.horizon {
			e.lookAhead()
		}
		for ; due == now; a, due = a.next, due+a.gap {
			if now < a.until {
				continue
			}
			if e.turn(a, trace) {
				until = now + 1
			}
		}
		if len(e.flips) > 0 {
			e.echo()
		}
	}
	r.next, r.due, e.now = a, due, now
}

// turn lets an arbiter choose, and reports whether that set an alarm.
func (e *Engine) turn(a *arbiter, trace *spike.Trace) (loud bool) {
	var c *choice
	last := a.choices[a.chosen].level
	if a.sprinters != nil {
		c = a.choose(sprint(a.sprinters, uint8(e.now-e.rota.outset)), e.now)
	} else {
		c = a.choose(e.race(a), e.now)
	}
	if c.level != last {
		for _, l := range [...]*level{last, c.level} {
			if l != nil {
				e.flip(l)
			}
		}
	}
	if c.outputBit != hw.None {
		trace.Spikes = append(trace.Spikes, spike.At(e.now, c.outputBit))
	}
	if c.loud {
		e.send(c.source)
	}
	return c.loud
}

// choose starts a member's monoflop, or rests.
func (a *arbiter) choose(chosen int, now int64) *choice {
	a.chosen, a.until = chosen, now+a.hold&(-int64(chosen)>>63)
	return &a.choices[chosen]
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
