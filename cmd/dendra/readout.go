package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/readout"
	"github.com/dendra-hw/dendra/internal/apps/readout/ridge"
	"github.com/dendra-hw/dendra/internal/apps/trials"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

type readoutCommand struct {
	options             readout.Options
	input               inputFlags
	heldOut, bits, seed wholeFlag
	at, tau, on, output string
	json                bool
}

// A readoutReport sets the hardware beside the float readout.
type readoutReport struct {
	readout.Report
	Hardware *readout.Hardware `json:"hardware"` // nil if it is too large to build
}

func newReadout() *cobra.Command {
	c := readoutCommand{heldOut: wholeFlag{most: 99}, bits: wholeFlag{most: readout.MaxBits}, seed: wholeFlag{most: math.MaxUint64}}
	cmd := &cobra.Command{
		Use:   "readout NETWORK MANIFEST.csv [-o NETWORK]",
		Short: "Learn labels from a network's state, and add neurons that give the class",
		Long: `Learn labels from a network's state, and add neurons that give the class.

The manifest is that of "dendra score". Ridge regression learns from the state at one moment of each trial. The
report gives its accuracy on held-out trials, and that of the network with the quantised readout built in.`,
		Example: "  dendra readout net.yaml trials.csv -o trained.yaml\n" +
			"  dendra readout net.yaml trials.csv --state spikes --tau 50ms --from hidden --at 300ms",
		Args: arguments(2, 2),
		RunE: c.run,
	}
	c.input.register(cmd)
	flags, o := cmd.Flags(), &c.options
	flags.StringVar((*string)(&o.State), "state", "", "the `STATE` to read: potentials, plateaus or spikes (default: the first of these that hardware can rebuild)")
	flags.StringSliceVar((*[]string)(&o.From), "from", nil, "read only these `NEURONS` (default: all)")
	flags.StringVar(&c.tau, "tau", "", "the `DURATION` in which filtered spikes fade to 1/e (default 20ms)")
	flags.StringVar(&c.at, "at", "", "read the state after this `DURATION` of each trial (default: at the end)")
	flags.StringVar(&o.Strobe, "strobe", "", "read the state when this `INPUT` spikes")
	flags.StringSliceVar(&o.Quiet, "quiet", []string{"none"}, "the `LABELS` of trials in which nothing should fire")
	flags.Var(&c.heldOut, "held-out", "the percentage of each class to test on and not learn from (default 25)")
	flags.Float64Var(&o.Penalty, "penalty", 0, "the ridge penalty, as a `FACTOR` relative to the state's variance (default: by cross-validation)")
	flags.Var(&c.bits, "bits", "the width of a weight with its sign (default: the least that keeps the scores within 1%)")
	flags.Var(&c.seed, "seed", "the seed of the noise (default: the network's)")
	flags.StringVar(&c.on, "on", "emu", "the `BACKEND` that tests the result: emu, ref, icarus, verilator or gates")
	flags.StringVarP(&c.output, "output", "o", "", "write the network with its readout to `FILE`, and the weights beside it")
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	cmd.MarkFlagsMutuallyExclusive("at", "strobe")
	return cmd
}

// complete checks the flags, and fills in the rest of the options.
func (c *readoutCommand) complete(flat *model.Flat) (err error) {
	o := &c.options
	o.HeldOut, o.Bits, o.Seed = float64(c.heldOut.or(25))/100, int(c.bits.or(0)), c.seed.or(flat.Seed)
	o.Tau = int(max(1, 20*spike.Millisecond.Period()/flat.Tick))
	if c.tau != "" {
		if o.Tau, err = model.Duration(c.tau).In(flat.Tick); err != nil {
			return fmt.Errorf("--tau %w", err)
		}
		o.State = cmp.Or(o.State, readout.Spikes)
	}
	if c.at != "" {
		if o.At, err = model.Duration(c.at).In(flat.Tick); err != nil {
			return fmt.Errorf("--at %w", err)
		}
	}
	existing, statErr := os.Stat(c.output)
	switch {
	case !slices.Contains([]readout.State{"", readout.Potentials, readout.Plateaus, readout.Spikes}, o.State):
		return fmt.Errorf("--state is %q: give potentials, plateaus or spikes", o.State)
	case c.tau != "" && o.State != readout.Spikes:
		return fmt.Errorf("--tau filters spikes, not %s", o.State)
	case o.HeldOut == 0:
		return errors.New("--held-out must be at least 1")
	case c.bits.or(readout.MinBits) < readout.MinBits:
		return fmt.Errorf("--bits must be at least %d", readout.MinBits)
	case o.Penalty != 0 && !(ridge.LeastPenalty <= o.Penalty && o.Penalty <= ridge.MostPenalty):
		return fmt.Errorf("--penalty must be from %v to %v", ridge.LeastPenalty, ridge.MostPenalty)
	case o.From != nil && len(o.From) == 0:
		return errors.New("--from names no neuron")
	case c.output == "-" || statErr == nil && !existing.Mode().IsRegular():
		return errors.New("-o needs an ordinary file, since the weights go into another beside it")
	}
	return nil
}

// load reads the network and the manifest, and returns every path that the command reads.
func (c *readoutCommand) load(cmd *cobra.Command, args []string) (network *model.Network, library *trials.Library, paths []string, err error) {
	if network, err = parseNetwork(args[0], "readout"); err != nil {
		return nil, nil, nil, err
	}
	flat, warnings, err := network.Elaborate()
	if err != nil {
		return nil, nil, nil, err
	}
	if flat.Memory != nil {
		return nil, nil, nil, fmt.Errorf(`%s is a sequence memory, which takes no further neurons: read out what "dendra freeze" makes of it`, args[0])
	}
	warn(cmd, warnings)
	if err := c.complete(flat); err != nil {
		return nil, nil, nil, usageError(cmd, err)
	}
	if c.seed.value != nil {
		network.Seed = c.seed.value
	}
	data, name, err := readTable(cmd, args[1])
	if err != nil {
		return nil, nil, nil, err
	}
	manifest, err := trials.ReadManifest(data, name, flat.Tick)
	if err != nil {
		return nil, nil, nil, err
	}
	paths = slices.Clone(args)
	for i := range manifest.Trials {
		paths = append(paths, manifest.Path(&manifest.Trials[i]))
	}
	network.RenameTables(func(path string) string {
		paths = append(paths, path)
		return seenFrom("", path)
	})
	reader := readerFor(flat)
	reader.Unit, reader.Format = c.input.unit, c.input.format
	return network, trials.NewLibrary(manifest, reader, 2), paths, nil
}

func (c *readoutCommand) run(cmd *cobra.Command, args []string) error {
	backend, err := backendNamed(c.on)
	if err != nil {
		return err
	}
	network, library, inputs, err := c.load(cmd, args)
	if err != nil {
		return err
	}
	out := outputs{inputs: inputs}
	defer out.discard()
	save, err := c.prepare(&out)
	if err != nil {
		return err
	}
	trained, err := readout.Train(cmd.Context(), network, library, c.options)
	if err != nil {
		return err
	}
	remarkOnTrials(cmd, library)
	for _, note := range trained.Notes {
		cmd.PrintErrln(note)
	}
	report := readoutReport{Report: trained.Report}
	if err := trained.Fits(); err != nil && c.output == "" {
		cmd.PrintErrln("the hardware was not built:", err)
	} else if report.Hardware, err = trained.Build(cmd.Context(), backend); err != nil {
		return err
	}
	if err := save(report.Hardware); err != nil {
		return err
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	return report.print(cmd.OutOrStdout(), c.options.Strobe)
}

// prepare starts the output files, so that a bad path shows before any work, and returns what finishes them.
func (c *readoutCommand) prepare(out *outputs) (save func(*readout.Hardware) error, err error) {
	if c.output == "" {
		return func(*readout.Hardware) error { return nil }, nil
	}
	table := strings.TrimSuffix(c.output, filepath.Ext(c.output)) + ".readout.csv"
	networkFile, err := out.create(c.output, nil)
	if err != nil {
		return nil, err
	}
	tableFile, err := out.table(table, c.output)
	return func(h *readout.Hardware) error {
		text, err := h.YAML(table, func(path string) string { return seenFrom(c.output, path) })
		if err != nil {
			return err
		}
		if _, err := networkFile.Write(text); err != nil {
			return err
		}
		if _, err := tableFile.Write(h.Table); err != nil {
			return err
		}
		return out.commit()
	}, err
}

func (r readoutReport) print(w io.Writer, strobe string) error {
	table, when := columns(w), "after "+count(r.At, "tick")
	if strobe != "" {
		when = "when " + strobe + " spikes"
	}
	fmt.Fprintf(table, "trials\t%d to learn from and %d held out, in %d classes\n", r.Training, r.Testing, r.Classes)
	fmt.Fprintf(table, "state\t%s, read %s: %s, effective dimension %.1f\n", r.State, when, count(r.Features, "value"), r.Dimension)
	fmt.Fprintf(table, "training\t%.1f%% correct, squared error %.3f, with penalty %.2g\n", 100*r.OnTraining.Accuracy, r.OnTraining.Error, r.Penalty)
	fmt.Fprintf(table, "held out\t%.1f%% correct, squared error %.3f\n", 100*r.HeldOut.Accuracy, r.HeldOut.Error)
	if h := r.Hardware; h != nil {
		fmt.Fprintf(table, "hardware\t%.1f%% correct on %s (95%% interval %.1f to %.1f), and the same answer in %.1f%%\n",
			100*h.Accuracy, h.Backend, 100*h.Interval[0], 100*h.Interval[1], 100*h.Agreement)
		fmt.Fprintf(table, "\t%s and %s added, with %d-bit weights\n", count(h.Neurons, "neuron"), count(h.Synapses, "synapse"), h.Bits)
		if h.StateError > 0 {
			fmt.Fprintf(table, "\tit rebuilds the %s from spikes with an error of %.3g%%, and has its own weights\n", r.State, 100*h.StateError)
		}
	}
	return table.Flush()
}
