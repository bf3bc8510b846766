// Package readout learns to tell a trial's label from a network's state, and adds neurons that do so to the network.
// docs/readout.md has the method.
package readout

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/dendra-hw/dendra/internal/apps/readout/ridge"
	"github.com/dendra-hw/dendra/internal/apps/trials"
	"github.com/dendra-hw/dendra/model"
)

// Options say what to read, and how.
type Options struct {
	State   State         // empty for the first kind that the neurons have, or spikes if hardware cannot rebuild that
	From    model.Sources // nil for all neurons
	Tau     int           // of the spike filter, in ticks
	At      int           // how many ticks of a trial pass before its state is read; 0 to choose
	Strobe  string        // in place of At, the input at whose spike the state is read
	Quiet   []string      // the labels that call for silence
	HeldOut float64       // the share of each class that is not learnt from
	Penalty float64       // 0 to choose
	Bits    int           // of a weight with its sign; 0 to choose
	Seed    uint64        // of the noise
}

// A Report says how well the readout of the true state does in floating point.
type Report struct {
	State     State   `json:"state"`
	Features  int     `json:"features"`
	Dimension float64 `json:"effective_dimension"`
	At        int64   `json:"at_ticks,omitempty"` // 0 with a strobe
	Classes   int     `json:"classes"`
	Training  int     `json:"training_trials"`
	Testing   int     `json:"held_out_trials"`
	Penalty   float64 `json:"penalty"`

	OnTraining ridge.Result `json:"training"`
	HeldOut    ridge.Result `json:"held_out"`
}

// A Readout has been trained.
type Readout struct {
	Report
	Notes []string // on choices that the user may not expect

	options Options
	network builder
	library *trials.Library
	classes classes
	probe   *probe
	moments []int64 // by trial: the tick after which its state is read
	samples samples
	fitted  *ridge.Model
}

// Train learns a readout. It takes the network over, and changes it.
func Train(ctx context.Context, network *model.Network, library *trials.Library, o Options) (_ *Readout, err error) {
	r := &Readout{options: o, network: newBuilder(network), library: library}
	if r.classes, err = classesOf(library.Manifest, o.Quiet, o.HeldOut); err != nil {
		return nil, fmt.Errorf("%s: %w", library.File, err)
	}
	if network.Encoding != nil {
		r.Notes = append(r.Notes, "the readout's classes replace the network's encoding")
	}
	ownNeurons, advice := len(network.Neurons), "check that the input reaches the neurons, or read at another time"
	if err := r.read(ctx); err != nil {
		return nil, err
	}
	if gap := distance(r.samples.seen, r.samples.state); o.State == "" && gap > exact {
		advice = fmt.Sprintf("hardware can rebuild these %s only roughly; --state %[1]s reads them all the same", r.State)
		r.Notes = append(r.Notes, "reading filtered spikes, since "+advice)
		network.Neurons = network.Neurons[:ownNeurons] // without the twins
		r.network, r.options.State = newBuilder(network), Spikes
		if err := r.read(ctx); err != nil {
			return nil, err
		}
	}
	training, heldOut := r.classes.training, r.classes.heldOut
	examples, err := ridge.New(rows(r.samples.state, training))
	if err != nil {
		return nil, fmt.Errorf("cannot learn from the %s: %w (%s)", r.State, err, advice)
	}
	r.fitted = examples.Fit(r.classes.of(training), r.Classes, o.Penalty)
	r.Dimension, r.Penalty = examples.Dimension(), r.fitted.Penalty
	r.OnTraining = r.fitted.Test(rows(r.samples.state, training), r.classes.of(training))
	r.HeldOut = r.fitted.Test(rows(r.samples.state, heldOut), r.classes.of(heldOut))
	return r, nil
}

// exact is the largest error of a rebuilt state that is put down to rounding.
const exact = 1e-3

// read samples the state that the options name.
func (r *Readout) read(ctx context.Context) (err error) {
	if r.probe, err = newProbe(r.network, r.options); err != nil {
		return err
	}
	r.Report = Report{
		State: r.probe.state, Features: len(r.probe.features), Classes: len(r.classes.names),
		Training: len(r.classes.training), Testing: len(r.classes.heldOut),
	}
	if err := r.checkSize(); err != nil {
		return err
	}
	if err := r.findMoments(); err != nil {
		return err
	}
	return r.sample(ctx)
}

func (r *Readout) checkSize() error {
	const mostSamples = 1 << 28
	if min(r.Features, r.Training) > ridge.MaxOrder {
		return fmt.Errorf("there are %d %s and %d trials to learn from, and one of the two must be at most %d: read fewer neurons with --from",
			r.Features, r.State, r.Training, ridge.MaxOrder)
	}
	if n := len(r.library.Trials) * (2*r.Features + len(r.probe.taps) + r.Classes); n > mostSamples {
		return fmt.Errorf("the trials would give %d values, and the most is %d: read fewer neurons with --from, or use fewer trials", n, mostSamples)
	}
	return nil
}

// rows returns a copy of some rows.
func rows(x *mat.Dense, which []int) *mat.Dense {
	part := mat.NewDense(len(which), x.RawMatrix().Cols, nil)
	for i, row := range which {
		part.SetRow(i, x.RawRowView(row))
	}
	return part
}
