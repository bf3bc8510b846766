package main

import (
	"errors"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// samplingFlags are the flags of the commands that build a stochastic network for a problem and run it.
type samplingFlags struct {
	ticks, seed wholeFlag
	on, save    string
	json        bool
}

// register adds the flags. Length says how long a run is without --ticks.
func (f *samplingFlags) register(cmd *cobra.Command, length string) {
	f.ticks.most, f.seed.most = spike.MaxTicks, math.MaxUint64
	flags := cmd.Flags()
	flags.Var(&f.ticks, "ticks", "run the network for N ticks (default: "+length+")")
	flags.Var(&f.seed, "seed", "the seed of the noise (default 1)")
	flags.StringVar(&f.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator or gates")
	flags.StringVar(&f.save, "save", "", "write the network to `FILE`, for run, verify, rtl and synth")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
}

// A samplingRun is what those flags ask for.
type samplingRun struct {
	outputs
	backend sim.Backend
	ticks   int64 // 0 leaves it to the command
	seed    uint64
	network io.Writer // nil unless it is to be saved
}

// start checks the flags and opens the network's file, so that neither can fail after a long run. The caller
// commits or discards the outputs.
func (f *samplingFlags) start(cmd *cobra.Command, inputs []string) (*samplingRun, error) {
	if f.ticks.or(1) == 0 {
		return nil, usageError(cmd, errors.New("--ticks must be at least 1"))
	}
	backends, err := backendsNamed([]string{f.on})
	if err != nil {
		return nil, err
	}
	r := &samplingRun{outputs: outputs{inputs: inputs}, backend: backends[0], ticks: int64(f.ticks.or(0)), seed: f.seed.or(1)}
	if err := r.backend.Available(); err != nil {
		return nil, err
	}
	if simulator, ok := r.backend.(sim.Simulator); ok {
		simulator.AnySeed = true // one build then serves every seed
		r.backend = simulator
	}
	r.network, err = r.create(f.save, nil)
	return r, err
}

// save writes the network with the run's seed, if that was asked for.
func (r *samplingRun) save(network *model.Network) error {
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

// results returns where the result goes: standard output, unless the network or one of the files went there.
func (r *samplingRun) results(cmd *cobra.Command, files ...io.Writer) io.Writer {
	for _, file := range append(files, r.network) {
		if file == os.Stdout {
			return cmd.ErrOrStderr()
		}
	}
	return cmd.OutOrStdout()
}
