package tsp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// ErrNoTour says that a run ended before the network had visited a tour.
var ErrNoTour = errors.New("the network visited no tour")

// A Run says where and how a network runs.
type Run struct {
	Backend sim.Backend
	Ticks   int64
	Seed    uint64
}

// A Record is a tour that was shorter than all before it.
type Record struct {
	Tick   int64   `json:"tick"`
	Length float64 `json:"length"`
}

// A Solution is the shortest tour that a network visited.
type Solution struct {
	Plan
	Run
	Tour    []int    // from the file's first city
	Records []Record // in order; the last is the tour's
	Strict  bool     // a first network, with the usual plan, visited no tour
}

// Best returns the tour's length and when the network first visited it.
func (s *Solution) Best() Record { return s.Records[len(s.Records)-1] }

// Solve builds a network for an instance and runs it.
func Solve(ctx context.Context, in *Instance, run Run) (*Solution, error) {
	usual := in.Plan(run.Ticks)
	solution, err := usual.solve(ctx, run)
	if !errors.Is(err, ErrNoTour) || in.bestDetour(usual.Far) < usual.Resting {
		return solution, err
	}
	if solution, err = in.strictPlan(run.Ticks).solve(ctx, run); err == nil {
		solution.Strict = true
	}
	return solution, err
}

func (p Plan) solve(ctx context.Context, run Run) (*Solution, error) {
	design, err := dendra.Compile(p.Network())
	if err != nil {
		return nil, err
	}
	bar := progress.Start("annealing", run.Ticks)
	defer bar.Close()
	s, cities := &Solution{Plan: p, Run: run}, len(p.instance.Cities)
	walk := NewWalk(cities, p.Steps)
	err = run.Watch(ctx, design, func(until int64, spikes []spike.Event) bool {
		for _, e := range spikes {
			if walk.Move(int(e.Line())/cities, int(e.Line())%cities) {
				s.consider(e.Tick(), walk)
			}
		}
		bar.Set(until)
		return true
	})
	if err == nil && s.Tour == nil {
		err = fmt.Errorf("%w in %d ticks", ErrNoTour, run.Ticks)
	}
	return s, err
}

func (s *Solution) consider(tick int64, walk *Walk) {
	const rounding = 1e-14 // the same tour may sum differently from another start
	if s.Tour != nil && s.instance.Length(walk.Steps()) >= s.Best().Length*(1-rounding) {
		return
	}
	s.Tour = slices.Clip(walk.Tour())
	s.Records = append(s.Records, Record{tick, s.instance.Length(s.Tour)})
}

// Watch runs a network without input, and shows its spikes stretch by stretch for as long as see returns true.
func (r Run) Watch(ctx context.Context, design *dendra.Design, see func(until int64, spikes []spike.Event) bool) error {
	seenEnough := errors.New("seen enough")
	job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(nil), Ticks: r.Ticks, Seed: r.Seed}
	_, err := sim.Run(ctx, job, r.Backend, func(until int64, trace *spike.Trace) error {
		if see(until, trace.Spikes) {
			return nil
		}
		return seenEnough
	})
	if errors.Is(err, seenEnough) {
		return nil
	}
	return err
}
