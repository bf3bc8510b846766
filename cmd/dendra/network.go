package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
)

const optUsage = "1 optimises; 0 gives every synapse cells of its own (default 1)"

const seedUsage = "the seed of the noise (default: the network's)"

// designFlags are the flags of every command that takes a NETWORK.
type designFlags struct {
	opt, seed wholeFlag
	hardware  hardwareFlags // only where the command registers them
}

func (f *designFlags) register(cmd *cobra.Command) {
	f.opt.most, f.seed.most = uint64(compiler.Optimised), math.MaxUint64
	cmd.Flags().Var(&f.opt, "opt", optUsage)
	cmd.Flags().Var(&f.seed, "seed", seedUsage)
}

// A loaded is a NETWORK argument, compiled.
type loaded struct {
	*compiler.Compiled
	example *fixtures.Example // nil for a file
}

func (l loaded) job() sim.Job { return sim.Job{Compiled: l.Compiled, Seed: l.Seed()} }

func (f *designFlags) load(cmd *cobra.Command, name string) (loaded, error) {
	data, example, err := readNetwork(name)
	if err != nil {
		return loaded{}, err
	}
	if err := spareTables(cmd, data, name); err != nil {
		return loaded{}, err
	}
	target, err := f.hardware.target(cmd, f.opt)
	if err != nil {
		return loaded{}, err
	}
	design, err := dendra.ReadFor(data, name, target)
	if err != nil {
		return loaded{}, err
	}
	warn(cmd, design.Warnings)
	compiled, seed := design.Compiled, f.seed.or(design.Seed())
	if level := compiler.Level(f.opt.or(uint64(compiled.Level))); level != compiled.Level && compiled.Image == nil {
		if compiled, err = compiler.Compile(compiled.Network, level); err != nil {
			return loaded{}, err
		}
	}
	compiled.SetSeed(seed)
	return loaded{compiled, example}, nil
}

// spareTables refuses a flag that names one of the network's tables, which the command would overwrite.
func spareTables(cmd *cobra.Command, data []byte, name string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		output := flag.Value.String()
		if !sameFile(output, output) || !bytes.Contains(data, []byte(filepath.Base(output))) {
			return // which spares nearly every command a second reading of the network
		}
		if network, parseErr := model.Parse(data, name); parseErr == nil && isAmong(output, network.Tables()) {
			err = errIsInput(output)
		}
	})
	return err
}

// readNetwork reads a file or, if there is none of that name, an example.
func readNetwork(name string) ([]byte, *fixtures.Example, error) {
	info, err := os.Stat(name)
	if example, found := fixtures.Find(name); found && (err != nil || info.IsDir()) {
		return example.Network, &example, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("there is no file or example %q: %s", name,
			diag.Suggest(name, slices.Values(fixtures.Names()), `"dendra examples" lists the examples`))
	}
	data, err := infile.Text.ReadFile(name)
	return data, nil, err
}

// readNetworkFile is readNetwork for a purpose that a compiled design cannot serve.
func readNetworkFile(name, purpose string) ([]byte, error) {
	data, _, err := readNetwork(name)
	if err == nil && container.Holds(data) {
		err = fmt.Errorf("%s is a compiled design or another binary file, and %s needs a network file", name, purpose)
	}
	return data, err
}

// parseNetwork returns a network file as it is written.
func parseNetwork(name, purpose string) (*model.Network, error) {
	data, err := readNetworkFile(name, purpose)
	if err != nil {
		return nil, err
	}
	return model.Parse(data, name)
}

func warn(cmd *cobra.Command, warnings model.Problems) {
	if len(warnings) > 0 {
		cmd.PrintErrln(warnings)
	}
}
