package event

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/forecast"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
)

// An arbiter compares marks. A mark is a score above a rank, which breaks ties and tells whose it is.
const (
	rankBits = 25 // enough for any group
	rankMask = 1<<rankBits - 1
	nobody   = -1<<60 | rankMask // below every mark, and of choice 0
)

func choiceOf(mark int64) int { return rankMask - int(mark&rankMask) }

// A sprinter is a choice whose noise is forecast. That is the quicker way, if most of the forecast gets used.
type sprinter struct {
	drive *int64
	noise *forecast.Row
	start int64 // its mark without those two
}

// A runner is a choice that draws for itself, and only if it could win.
type runner struct {
	drive           *int64
	start           int64
	ordinal, offset int32
	soma, need      int32
}

var noDrive int64

func (e *Engine) runnersOf(a *hw.Arbiter) (runners []runner) {
	if a.Rests {
		runners = append(runners, runner{drive: &noDrive, start: rankMask, ordinal: a.Ordinal + a.Size(), offset: a.Reluctance})
	}
	for i, n := range e.design.Members(a) {
		runners = append(runners, runner{
			drive: &e.surplus[n.Soma], start: int64(a.Biases[i])<<rankBits + rankMask - int64(1+i),
			ordinal: a.Ordinal + int32(i), soma: int32(n.Soma), need: e.design.Nodes[n.Soma].Need,
		})
	}
	return runners
}

// forecastWherePossible gives sprinters to the arbiters whose members are always enabled, if a forecast pays.
func (r *rota) forecastWherePossible() {
	const worth, mostRows = 8, 1024 // forecast draws for the price of a single one; rows that a cache can hold
	var drawsPerTick float64
	var able []*arbiter
	rows := map[[2]int32]bool{}
	for i := range r.arbiters {
		a := &r.arbiters[i]
		if !slices.ContainsFunc(a.runners, func(r runner) bool { return r.need > 0 }) {
			able, drawsPerTick = append(able, a), drawsPerTick+float64(len(a.runners))/float64(a.hold)
			for _, r := range a.runners {
				rows[[2]int32{r.ordinal, r.offset}] = true
			}
		}
	}
	if len(rows) > mostRows || float64(len(rows)) > worth*drawsPerTick {
		return
	}
	for _, a := range able {
		for _, own := range a.runners {
			a.sprinters = append(a.sprinters, sprinter{drive: own.drive, noise: r.forecast.Row(own.ordinal, own.offset), start: own.start})
		}
		r.forecasts = true
	}
}

// sprint returns the choice with the highest score in a tick of the forecast. Inlined, its max would become a branch
// that no processor can foresee.
//
//go:noinline
func sprint(sprinters []sprinter, tick uint8) int {
	best := int64(nobody)
	for i := range sprinters {
		s := &sprinters[i]
		best = max(best, (*s.drive+int64(s.noise[tick]))<<rankBits+s.start)
	}
	return choiceOf(best)
}

// race is sprint for runners. The last winner goes first: it often wins again, and few others then need a draw.
func (e *Engine) race(a *arbiter) int {
	e.catchUpNoise()
	best := int64(nobody)
	run := func(r *runner) {
		mark := func(gumbel int32) int64 {
			return (*r.drive+int64((gumbel+r.offset)*e.rota.heat>>hw.HeatBits))<<rankBits + r.start
		}
		if mark(noise.HighestGumbel) > best && (r.need == 0 || e.nodes[r.soma].childrenOn >= r.need) {
			best = max(best, mark(noise.Gumbel(e.noise.Draw(noise.KeyOf(r.ordinal)))))
		}
	}
	run(&a.runners[max(0, a.chosen+len(a.runners)-len(a.choices))])
	for i := range a.runners {
		run(&a.runners[i])
	}
	return choiceOf(best)
}
