package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Learner is a session whose learning can be switched, and whose whole state can be read and set. Its latency is 0.
type Learner interface {
	// SetLearning holds from the next tick on. Learning is on after a reset.
	SetLearning(on bool) error
	State() (*model.State, error)
	// Restore follows a reset, and leaves the session at its own tick 0. The state belongs to its network.
	Restore(*model.State) error
}

// ErrNoLearner says that a job needs a Learner.
var ErrNoLearner = errors.New("a fabric cannot save or resume its state: choose the core as the target, with --target core")

// RunAndSave is Run, and returns the state after the last tick.
func RunAndSave(ctx context.Context, job Job, backend Backend, emit func(until int64, trace *spike.Trace) error) (Stats, *model.State, error) {
	var last *model.State
	stats, err := run(ctx, job, backend, emit, &last)
	return stats, last, err
}

func (r *runner) learner() (Learner, error) {
	if l, ok := r.Session.(Learner); ok {
		return l, nil
	}
	return nil, fmt.Errorf("%s: %w", r.stats.Backend, ErrNoLearner)
}

// begin takes a session that was just reset to where the job starts.
func (r *runner) begin(job Job) error {
	r.now, r.learning, r.switches = 0, true, nil
	if job.Network.Learns() {
		r.switches = job.Switches
	}
	if job.From == nil && len(r.switches) == 0 {
		return nil
	}
	l, err := r.learner()
	if err != nil || job.From == nil {
		return err
	}
	return l.Restore(job.From)
}

// play runs a batch, in pieces if learning is switched within it.
func (r *runner) play(batch spike.Batch) (total Effort, err error) {
	for {
		piece := batch
		switches := len(r.switches) > 0 && r.switches[0] < batch.Until
		if switches {
			piece = spike.Batch{Until: r.switches[0]}
			piece.Spikes, batch.Spikes = spike.Split(batch.Spikes, piece.Until)
		}
		if piece.Until > r.now || !switches {
			effort, err := r.Run(piece, &r.trace)
			total, r.now = Effort{total.Cycles + effort.Cycles, total.Time + effort.Time}, piece.Until
			if err != nil || !switches {
				return total, err
			}
		}
		r.learning, r.switches = !r.learning, r.switches[1:]
		if err := r.Session.(Learner).SetLearning(r.learning); err != nil {
			return total, err
		}
	}
}

func (job Job) checkLearning() error {
	if !slices.IsSorted(job.Switches) || len(job.Switches) > 0 && job.Switches[0] < 0 {
		return errors.New("the ticks at which learning is switched must ascend from 0")
	}
	if job.From != nil {
		return job.From.Check(job.Network)
	}
	return nil
}

// endsWithState reports whether a comparison of the job takes in its last state.
func (job Job) endsWithState() bool { return job.Network.Learns() || job.From != nil }

// compareStates compares what the back ends have learned, and all else that they hold, after a whole pass.
func (v *verification) compareStates() error {
	f := v.job.Network
	if !v.job.endsWithState() {
		return nil
	}
	var expected *model.State
	for _, r := range v.runners {
		l, err := r.learner()
		if err != nil {
			return err
		}
		actual, err := l.State()
		if err != nil {
			return err
		}
		if expected == nil {
			expected = actual
		} else if d := f.Discrepancy(expected, actual); d != nil {
			return &Difference{
				Tick: max(v.Ticks-1, 0), Kind: d.Kind, Name: d.Name,
				Expected: Reading{v.runners[0].stats.Backend, d.Values[0]}, Actual: Reading{r.stats.Backend, d.Values[1]},
			}
		}
	}
	first := v.job.From
	if first == nil {
		first = f.NewState(v.job.Seed)
	}
	v.Learned = int64(expected.ChangedSince(first))
	return nil
}
