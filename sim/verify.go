package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Verdict is the outcome of a comparison.
type Verdict string

// The verdicts.
const (
	Agree  Verdict = "pass"
	Differ Verdict = "fail"
	Silent Verdict = "silent" // nothing fired, so the agreement shows nothing
)

// A Report says what Verify compared and found.
type Report struct {
	Verdict     Verdict     `json:"verdict"`
	Ticks       int64       `json:"ticks"`
	Spikes      int64       `json:"spikes"`
	Plateaus    int64       `json:"plateaus"`
	Potentials  int64       `json:"potentials,omitempty"` // those that were not 0
	Saturations int64       `json:"saturations,omitempty"`
	Learned     int64       `json:"learned,omitempty"`         // synapses that ended otherwise than they began
	Resets      int         `json:"resets"`                    // in mid-run
	Clocked     bool        `json:"clock_for_clock,omitempty"` // simulated cores also gave each report in the same clock
	Backends    []Stats     `json:"backends"`
	Difference  *Difference `json:"difference,omitempty"`

	scene *verification // as it was at the difference
}

// Verify runs a job on several back ends at once, and compares every spike, plateau and saturation with the
// first's, and the potentials after every tick, or as often as the job says. Of a network that learns it also
// compares the whole state at the end, and simulated cores with each other clock for clock.
//
// It starts the run and cuts it off with a reset twice, with step_i high and low, and then runs it whole. In
// that last pass the Verilog also gets stalls, with every input high.
func Verify(ctx context.Context, job Job, backends ...Backend) (*Report, error) {
	return VerifyWithProgress(ctx, job, func(int64) {}, backends...)
}

// VerifyWithProgress is Verify, and tells reached how many ticks of the current pass have agreed.
func VerifyWithProgress(ctx context.Context, job Job, reached func(ticks int64), backends ...Backend) (_ *Report, err error) {
	if len(backends) < 2 {
		return nil, errors.New("a comparison needs at least two back ends")
	}
	job.Plateaus, job.SampleEvery = true, max(1, job.SampleEvery)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	v := verification{job: job, reached: reached, runners: make([]*runner, len(backends))}
	defer func() { err = cmp.Or(err, v.close()) }()
	err = v.start(ctx, cancel, backends)
	if err == nil {
		err = v.passes(ctx)
	}
	if difference, found := errors.AsType[*Difference](err); found {
		v.Verdict, v.Difference, difference.Resets, v.scene = Differ, difference, v.Resets, &v
	} else if err != nil {
		return nil, err
	} else if v.Verdict = Agree; v.Spikes+v.Plateaus == 0 && (v.Potentials == 0 || !onlyIntegrates(job.Network)) {
		v.Verdict = Silent
	}
	for _, r := range v.runners {
		if r != nil {
			v.Backends = append(v.Backends, r.stats)
		}
	}
	return &v.Report, nil
}

// onlyIntegrates reports whether a network is not meant to show any spike, so that potentials are all it has.
func onlyIntegrates(f *model.Flat) bool {
	return !slices.ContainsFunc(f.Outputs, func(neuron int32) bool {
		m := f.MembraneOf(f.Neurons[neuron].Soma)
		return m == nil || m.Threshold != model.Never
	})
}

type verification struct {
	Report
	job     Job
	reached func(ticks int64)
	runners []*runner
	on      []bool // by segment, on the first back end
}

func (v *verification) start(ctx context.Context, cancel func(), backends []Backend) error {
	for _, b := range backends {
		if err := b.Available(); err != nil {
			return err
		}
	}
	builds, failed := errgroup.WithContext(ctx)
	for i, b := range backends {
		builds.Go(func() (err error) {
			v.runners[i], err = start(ctx, v.job, b)
			return err
		})
	}
	context.AfterFunc(failed, func() { // one failed build ends the others
		if !errors.Is(context.Cause(failed), context.Canceled) {
			cancel()
		}
	})
	return builds.Wait()
}

func (v *verification) close() (err error) {
	for _, r := range v.runners {
		if r != nil {
			err = errors.Join(err, r.Close())
		}
	}
	return err
}

// resetLevels is step_i during each reset in mid-run.
var resetLevels = [...]bool{true, false}

func (v *verification) passes(ctx context.Context) error {
	early, err := v.job.Input.Play().Next(min(v.job.Ticks, longestCutRun))
	if err != nil {
		return err
	}
	for _, s := range v.alikeCores() {
		s.timeline = new(timeline)
	}
	for _, stepping := range resetLevels {
		if err := v.pass(ctx, busyTick(early.Spikes, v.job.Ticks, v.Resets)); err != nil {
			return err
		}
		v.Resets++
		v.Ticks, v.on = 0, nil
		for _, r := range v.runners {
			r.trace.Clear()
			if err := r.Reset(stepping); err != nil {
				return err
			}
			if err := r.begin(v.job); err != nil {
				return err
			}
		}
	}
	for _, r := range v.runners {
		if h, canStall := r.Session.(interface{ stall() }); canStall {
			h.stall()
		}
	}
	if err := v.pass(ctx, v.job.Ticks); err != nil {
		return err
	}
	return v.compareStates()
}

const longestCutRun = 1 << 12

// busyTick chooses where a reset cuts a run off: early, but with spikes in the delays and pulses.
func busyTick(input []spike.Event, ticks int64, resets int) int64 {
	ticks = min(ticks, longestCutRun)
	if input, _ = spike.Split(input, ticks); len(input) == 0 {
		return ticks
	}
	return min(ticks, input[len(input)/(2+resets)].Tick()+int64(1+resets))
}

// pass compares the back ends from a reset up to a tick.
func (v *verification) pass(ctx context.Context, ticks int64) error {
	v.on, v.Report = make([]bool, v.job.segments()), Report{Resets: v.Resets}
	for _, r := range v.runners {
		r.input, r.stats.Spikes, r.stats.Saturations = v.job.Input.Play(), 0, 0
	}
	for until, span := int64(0), v.job.span(); until < ticks; {
		silence := ticks
		for _, r := range v.runners {
			silence = min(silence, r.silenceAfter(until))
		}
		until = min(silence+span, ticks)
		var group errgroup.Group
		for _, r := range v.runners {
			group.Go(func() error { return r.advance(ctx, until) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if difference := v.firstDifference(); difference != nil {
			return difference
		}
		if difference := v.compareClocks(); difference != nil {
			return difference
		}
		expected := &v.runners[0].trace
		v.Ticks = until
		v.reached(until)
		v.Spikes += int64(len(expected.Spikes))
		if plateaus := toggle(v.on, expected.Edges); slices.ContainsFunc(v.runners[1:], (*runner).showsPlateaus) {
			v.Plateaus += plateaus
		}
		if slices.ContainsFunc(v.runners[1:], (*runner).showsMembranes) {
			v.Saturations += int64(len(expected.Saturations))
			for _, potential := range expected.Potentials {
				v.Potentials += int64(min(1, max(potential, -potential)))
			}
		}
	}
	return nil
}

// toggle applies edges to the segments' states, and returns how many plateaus began.
func toggle(on []bool, edges []spike.Event) (plateaus int64) {
	for _, e := range edges {
		if on[e.Line()] = !on[e.Line()]; on[e.Line()] {
			plateaus++
		}
	}
	return plateaus
}
