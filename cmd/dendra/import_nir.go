package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/importer"
	"github.com/dendra-hw/dendra/model/importer/nir"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// nirFlags say what a NIR file leaves open.
type nirFlags struct {
	dt, reset, bits             string
	allOutputs, slowLoops, json bool
	sample                      jobFlags
}

const resets = "zero, subtract, subtract-late or subtract-plain"

func (f *nirFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.dt, "dt", "", "the time `STEP` that a NIR graph was trained with, such as 100us; a plain number needs --tick")
	flags.StringVar(&f.reset, "reset", "zero", "the `RULE` by which a spike changed the potential in training: "+resets)
	flags.BoolVar(&f.slowLoops, "slow-loops", false, "let a loop through several layers take longer than in the graph, which changes its spikes")
	flags.StringVar(&f.bits, "bits", "", "narrow the hardware to `N` bits for weights and decays and N+10 for state, or to WEIGHT,DECAY,STATE")
	flags.BoolVar(&f.allOutputs, "all-outputs", false, "hidden layers report their spikes too")
	flags.BoolVar(&f.json, "json", false, "print the layers and the comparison as JSON")
	f.sample.input.register(cmd)
	f.sample.ticks.most = spike.MaxTicks / 2
	flags.Var(&f.sample.ticks, "ticks", "compare steps 0 to N-1 (default: until INPUT has had its effect)")
}

func (c *importCommand) nirOptions() (o importer.NIROptions, err error) {
	f := &c.nir
	o = importer.NIROptions{Tick: spike.Period(c.tick), Reset: nir.Reset(f.reset), SlowLoops: f.slowLoops, AllOutputs: f.allOutputs}
	o.Stem = strings.TrimSuffix(filepath.Base(c.output), filepath.Ext(c.output))
	if period, hasUnit := spike.ParsePeriod(f.dt); hasUnit {
		o.Step, o.Tick = float64(period)/float64(spike.Second.Period()), cmp.Or(o.Tick, period)
	} else if o.Step, err = strconv.ParseFloat(f.dt, 64); err != nil || !(o.Step > 0) || math.IsInf(o.Step, 0) {
		return o, errors.New("a NIR file does not store its time step: give the one that it was trained with, as in --dt 100us")
	}
	switch {
	case o.Tick == 0:
		return o, fmt.Errorf("--dt %s has no unit: write --dt %[1]ss, or say how long a step lasts, as in --tick 1ms", f.dt)
	case !slices.Contains([]nir.Reset{nir.Zero, nir.Subtract, nir.Late, nir.Plain}, o.Reset):
		return o, fmt.Errorf("--reset cannot be %q: give %s", f.reset, resets)
	case c.output == "" || c.output == "-":
		return o, errors.New("a NIR graph's weights go into tables beside its network file: name that with -o")
	}
	o.Widths, err = widthsOf(f.bits)
	return o, err
}

func widthsOf(list string) (importer.Widths, error) {
	const headroom = 10 // state reaches hundreds of times the largest weight
	if list == "" {
		return importer.Widths{}, nil
	}
	var bits []int
	for text := range strings.SplitSeq(list, ",") {
		n, _ := strconv.Atoi(strings.TrimSpace(text)) // 0 is refused below
		bits = append(bits, n)
	}
	if len(bits) == 1 {
		bits = append(bits, bits[0], min(bits[0]+headroom, model.MaxBits))
	}
	if len(bits) != 3 || bits[0] < 2 || bits[1] < 1 || bits[2] < model.MinBits || max(bits[0], bits[1], bits[2]) > model.MaxBits {
		return importer.Widths{}, fmt.Errorf("--bits cannot be %q: give a width from 2 to %d, or three, as in 8,12,18", list, model.MaxBits)
	}
	return importer.Widths{Weight: &bits[0], Decay: &bits[1], State: &bits[2]}, nil
}

// A nirReport says what a graph has become.
type nirReport struct {
	Inputs    int                  `json:"inputs"`
	Neurons   int                  `json:"neurons"`
	Synapses  int                  `json:"synapses"`
	Tick      string               `json:"tick"`
	Layers    []importer.Layer     `json:"layers"`
	Steps     int64                `json:"steps,omitempty"`
	Agreement []importer.Agreement `json:"agreement,omitempty"` // by layer
}

func (c *importCommand) fromNIR(cmd *cobra.Command, args []string) error {
	options, err := c.nirOptions()
	if err != nil {
		return err
	}
	result, err := importer.NIR(cmd.Context(), args[0], options)
	if err != nil {
		return err
	}
	text, err := result.Network.YAML()
	if err != nil {
		return err
	}
	printRemarks(cmd, &result.Result)
	out := outputs{inputs: args}
	defer out.discard()
	var tables []model.Table
	for _, table := range result.Tables {
		tables = append(tables, model.Table{Path: filepath.Join(filepath.Dir(c.output), table.Name), Data: table.Data})
	}
	if err := out.withTables(c.output, text, tables); err != nil {
		return err
	}
	flat := result.Flat
	report := nirReport{Inputs: len(flat.Inputs), Neurons: len(flat.Neurons), Synapses: len(flat.Synapses), Tick: flat.Tick.String(), Layers: result.Layers}
	if len(args) > 1 {
		if err := c.nir.compare(cmd, result, args[1], &report); err != nil {
			return err
		}
	}
	if err := out.commit(); err != nil {
		return err
	}
	cmd.PrintErrf("imported %s, %s and %s, with a tick of %s\n",
		count(report.Inputs, "input"), count(report.Neurons, "neuron"), count(report.Synapses, "synapse"), report.Tick)
	if len(result.Tables) > 0 {
		cmd.PrintErrf("%s needs the %s beside it, %s.*.npy\n", c.output, count(len(result.Tables), "table"), options.Stem)
	}
	if c.nir.json {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	return report.print(cmd.OutOrStdout())
}

// compare runs a sample on the emulator and in floating point.
func (f *nirFlags) compare(cmd *cobra.Command, result *importer.NIRResult, sample string, report *nirReport) error {
	input, err := f.sample.input.read(cmd, readerFor(result.Flat), sample)
	if err != nil {
		return err
	}
	defer input.Close()
	var job sim.Job
	if job.Compiled, err = compiler.Compile(result.Flat, compiler.Optimised); err != nil {
		return err
	}
	if err := f.sample.setInput(cmd, &job, input); err != nil {
		return err
	}
	spikes, err := input.Spikes()
	if err != nil {
		return err
	}
	comparison := result.Compare(spikes, job.Ticks)
	report.Steps, job.Ticks, job.SampleEvery = job.Ticks, comparison.Ticks, comparison.SampleEvery
	if job.Compiled, err = compiler.Compile(comparison.Network, compiler.Optimised); err != nil {
		return err
	}
	saturations := saturationSink(cmd, job)
	_, err = sim.Run(cmd.Context(), job, sim.Emulator{}, func(until int64, trace *spike.Trace) error {
		comparison.Take(until, trace)
		return saturations.take(until, trace)
	})
	report.Agreement = comparison.Agreements()
	return cmp.Or(err, saturations.finish())
}

func (r *nirReport) print(w io.Writer) error {
	table := columns(w)
	fmt.Fprintln(table, "group\tnode\ttype\tsize\tshift in time")
	for _, l := range r.Layers {
		fmt.Fprintf(table, "%s\t%q\t%s\t%d\t%s later\n", l.Name, l.Node, l.Type, l.Size, count(int(l.Shift), "tick"))
	}
	if r.Agreement != nil {
		fmt.Fprintln(table, "\ngroup\tfloat spikes\tinteger spikes\tin common\tagreement")
	}
	for _, a := range r.Agreement {
		either := a.Float.Spikes + a.Whole.Spikes - a.Shared
		verdict := fmt.Sprintf("%.1f%%", math.Floor(1000*float64(a.Shared)/float64(either))/10)
		if a.Error != nil {
			verdict = fmt.Sprintf("potentials within %.2g", *a.Error)
		} else if either == 0 {
			verdict = "both silent"
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", a.Name, a.Float.Spikes, a.Whole.Spikes, a.Shared, verdict)
	}
	for i, a := range r.Agreement {
		if r.Layers[i].IsOutput && r.Layers[i].Size > 1 {
			fmt.Fprintf(table, "the class from %s is %s in floating point, and %s in integers\n", a.Name, classOf(a.Float), classOf(a.Whole))
		}
	}
	return table.Flush()
}

func classOf(t importer.Tally) string {
	if t.Leader == nil {
		return "undecided"
	}
	return strconv.Itoa(*t.Leader)
}
