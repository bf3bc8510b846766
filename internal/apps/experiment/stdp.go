package experiment

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func init() {
	register(Experiment{
		Name:   "stdp",
		Claim:  "With STDP, one neuron finds a pattern that repeats among 2,000 busy afferents, and learns to fire at its start",
		Source: `Masquelier, Guyonneau and Thorpe, "Spike timing dependent plasticity finds the start of repeating patterns in continuous spike trains" (2008)`,
		Run:    func(ctx context.Context, seed uint64) (Result, error) { return repeatSTDP(ctx, seed, 1, stdpTicks) },
		Repeat: func(ctx context.Context, seed uint64, runs int) (Result, error) {
			return repeatSTDP(ctx, seed, runs, stdpTicks)
		},
		Export: exportSTDP,
	})
}

//go:embed stdp.yaml
var stdpNetwork []byte

const (
	second                   = 1000 // ticks
	stdpTicks, exportedTicks = 450 * second, 40 * second

	// The paper's criterion, for the last third of a run. It allows no false alarm.
	leastHits, longestLatency = 0.98, 10
)

func exportSTDP(seed uint64) (network []byte, input []spike.Event) {
	for h := newHaystack(seed); h.now() < exportedTicks; {
		input = h.next(input)
	}
	return stdpNetwork, input
}

// A patternScore judges the spikes of one run.
type patternScore struct {
	Seed        uint64  `json:"seed"`
	Hits        float64 `json:"hits"`
	FalseAlarms int     `json:"false_alarms"`
	Latency     float64 `json:"mean_latency_ms"`
	Succeeds    bool    `json:"succeeds"`
	// Selective is the time of the first hit after the whole run's last false alarm, or else the run's length.
	Selective float64 `json:"selective_after_s"`
}

// scorePattern takes the ticks of the spikes, and for each section whether it had the pattern.
func scorePattern(spikes []int64, shown []bool) patternScore {
	from := len(shown) * 2 / 3
	s := patternScore{Selective: float64(len(shown)) * sectionTicks / second}
	for _, tick := range slices.Backward(spikes) {
		if !shown[tick/sectionTicks] {
			break
		}
		s.Selective = float64(tick) / second
	}
	var presentations, answers float64
	hit := map[int64]bool{}
	for _, tick := range spikes {
		switch section := tick / sectionTicks; {
		case section < int64(from):
		case shown[section]:
			hit[section], answers, s.Latency = true, answers+1, s.Latency+float64(tick%sectionTicks)
		default:
			s.FalseAlarms++
		}
	}
	for _, has := range shown[from:] {
		if has {
			presentations++
		}
	}
	s.Hits, s.Latency = float64(len(hit))/max(presentations, 1), s.Latency/max(answers, 1)
	s.Succeeds = s.Hits > leastHits && s.FalseAlarms == 0 && s.Latency < longestLatency
	return s
}

// A patternRun is what one run leaves to be scored and drawn.
type patternRun struct {
	*haystack
	spikes    []int64
	lastInput []spike.Event
	weights   []weightsAt
}

type weightsAt struct {
	tick   int64
	shares []float64 // of the largest weight
}

func runPattern(ctx context.Context, design *dendra.Design, seed uint64, ticks int64) (_ *patternRun, err error) {
	session, err := sim.Emulator{}.Start(ctx, sim.Job{Compiled: design.Compiled})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	run := &patternRun{haystack: newHaystack(seed)}
	var trace spike.Trace
	var input []spike.Event
	for nextLook := int64(0); run.now() < ticks && ctx.Err() == nil; {
		if input = run.next(input[:0]); run.now() > ticks-drawnTicks {
			run.lastInput = append(run.lastInput, input...)
		}
		if _, err := session.Run(spike.Batch{Spikes: input, Until: run.now()}, &trace); err != nil {
			return nil, err
		}
		if run.now() >= min(nextLook, ticks) { // ever more rarely, as the weights settle
			nextLook = run.now() * 11 / 10
			if err := run.readWeights(session.(sim.Learner), design.Network.Rules[0].Max); err != nil {
				return nil, err
			}
		}
	}
	for _, s := range trace.Spikes {
		run.spikes = append(run.spikes, s.Tick())
	}
	return run, context.Cause(ctx)
}

func (r *patternRun) readWeights(session sim.Learner, most int32) error {
	state, err := session.State()
	if err != nil {
		return err
	}
	at := weightsAt{tick: r.now()}
	for _, p := range state.Plastic {
		at.shares = append(at.shares, float64(p.Weight)/float64(most))
	}
	r.weights = append(r.weights, at)
	return nil
}

type stdpResult struct {
	Seconds         int64          `json:"seconds_a_run"`
	Successes       int            `json:"successes"`
	MedianSelective float64        `json:"median_selective_after_s"`
	Runs            []patternScore `json:"runs"`

	first *patternRun
}

// repeatSTDP takes one run for each seed from the given one on.
func repeatSTDP(ctx context.Context, seed uint64, runs int, ticks int64) (Result, error) {
	design, err := dendra.Read(stdpNetwork, "stdp.yaml", compiler.Optimised)
	if err != nil {
		return nil, err
	}
	result := stdpResult{Seconds: ticks / second, Runs: make([]patternScore, runs)}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range runs {
		group.Go(func() error {
			run, err := runPattern(ctx, design, seed+uint64(i), ticks)
			if err != nil {
				return err
			}
			result.Runs[i] = scorePattern(run.spikes, run.shown)
			if result.Runs[i].Seed = seed + uint64(i); i == 0 {
				result.first = run
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var times []float64
	for _, run := range result.Runs {
		if times = append(times, run.Selective); run.Succeeds {
			result.Successes++
		}
	}
	slices.Sort(times)
	result.MedianSelective = math.Round((times[(runs-1)/2]+times[runs/2])/2*second) / second
	return result, nil
}

func (r stdpResult) Print(w io.Writer) {
	fmt.Fprintln(w, "seed\thits\tfalse alarms\tmean latency\tselective after\tcriterion")
	for _, run := range r.Runs {
		verdict := map[bool]string{true: "met", false: "missed"}[run.Succeeds]
		fmt.Fprintf(w, "%d\t%.1f%%\t%d\t%.1f ms\t%.1f s\t%s\n", run.Seed, 100*run.Hits, run.FalseAlarms, run.Latency, run.Selective, verdict)
	}
	fmt.Fprintf(w, "\nThe criterion is met in %d of %d runs of %d s, and the median is selective after %.1f s.\n",
		r.Successes, len(r.Runs), r.Seconds, r.MedianSelective)
}
