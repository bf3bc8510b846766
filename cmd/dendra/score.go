package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/apps/score"
	"github.com/dendra-hw/dendra/internal/apps/trials"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// mostRuns bounds trials times seeds times swept values, since each run has a row in memory.
const mostRuns = 50_000_000

type scoreCommand struct {
	designFlags
	input             inputFlags
	ticks             wholeFlag
	shard             shardFlag
	sweep             score.Sweep
	on, seeds, output string
	quiet             []string
	first, json       bool
}

func newScore() *cobra.Command {
	c := scoreCommand{ticks: wholeFlag{most: spike.MaxTicks}, shard: shardFlag{1, 1}}
	cmd := &cobra.Command{
		Use:   "score NETWORK MANIFEST.csv",
		Short: "Run a labelled set of recordings, and report accuracy, latency and false alarms",
		Long: `Run a labelled set of recordings, and report accuracy, latency and false alarms.

The manifest has the columns file and label. A label names the neuron or ensemble that should fire most; "none" or
an empty label calls for silence. The optional columns start_ms, end_ms and onset_ms (or _s, _us, _tick) cut a trial
from a longer recording, and say when its answer is due.`,
		Example: "  dendra score net.yaml trials.csv --seeds 1-20 -o rows.csv\n" +
			"  dendra score net.yaml trials.csv --sweep plateau=50ms,100ms,200ms\n" +
			"  dendra score net.yaml trials.csv --sweep abc.B.threshold=2-6 --shard 1/4",
		Args: arguments(2, 2),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	c.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator or gates")
	flags.StringVar(&c.seeds, "seeds", "", "run each trial under each of a `LIST` of seeds, such as 1-20 (default: one)")
	flags.Var(&c.sweep, "sweep", "score once for each value of a parameter, [NEURON.[SEGMENT.]]NAME")
	flags.Var(&c.shard, "shard", "score only part I of N of the trials, counted from 1")
	flags.Var(&c.ticks, "ticks", "the length of a trial without an end (default: until its input has had its effect)")
	flags.StringSliceVar(&c.quiet, "quiet", []string{"none"}, "the `LABELS` of trials in which nothing should fire")
	flags.BoolVar(&c.first, "first", false, "the class that fires first is the answer, not the one that fires most")
	flags.StringVarP(&c.output, "output", "o", "", "write a row for each trial and seed to `FILE` as CSV")
	flags.BoolVar(&c.json, "json", false, "print the report, with its rows, as JSON")
	cmd.MarkFlagsMutuallyExclusive("seed", "seeds")
	return cmd
}

func (c *scoreCommand) run(cmd *cobra.Command, args []string) error {
	backend, err := backendNamed(c.on)
	if err != nil {
		return err
	}
	if c.ticks.or(1) == 0 {
		return errors.New("--ticks must be at least 1")
	}
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	plan := trials.Plan{Backend: backend, Ticks: int64(c.ticks.or(0))}
	if plan.Seeds, err = seedsOf(c.seeds, network.Seed()); err != nil {
		return fmt.Errorf("--seeds: %w", err)
	}
	data, name, err := readTable(cmd, args[1])
	if err != nil {
		return err
	}
	manifest, err := trials.ReadManifest(data, name, network.Network.Tick)
	if err != nil {
		return err
	}
	classes, err := score.NewClasses(network.Network, manifest, c.quiet)
	if err != nil {
		return err
	}
	variants, err := c.variants(args[0], network.Compiled)
	if err != nil {
		return err
	}
	manifest.Trials = slices.DeleteFunc(manifest.Trials, func(t trials.Trial) bool { return !c.shard.takes(t.Number - 1) })
	passes := len(plan.Seeds) * len(variants)
	if runs := passes * len(manifest.Trials); runs > mostRuns {
		return fmt.Errorf("that is %d runs, and the most is %d: split them with --shard", runs, mostRuns)
	} else if runs == 0 {
		cmd.PrintErrf("shard %v has no trials: there are fewer than shards\n", &c.shard)
	}
	out := outputs{inputs: slices.Clone(args)}
	defer out.discard()
	if _, err := os.Stat(c.output); err == nil { // it might be a recording
		for i := range manifest.Trials {
			out.inputs = append(out.inputs, manifest.Path(&manifest.Trials[i]))
		}
	}
	rowFile, err := out.csv(c.output, "the rows", nil)
	if err != nil {
		return err
	}

	reader := readerFor(network.Network)
	reader.Unit, reader.Format = c.input.unit, c.input.format
	library := trials.NewLibrary(manifest, reader, passes)
	report, err := c.score(cmd, score.Judge{Classes: classes, First: c.first}, library, plan, variants)
	if err != nil {
		return err
	}
	if rowFile != nil {
		if err := report.WriteRows(rowFile); err != nil {
			return err
		}
	}
	if err := out.commit(); err != nil {
		return err
	}
	reportTo := out.reportTo(cmd)
	switch {
	case !c.json:
		return report.Print(reportTo)
	case report.Key == "":
		return writeJSON(reportTo, report.Results[0])
	}
	return writeJSON(reportTo, report)
}

func (c *scoreCommand) score(cmd *cobra.Command, judge score.Judge, library *trials.Library, plan trials.Plan, variants []variant) (*score.Report, error) {
	bar := progress.Start("scoring", int64(len(variants)*len(plan.Seeds)*len(library.Trials)))
	defer bar.Close()
	report := &score.Report{Key: c.sweep.Key}
	for _, v := range variants {
		var err error
		if plan.Design, err = v.design(); err != nil {
			return nil, err
		}
		rows, err := judge.Score(cmd.Context(), library, plan, bar)
		if err != nil {
			return nil, err
		}
		report.Tick = plan.Design.Network.Tick
		report.Results = append(report.Results, score.Result{Value: v.value, Summary: judge.Summarise(rows, len(plan.Seeds), report.Tick), Rows: rows})
	}
	bar.Clear()
	if library.Cut.Load() {
		cmd.PrintErrf("some input lay beyond the %s of a trial\n", count(plan.Ticks, "tick"))
	}
	remarkOnTrials(cmd, library)
	return report, nil
}

// remarkOnTrials passes on what reading a library's recordings has shown.
func remarkOnTrials(cmd *cobra.Command, library *trials.Library) {
	if library.Saturated.Load() {
		cmd.PrintErrln("LIF state saturated in some trial: dendra run on its recording shows where")
	}
	remarkOnMerged(cmd, library.Merged.Load())
	if note := library.Note.Load(); note != nil {
		cmd.PrintErrln(*note)
	}
}

func seedsOf(list string, otherwise uint64) ([]uint64, error) {
	if list == "" {
		return []uint64{otherwise}, nil
	}
	texts, err := score.List(list)
	seeds := make([]uint64, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		if seeds[i], err = strconv.ParseUint(texts[i], 10, 64); err != nil {
			err = fmt.Errorf("%q is neither a whole number nor a range such as 1-20", texts[i])
		}
	}
	return seeds, err
}

// A variant is the network with one value of the swept parameter.
type variant struct {
	value  string
	design func() (*compiler.Compiled, error)
}

// variants checks every value before any is scored, but keeps no network in memory.
func (c *scoreCommand) variants(name string, original *compiler.Compiled) (variants []variant, err error) {
	if c.sweep.Key == "" {
		return []variant{{design: func() (*compiler.Compiled, error) { return original, nil }}}, nil
	}
	data, err := readNetworkFile(name, "--sweep")
	if err != nil {
		return nil, err
	}
	changes := false
	for _, value := range c.sweep.Values {
		flat, err := c.sweep.Network(data, name, value)
		if problems, ok := errors.AsType[model.Problems](err); ok {
			err = fmt.Errorf("%s (%s)", problems[0].Message, problems[0].Fix) // the file's lines show other values
		}
		if err != nil {
			return nil, fmt.Errorf("--sweep %s=%s: %w", c.sweep.Key, value, err)
		}
		changes = changes || !reflect.DeepEqual(flat, original.Network)
		variants = append(variants, variant{value, func() (*compiler.Compiled, error) {
			flat, err := c.sweep.Network(data, name, value)
			if err != nil {
				return nil, err
			}
			return compiler.Target{Hardware: original.Hardware(), Level: original.Level}.Compile(flat)
		}})
	}
	if !changes && len(variants) > 1 {
		return nil, fmt.Errorf("--sweep: %s changes nothing, since no part takes the default: name a neuron, as in NEURON.%[1]s", c.sweep.Key)
	}
	return variants, nil
}
