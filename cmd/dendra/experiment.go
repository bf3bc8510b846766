package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/experiment"
)

type experimentCommand struct {
	seed wholeFlag
	plot string
	json bool

	runs   wholeFlag
	export string
}

// An experimentReport is an experiment's result with what it stands for.
type experimentReport struct {
	Name    string            `json:"name"`
	Claim   string            `json:"claim"`
	Source  string            `json:"source"`
	Seed    uint64            `json:"seed,omitempty"`
	Figures experiment.Result `json:"figures,omitempty"`
}

func newExperiment() *cobra.Command {
	c := experimentCommand{seed: wholeFlag{most: math.MaxUint64}, runs: wholeFlag{most: 100_000}}
	cmd := &cobra.Command{
		Use:       "experiment [NAME [FILE]]",
		Short:     "Repeat a published result on the emulator, or list the experiments",
		Example:   "  dendra experiment order --plot order.svg\n  dendra experiment graded --json\n  dendra experiment tsp dj38.tsp",
		Args:      arguments(0, 2),
		ValidArgs: experiment.Names(),
		RunE:      c.run,
	}
	cmd.Flags().Var(&c.seed, "seed", "the seed of the stimuli and the noise (default 1)")
	cmd.Flags().StringVarP(&c.plot, "plot", "o", "", "draw the result in `FILE`, .svg or .png")
	cmd.Flags().BoolVar(&c.json, "json", false, "print all figures as JSON")
	cmd.Flags().Var(&c.runs, "runs", "sum up N runs, under the seed and those after it")
	cmd.Flags().StringVar(&c.export, "export", "", "write the network and the start of its input to `DIR`, and run nothing")
	for _, result := range []string{"runs", "plot", "json"} {
		cmd.MarkFlagsMutuallyExclusive("export", result)
	}
	return cmd
}

func (c *experimentCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return c.list(cmd)
	}
	e, err := experiment.Named(args[0])
	if err != nil {
		return err
	}
	if len(args) > 1 && e.RunOn == nil {
		return usageError(cmd, fmt.Errorf("the experiment %s reads no file", e.Name))
	}
	if c.runs.value != nil && e.Repeat == nil {
		return usageError(cmd, fmt.Errorf("--runs: the experiment %s is not repeated", e.Name))
	} else if c.runs.or(1) == 0 {
		return usageError(cmd, errors.New("--runs: give at least 1"))
	}
	if c.export != "" {
		return c.exportFiles(cmd, e)
	}
	out := outputs{inputs: args[1:]}
	defer out.discard()
	draw, err := out.picture(c.plot)
	if err != nil {
		return err
	}
	report := experimentReport{Name: e.Name, Claim: e.Claim, Source: e.Source, Seed: c.seed.or(1)}
	switch {
	case len(args) > 1:
		report.Figures, err = e.RunOn(cmd.Context(), args[1], report.Seed)
	case c.runs.value != nil:
		report.Figures, err = e.Repeat(cmd.Context(), report.Seed, int(*c.runs.value))
	default:
		report.Figures, err = e.Run(cmd.Context(), report.Seed)
	}
	if err != nil {
		return err
	}
	if err := draw(report.Figures.Plot); err != nil {
		return err
	}
	if c.json {
		return cmp.Or(out.commit(), writeJSON(cmd.OutOrStdout(), report))
	}
	return cmp.Or(out.commit(), report.print(cmd.OutOrStdout()))
}

func (r experimentReport) print(w io.Writer) error {
	table := columns(w)
	fmt.Fprintf(table, "Claim: %s.\nAfter %s.\n\n", r.Claim, r.Source)
	r.Figures.Print(table)
	return table.Flush()
}

func (c *experimentCommand) list(cmd *cobra.Command) error {
	if c.plot != "" {
		return usageError(cmd, fmt.Errorf("name the experiment to draw in %s", c.plot))
	}
	var all []experimentReport
	table := columns(cmd.OutOrStdout())
	for _, name := range experiment.Names() {
		e, _ := experiment.Named(name)
		all = append(all, experimentReport{Name: e.Name, Claim: e.Claim, Source: e.Source})
		fmt.Fprintf(table, "%s\t%s\n", e.Name, e.Claim)
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), all)
	}
	return table.Flush()
}
