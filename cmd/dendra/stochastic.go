package main

import (
	"errors"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// stochasticFlags are the flags of the commands that build a stochastic network for a problem and run it.
type stochasticFlags struct {
	ticks, seed wholeFlag
	on, save    string
	json        bool
}

// register adds the flags. Length says how long a run is without --ticks.
func (f *stochasticFlags) register(cmd *cobra.Command, length string) {
	f.ticks.most, f.seed.most = spike.MaxTicks, math.MaxUint64
	flags := cmd.Flags()
	flags.Var(&f.ticks, "ticks", "run the network for N ticks (default: "+length+")")
	flags.Var(&f.seed, "seed", "the seed of the noise (default 1)")
	flags.StringVar(&f.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator or gates")
	flags.StringVar(&f.save, "save", "", "write the network to `FILE`, for run, verify, rtl and synth")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
}

// A stochasticRun is what those flags ask for.
type stochasticRun struct {
	outputs
	backend sim.Backend
	ticks   int64 // 0 leaves it to the command
	seed    uint64
	network io.Writer // nil unless it is to be saved
}

// start checks the flags and opens the network's file, so that neither can fail after a long run. The caller
// commits or discards the outputs.
func (f *stochasticFlags) start(cmd *cobra.Command, inputs []string) (*stochasticRun, error) {
	if f.ticks.or(1) == 0 {
		return nil, usageError(cmd, errors.New("--ticks must be at least 1"))
	}
	backend, err := backendNamed(f.on)
	if err != nil {
		return nil, err
	}
	r := &stochasticRun{outputs: outputs{inputs: inputs}, backend: forAnySeed(backend), ticks: int64(f.ticks.or(0)), seed: f.seed.or(1)}
	r.network, err = r.create(f.save, nil)
	return r, err
}

// save writes the network with the run's seed, if that was asked for.
func (r *stochasticRun) save(network *model.Network) error {
	if r.network == nil {
		return nil
	}
	seeded := *network
	seeded.Seed = &r.seed
	text, err := seeded.YAML()
	if err == nil {
		_, err = r.network.Write(text)
	}
	return err
}
