package boltzmann

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/sim"
)

// Steps is how many steps of learning a machine gets by default.
const Steps = 500

const (
	batchRows  = 128
	heldSweeps = 2 // the first sets the visible units, and in the second the hidden ones surely see them
	freeSweeps = 8
	firstRate  = 0.1
	decay      = 1e-4 // of the weights, which keeps them finite where the data never show some state
)

// Start returns the machine to learn from: a unit for each column, then hidden ones with small random weights.
func (d *Data) Start(hidden int, seed uint64) *Machine {
	const spread = 0.5
	names := slices.Clone(d.Names)
	for i := 0; len(names) < len(d.Names)+hidden; i++ {
		if name := fmt.Sprint("hidden", i); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	m, random := New(names), rand.New(rand.NewPCG(seed, 1))
	copy(m.Biases, d.Independent().Biases)
	for i := len(d.Names); i < len(names); i++ {
		for j := range d.Names {
			m.shift(i, j, spread*random.NormFloat64(), 0.5, 0.5)
		}
	}
	return m
}

// shift adds to the weight of (z[i] - meanI) × (z[j] - meanJ).
func (m *Machine) shift(i, j int, by, meanI, meanJ float64) {
	m.Weights[i][j] += by
	m.Weights[j][i] += by
	m.Biases[i] -= by * meanJ
	m.Biases[j] -= by * meanI
}

// Check returns why the data cannot train a machine, if there is a reason.
func (d *Data) Check(m *Machine) error {
	visible := len(d.Names)
	if len(m.Names) < visible || len(m.Names) > MaxLearnedUnits {
		return fmt.Errorf("the machine has %d units, and to learn %d columns it needs from %d to %d", len(m.Names), visible, visible, MaxLearnedUnits)
	}
	for i, name := range m.Names {
		if at := slices.Index(d.Names, name); at >= 0 && at != i {
			return fmt.Errorf("%s is unit %d of the machine and column %d of the data: give them the same order", name, i+1, at+1)
		}
		if i >= visible && slices.ContainsFunc(m.Weights[i][visible:], func(w float64) bool { return w != 0 }) {
			return fmt.Errorf("%s has no column, so it is hidden, and hidden units can have no weights among them", name)
		}
	}
	return nil
}

// A learner holds the state of learning. Its matrices are lower triangles, with what concerns the biases on the diagonal.
type learner struct {
	*Machine
	data       *Data
	random     *rand.Rand
	means      []float64 // about which the units are centred, so that weights and biases learn independently
	gradient   [][]float64
	mean, size [][]float64 // of recent gradients, and of their squares
}

// Learn fits a machine to data by contrastive divergence, on the emulator. The units beyond the data's are hidden.
func (d *Data) Learn(ctx context.Context, m *Machine, steps int, seed uint64) error {
	if err := d.Check(m); err != nil {
		return err
	}
	l := learner{
		Machine: m, data: d, random: rand.New(rand.NewPCG(seed, 2)),
		means:    append(d.means(), slices.Repeat([]float64{0.5}, len(m.Names)-len(d.Names))...),
		gradient: New(m.Names).Weights, mean: New(m.Names).Weights, size: New(m.Names).Weights,
	}
	bar := progress.Start("learning", int64(steps))
	defer bar.Close()
	for step := range steps {
		if err := l.contrast(ctx); err != nil {
			return err
		}
		l.ascend(step, firstRate*min(1, 2*float64(steps-step)/float64(steps)))
		bar.Add(1)
	}
	for _, row := range append(m.Weights, m.Biases) {
		for i := range row {
			row[i] = math.Round(row[i]*noise.Nat) / noise.Nat // as the network has it
		}
	}
	return nil
}

// contrast holds the network at rows spread evenly over the data and lets it go from each. The gradient is how the
// products of units differ between held and free.
func (l *learner) contrast(ctx context.Context) error {
	const span = heldSweeps + freeSweeps
	circuit, err := gibbs.Plain(l.Given(factor.Blank(len(l.Names))))
	if err != nil {
		return err
	}
	trial := gibbs.Trial{Backend: sim.Emulator{}, Seed: l.random.Uint64(), Ticks: (1 + batchRows*span) * circuit.Period}
	for i := range int64(batchRows) {
		row := l.data.Rows[int((float64(i)+l.random.Float64())/batchRows*float64(len(l.data.Rows)))]
		for sweep := range int64(heldSweeps) {
			trial.Clamps = append(trial.Clamps, gibbs.Clamp{Sweep: 1 + i*span + sweep, State: row})
		}
	}
	for _, row := range l.gradient {
		clear(row)
	}
	return circuit.Run(ctx, trial, func(sweep int64, state factor.State) {
		if at := (sweep - 1) % span; at == heldSweeps-1 {
			row := trial.Clamps[(sweep-1)/span*heldSweeps].State
			l.count(slices.Concat(row, state[len(row):]), 1.0/batchRows)
		} else if at >= heldSweeps {
			l.count(state, -1.0/batchRows/freeSweeps)
		}
	})
}

func (l *learner) count(state factor.State, weight float64) {
	for i, row := range l.gradient {
		centred := weight * (float64(state[i]) - l.means[i])
		for j := range i {
			row[j] += centred * (float64(state[j]) - l.means[j])
		}
		row[i] += centred
	}
}

// ascend takes one step of Adam (Kingma and Ba).
func (l *learner) ascend(step int, rate float64) {
	const keepMean, keepSize, leastSize = 0.9, 0.99, 1e-3
	for i, row := range l.gradient {
		for j, gradient := range row[:i+1] {
			if j < i && j >= len(l.data.Names) {
				continue
			}
			gradient -= decay * l.Weights[i][j]
			l.mean[i][j] += (1 - keepMean) * (gradient - l.mean[i][j])
			l.size[i][j] += (1 - keepSize) * (gradient*gradient - l.size[i][j])
			mean, size := l.mean[i][j]/(1-math.Pow(keepMean, float64(step+1))), l.size[i][j]/(1-math.Pow(keepSize, float64(step+1)))
			if by := rate * mean / (math.Sqrt(size) + leastSize); j == i {
				l.Biases[i] += by
			} else {
				l.shift(i, j, by, l.means[i], l.means[j])
			}
		}
	}
}
