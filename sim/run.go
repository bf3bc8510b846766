package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// Stats describes a run.
type Stats struct {
	Backend      string  `json:"backend"`
	Ticks        int64   `json:"ticks"`
	Cycles       int64   `json:"cycles"`
	Spikes       int64   `json:"spikes"`
	Saturations  int64   `json:"saturations,omitempty"` // ticks in which a LIF soma cut its state, summed over the somas
	BuildSeconds float64 `json:"build_seconds"`
	SimSeconds   float64 `json:"sim_seconds"` // from input events in memory to output events in memory

	// SaturatedTicks stands in for Saturations on hardware that counts only the ticks in which any soma saturated.
	SaturatedTicks int64 `json:"saturated_ticks,omitempty"`
}

// ErrNoState says that a job asks for more than spikes, of hardware that shows only those.
var ErrNoState = errors.New("this hardware shows no plateaus or potentials")

// Run runs a job on a back end. It hands the results to emit piece by piece, in order, each with the tick that
// it reaches up to, so that memory does not grow with the length of the run. Emit must not keep the trace.
func Run(ctx context.Context, job Job, backend Backend, emit func(until int64, trace *spike.Trace) error) (Stats, error) {
	return run(ctx, job, backend, emit, nil)
}

func run(ctx context.Context, job Job, backend Backend, emit func(int64, *spike.Trace) error, last **model.State) (_ Stats, err error) {
	r, err := start(ctx, job, backend)
	if err != nil {
		return Stats{}, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	if job.Plateaus && job.segments() > 0 && !r.showsPlateaus() || job.SampleEvery > 0 && len(job.Network.Membranes) > 0 && !r.showsMembranes() {
		return r.stats, fmt.Errorf("%s: %w", backend.Name(), ErrNoState)
	}
	learner, err := r.learner()
	if last != nil && err != nil {
		return r.stats, err
	}
	for until, span := int64(0), job.span(); until < job.Ticks; {
		until = min(r.silenceAfter(until)+span, job.Ticks)
		if err := r.advance(ctx, until); err != nil {
			return r.stats, err
		}
		if err := emit(until, &r.trace); err != nil {
			return r.stats, err
		}
	}
	if counter, ok := r.Session.(interface{ SaturatedTicks() (int64, error) }); ok && job.Saturations && !r.showsMembranes() {
		if r.stats.SaturatedTicks, err = counter.SaturatedTicks(); err != nil {
			return r.stats, err
		}
	}
	if last == nil {
		return r.stats, nil
	}
	*last, err = learner.State()
	return r.stats, err
}

// span returns the length of a stretch whose events fit in memory even if every line is busy.
func (job Job) span() int64 {
	const mostEvents, shortest, longest = 1 << 22, 1 << 10, 1 << 18
	span := mostEvents / int64(len(job.Network.Inputs)+len(job.Network.Nodes))
	if len(job.Network.Membranes) == 0 || span > shortest { // the bit-sliced engine wants whole blocks
		span = max(span/shortest*shortest, shortest)
	}
	return min(max(span, 1), longest)
}

// stretches cuts a run into spans, and yields their ends.
func (job Job) stretches(ticks int64) iter.Seq[int64] {
	span := job.span()
	return func(yield func(int64) bool) {
		for from := int64(0); from < ticks; from += span {
			if !yield(min(from+span, ticks)) {
				return
			}
		}
	}
}

// A runner plays a job's input into a session.
type runner struct {
	Session
	input *spike.Player
	trace spike.Trace // of the last stretch
	stats Stats

	now      int64 // how many steps the session has taken
	learning bool
	switches []int64 // those yet to come
}

func start(ctx context.Context, job Job, backend Backend) (*runner, error) {
	if err := cmp.Or(backend.Available(), job.checkLearning()); err != nil {
		return nil, err
	}
	began := time.Now()
	session, err := backend.Start(ctx, job)
	if err != nil {
		return nil, err
	}
	stats := Stats{Backend: backend.Name(), BuildSeconds: time.Since(began).Seconds()}
	r := &runner{Session: session, input: job.Input.Play(), stats: stats}
	if err := r.begin(job); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *runner) showsPlateaus() bool {
	s, mayLackThem := r.Session.(interface{ ShowsPlateaus() bool })
	return !mayLackThem || s.ShowsPlateaus()
}

func (r *runner) showsMembranes() bool {
	s, mayLackThem := r.Session.(interface{ ShowsMembranes() bool })
	return !mayLackThem || s.ShowsMembranes()
}

// silenceAfter returns a tick from now on, before which nothing can happen.
func (r *runner) silenceAfter(now int64) int64 {
	if s, knows := r.Session.(interface{ QuietUntil() int64 }); knows {
		return max(now, min(s.QuietUntil(), r.input.QuietUntil()))
	}
	return now
}

// advance gets the results up to a tick.
func (r *runner) advance(ctx context.Context, until int64) error {
	r.trace.Clear()
	batch, err := r.input.Next(until + r.Latency())
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return err
	}
	effort, err := r.play(batch)
	r.stats.Ticks = until
	r.stats.Cycles += effort.Cycles
	r.stats.Spikes += int64(len(r.trace.Spikes))
	r.stats.Saturations += int64(len(r.trace.Saturations))
	r.stats.SimSeconds += effort.Time.Seconds()
	return err
}
