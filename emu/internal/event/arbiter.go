package event

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// An arbiter is what the engine needs of an hw.Arbiter, close together.
type arbiter struct {
	members          []member
	winner           *member // nil while it rests
	until            int64   // the first tick at which the winner's monoflop is off
	phase, gap, hold int64   // the gap is the ticks to the next arbiter's turn
	rests            bool
	restKey          noise.Key
	reluctance       int64
}

type member struct {
	*level
	soma, need        int32
	bias              int64
	key               noise.Key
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
	gumbels  *[noise.Certain]int16 // by draw
}

var gumbels = sync.OnceValue(func() *[noise.Certain]int16 {
	table := new([noise.Certain]int16)
	for draw := range table {
		table[draw] = int16(noise.Gumbel(int32(draw)))
	}
	return table
})

func (e *Engine) listArbiters() {
	d, r := e.design, &e.rota
	for i := range d.Arbiters {
		c := &d.Arbiters[i]
		a := arbiter{
			phase: int64(c.Phase), hold: int64(d.Hold(c)),
			rests: c.Rests, restKey: noise.KeyOf(c.Ordinal + c.Size()), reluctance: int64(c.Reluctance),
		}
		for m, n := range d.Members(c) {
			neuron := c.First + int32(m)
			source := int32(d.Spiker(neuron))
			a.members = append(a.members, member{
				level: e.levels[n.Soma], soma: int32(n.Soma), need: d.Nodes[n.Soma].Need, bias: int64(c.Biases[m]),
				key: noise.KeyOf(c.Ordinal + int32(m)), source: source, outputBit: e.outputBits[neuron], loud: len(e.delays.Of(source)) > 0,
			})
		}
		r.arbiters, r.gumbels = append(r.arbiters, a), gumbels()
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
		a.winner, a.until = nil, e.now
		for m := range a.members {
			if a.members[m].on {
				a.winner, a.until = &a.members[m], e.nodes[a.members[m].soma].until
			}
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
// spike that sets an alarm, and at the end of a stage.
func (e *Engine) sample(until int64, trace *spike.Trace) {
	r := &e.rota
	if e.now >= r.stageEnd {
		e.enterStage()
	}
	for until = min(until, r.stageEnd); e.now < until; e.now++ {
		if len(e.unsettled) > 0 {
			e.settleGates()
		} else if e.now = min(r.due, until); e.now == until {
			break
		}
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

// turn lets an arbiter choose, and reports whether that set an alarm.
func (e *Engine) turn(a *arbiter, trace *spike.Trace) (loud bool) {
	e.catchUpNoise()
	winner := e.choose(a)
	if winner != a.winner {
		if a.winner != nil {
			e.flip(a.winner.level)
		}
		if a.winner = winner; winner != nil {
			e.flip(winner.level)
		}
	}
	if winner == nil {
		return false
	}
	a.until = e.now + a.hold
	e.nodes[winner.soma].until = a.until
	e.spike(winner.source, winner.outputBit, trace)
	return winner.loud
}

func (e *Engine) choose(a *arbiter) (winner *member) {
	heat, best := e.rota.heat, int64(math.MinInt64)
	noiseOf := func(key noise.Key, offset int64) int64 {
		return (int64(e.rota.gumbels[uint16(e.noise.Draw(key))]) + offset) * heat >> hw.HeatBits
	}
	if a.rests {
		best = noiseOf(a.restKey, a.reluctance)
	} else if m := a.winner; m != nil && m.need == 0 { // it often wins again, and few others then need a draw
		best = e.surplus[m.soma] + m.bias + noiseOf(m.key, 0) - 1
	}
	luckiest := noise.HighestGumbel * heat >> hw.HeatBits
	for i := range a.members {
		m := &a.members[i]
		if potential := e.surplus[m.soma] + m.bias; potential+luckiest > best && (m.need == 0 || e.nodes[m.soma].childrenOn >= m.need) {
			if score := potential + noiseOf(m.key, 0); score > best {
				winner, best = m, score
			}
		}
	}
	return winner
}
