// Package gibbs samples a model of discrete variables with a spiking network, and judges the samples.
// docs/inference.md describes the network and the checks.
package gibbs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/sim"
)

// What a run of default length aims for, and the most that it spends on that.
const (
	aimedScatter    = 0.0025
	aimedDivergence = 0.0003
	mostWork        = 1 << 31
)

const (
	// leastMemories is how many times as long as its memory each half of a chain must be.
	leastMemories = 20
	// mostErrors is by how many error bars a marginal may miss the exact one.
	mostErrors = 3
)

// Options say how to sample.
type Options struct {
	Backend     sim.Backend
	Seed        uint64
	Ticks       int64 // 0 runs for as long as the aimed precision takes
	CountStates bool  // counts whole states too, if there are few
	// LargestGroup is the most states that variables may have together in one group; 0 means MaxGroup.
	LargestGroup int
	// Record, if not nil, is called before each run that may be the last, and returns what takes its samples.
	Record func() func(factor.State)
}

// A Result is an answer that has passed the checks.
type Result struct {
	Circuit   *Circuit // nil if the evidence leaves nothing to sample
	Marginals []Marginal
	Joint     []float64     // each whole state's share, in the order of Model.Joint; nil if they were not counted
	Exact     *factor.Exact // that the marginals were checked against; nil if it is out of reach
	Ticks     int64
	Chains    int
	Samples   int64
	Rough     bool // a run of default length ended before it had the aimed precision
}

// An UnmixedError says why the samples are no answer.
type UnmixedError struct{ Reason, Fix string }

func (e *UnmixedError) Error() string {
	return "the chain has not mixed: " + e.Reason + "\n  fix: " + e.Fix
}

const longerOrLooser = "try more --ticks; if that does not help, the model has modes that this sampler cannot move between"

type sampler struct {
	*factor.Model
	Options
	exact  *factor.Exact
	starts []factor.State
}

// Sample builds a network that mixes, runs it, and returns what its spikes say. The error is
// factor.ErrImpossible if the model has no state, and an UnmixedError if the samples cannot be trusted.
func Sample(ctx context.Context, m *factor.Model, options Options) (*Result, error) {
	s := sampler{Model: m, Options: options}
	var err error
	if s.exact, err = m.Eliminate(); err != nil && !errors.Is(err, factor.ErrTooLarge) {
		return nil, err
	}
	return s.sample(ctx)
}

func (s *sampler) sample(ctx context.Context) (_ *Result, err error) {
	if s.starts, err = s.Scatter(chains, rand.New(rand.NewPCG(s.Seed, 0))); err != nil {
		return nil, err
	}
	pilot, settled, err := s.design(ctx)
	switch {
	case err != nil:
		return nil, err
	case settled != nil:
		return s.certain(settled), nil
	case s.Ticks == 0:
		return s.runToPrecision(ctx, pilot)
	case s.Ticks < pilot.Ticks:
		return s.runBriefly(ctx, pilot)
	}
	r, err := s.run(ctx, pilot.Circuit, spreadOver(s.Ticks, pilot.Circuit), nil, true)
	if err != nil {
		return nil, err
	}
	return r.answer()
}

// certain is the result when there is just one state.
func (s *sampler) certain(state factor.State) *Result {
	t := newTally(s.Model, 1, s.CountStates)
	t.add(0, state)
	r := &Result{Exact: s.exact}
	r.Joint, _ = t.distribution()
	for v, variable := range s.Variables {
		m := Marginal{P: make([]float64, len(variable.Values)), Error: make([]float64, len(variable.Values)), Memory: 1}
		if m.P[state[v]] = 1; s.Evidence[v] == factor.Unknown {
			m.Error = slices.Repeat([]float64{float64(len(s.Variables)*len(m.P)) * math.Exp(-decisive)}, len(m.P))
		}
		r.Marginals = append(r.Marginals, m)
	}
	return r
}

func (s *sampler) runToPrecision(ctx context.Context, pilot *run) (*Result, error) {
	const margin, mostGrowth = 1.25, 8
	c, r := pilot.Circuit, pilot
	most := max(mostWork/c.work(), pilotSweeps) * c.Period
	for {
		ticks := r.Ticks * mostGrowth
		if r.fault == nil {
			ticks = int64(float64(r.Ticks) * max(1, r.shortfall) * margin)
		}
		var err error
		if r, err = s.run(ctx, c, spreadOver(min(ticks, most), c), nil, true); err != nil {
			return nil, err
		}
		if r.fault == nil && r.shortfall <= margin || ticks >= most {
			r.Rough = r.shortfall > margin
			return r.answer()
		}
	}
}

// runBriefly runs a single chain, which is too short to judge itself and relies on what the pilot has measured.
func (s *sampler) runBriefly(ctx context.Context, pilot *run) (*Result, error) {
	const leastBurnIn = 5 // memories
	if pilot.fault != nil {
		return nil, pilot.fault
	}
	c, memory := pilot.Circuit, int64(math.Ceil(pilot.Memory()))
	p := plan{ticks: s.Ticks, chains: 1, length: s.Ticks / c.Period, burnIn: clampedSweeps + leastBurnIn*memory}
	if least := (p.burnIn + leastMemories*memory) * c.Period; s.Ticks < least {
		return nil, &UnmixedError{fmt.Sprintf("%d ticks are too few for it to forget its start", s.Ticks), fmt.Sprintf("give --ticks at least %d", least)}
	}
	r, err := s.run(ctx, c, p, pilot.Marginals, true)
	if err != nil {
		return nil, err
	}
	return r.answer()
}

// clampedSweeps is how many sweeps it takes to put a chain at its start.
const clampedSweeps = 2

// A plan cuts a run into chains, one after another. Lengths are in sweeps.
type plan struct {
	ticks          int64
	chains         int
	length, burnIn int64 // of each chain, and of its first part that is left out
}

func spreadOver(ticks int64, c *Circuit) plan {
	length := ticks / c.Period / chains
	return plan{ticks: ticks, chains: chains, length: length, burnIn: clampedSweeps + length/10}
}

// A run is a result that may not have passed the checks.
type run struct {
	Result
	fault     *UnmixedError
	shortfall float64 // how many times as many samples the aimed precision takes
}

func (r *run) answer() (*Result, error) {
	if r.fault != nil {
		return nil, r.fault
	}
	return &r.Result, nil
}

// Memory returns how many sweeps make one independent sample of the slowest variable.
func (r *Result) Memory() (sweeps float64) {
	for _, m := range r.Marginals {
		sweeps = max(sweeps, m.Memory)
	}
	return sweeps
}

// run runs a plan and judges it. A run that is not to be the answer is on the emulator, and has other noise.
func (s *sampler) run(ctx context.Context, c *Circuit, p plan, longer []Marginal, answers bool) (*run, error) {
	trial := Trial{Backend: sim.Emulator{}, Seed: ^s.Seed, Ticks: p.ticks}
	var record func(factor.State)
	if answers {
		if trial.Backend, trial.Seed = s.Backend, s.Seed; s.Record != nil {
			record = s.Record()
		}
	}
	for chain := range p.chains {
		start := slices.Clone(s.starts[len(s.starts)-1-chain])
		for _, g := range c.groups() {
			if !g.forward && len(g.tables) > 0 {
				g.admit(start)
			}
		}
		trial.Clamps = append(trial.Clamps, Clamp{int64(chain)*p.length + clampedSweeps - 1, start})
	}
	bar := progress.Start("sampling", p.ticks)
	defer bar.Close()
	t, kept := newTally(s.Model, p.chains, s.CountStates), p.length-p.burnIn
	chain, at := 0, -p.burnIn
	err := c.Run(ctx, trial, func(sweep int64, state factor.State) {
		if at >= 0 && chain < p.chains {
			half := 2 * chain
			if at >= kept/2 {
				half++
			}
			if t.add(half, state); record != nil {
				record(state)
			}
		}
		if at++; at == kept {
			chain, at = chain+1, -p.burnIn
		}
		if sweep%1024 == 0 {
			bar.Set(sweep * c.Period)
		}
	})
	if err != nil {
		return nil, err
	}
	r := &run{Result: Result{Circuit: c, Marginals: t.marginals(longer, c.unreached()), Exact: s.exact, Ticks: p.ticks, Chains: p.chains, Samples: t.total()}}
	var divergence float64
	r.Joint, divergence = t.distribution()
	r.shortfall = divergence / aimedDivergence
	for _, m := range r.Marginals {
		for value := range m.P {
			r.shortfall = max(r.shortfall, math.Pow(m.scatter(value, float64(r.Samples))/aimedScatter, 2))
		}
	}
	r.fault = s.judge(&r.Result)
	return r, nil
}

// judge returns why a result cannot be trusted, if there is a reason.
func (s *sampler) judge(r *Result) *UnmixedError {
	var stuck, wrong []string
	for v, m := range r.Marginals {
		if r.Chains > 1 && m.Memory*leastMemories > float64(r.Samples)/float64(2*r.Chains) {
			stuck = append(stuck, s.Variables[v].Name)
		}
		if s.misses(v, m) {
			wrong = append(wrong, s.Variables[v].Name)
		}
	}
	switch {
	case stuck != nil:
		return &UnmixedError{fmt.Sprintf("in %d ticks, runs from different starts disagree about %s", r.Ticks, factor.Listed(stuck)), longerOrLooser}
	case wrong != nil:
		return &UnmixedError{fmt.Sprintf("in %d ticks it missed likely states of %s", r.Ticks, factor.Listed(wrong)), longerOrLooser}
	}
	return nil
}

// misses reports whether a marginal is known to be further from the truth than chance explains.
func (s *sampler) misses(v int, m Marginal) bool {
	for value, p := range m.P {
		if s.exact != nil && math.Abs(p-s.exact.Marginals[v][value]) > mostErrors*m.Error[value] {
			return true
		}
	}
	return false
}
