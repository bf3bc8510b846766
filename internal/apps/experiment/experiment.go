// Package experiment repeats published results on the emulator. Each experiment is one file, which registers it.
// docs/experiments.md has their methods and figures.
package experiment

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// An Experiment tests one claim.
type Experiment struct {
	Name, Claim, Source string
	// Run gives the same result for the same seed.
	Run func(ctx context.Context, seed uint64) (Result, error)
	// RunOn is Run on the data in a file. It is nil if the experiment reads none.
	RunOn func(ctx context.Context, path string, seed uint64) (Result, error)
	// Repeat, unless it is nil, sums up runs under the seed and those after it.
	Repeat func(ctx context.Context, seed uint64, runs int) (Result, error)
	// Export, unless it is nil, returns the network file and the start of a run's input, for use with other commands.
	Export func(seed uint64) (network []byte, input []spike.Event)
}

// A Result is an experiment's figures. It is also written as JSON.
type Result interface {
	// Print writes the main figures, with tabs between columns.
	Print(w io.Writer)
	Plot() plot.Figure
}

const (
	plateauPaper  = `Leugering, Nieters and Pipa, "Dendritic plateau potentials can process spike sequences across multiple time-scales" (2023)`
	succinctPaper = `Leugering, "Making spiking neurons more succinct with multi-compartment models" (2020)`
)

var registered = map[string]Experiment{}

func register(e Experiment) { registered[e.Name] = e }

// Names returns the names of the experiments in order.
func Names() []string { return slices.Sorted(maps.Keys(registered)) }

// Named returns the experiment with a name.
func Named(name string) (Experiment, error) {
	e, found := registered[name]
	if !found {
		return e, fmt.Errorf("there is no experiment %q: %s", name, diag.Suggest(name, maps.Keys(registered), `"dendra experiment" lists them`))
	}
	return e, nil
}

// A series is trials in one run of the emulator, each in a slot long enough for its effects to die away.
type series struct {
	slot   int64 // ticks
	trials int
	spikes []spike.Event
}

// next starts a trial.
func (s *series) next() { s.trials++ }

// spike adds an input spike to the latest trial.
func (s *series) spike(tick, input int) {
	s.spikes = append(s.spikes, spike.At(int64(s.trials-1)*s.slot+int64(tick), int32(input)))
}

// fired runs a network, and returns for each trial and output whether it spiked.
func (s *series) fired(ctx context.Context, network *dendra.Network, seed uint64) ([][]bool, error) {
	design, err := dendra.Compile(network)
	if err != nil {
		return nil, err
	}
	fired := make([][]bool, s.trials)
	for i := range fired {
		fired[i] = make([]bool, len(design.Network.Outputs))
	}
	job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(s.spikes), Ticks: int64(s.trials) * s.slot, Seed: seed}
	_, err = sim.Run(ctx, job, sim.Emulator{}, func(_ int64, trace *spike.Trace) error {
		for _, e := range trace.Spikes {
			fired[e.Tick()/s.slot][e.Line()] = true
		}
		return nil
	})
	return fired, err
}

// shares returns a panel whose vertical axis runs from 0 to 1, with room for a legend above.
func shares(title, x, y string) plot.Panel {
	panel := plot.New(title, x, y)
	panel.Y.Min, panel.Y.Max, panel.Legend.Left = 0, 1.3, true
	panel.Y.Tick.Marker = plot.Marks(0, 0.25, 0.5, 0.75, 1)
	return panel
}
