package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/classifier"
	"github.com/dendra-hw/dendra/internal/progress"
)

type fitCommand struct {
	classifier.Selection
	population, terms, splits, ensemble, seed, folds wholeFlag
	output                                           string
	json                                             bool
}

// A fitReport describes a fitted classifier.
type fitReport struct {
	Rows             int      `json:"rows"`
	Classes          int      `json:"classes"`
	Features         int      `json:"features"`
	Splits           int      `json:"splits"`
	Inputs           int      `json:"inputs"`
	Neurons          int      `json:"neurons"`
	Segments         int      `json:"segments"`
	Synapses         int      `json:"synapses"`
	TrainingAccuracy float64  `json:"training_accuracy"`
	Folds            int      `json:"folds,omitempty"`
	HeldOutAccuracy  *float64 `json:"held_out_accuracy,omitempty"`
}

func newFit() *cobra.Command {
	var c fitCommand
	cmd := &cobra.Command{
		Use:   "fit TABLE.csv --label COLUMN -o NETWORK",
		Short: "Learn a network that tells a table's labels from its other columns",
		Example: "  dendra fit iris.csv --label species -o iris.yaml\n" +
			"  dendra fit cells.csv --label diagnosis --ensemble 9 --folds 5 -o cells.yaml",
		Args: arguments(1, 1),
		RunE: c.run,
	}
	flags, defaults := cmd.Flags(), classifier.Defaults()
	flags.StringVar(&c.Label, "label", "", "the `COLUMN` that holds each row's class")
	flags.StringVarP(&c.output, "output", "o", "", "write the network to `FILE` instead of standard output")
	flags.StringSliceVar(&c.Only, "columns", nil, "learn from just these `COLUMNS` (default: all but identifiers)")
	flags.StringSliceVar(&c.Ignore, "ignore", nil, "leave out these `COLUMNS`")
	flags.StringSliceVar(&c.Text, "text", nil, "these `COLUMNS` hold categories, even if they are written as numbers")
	c.population.most, c.terms.most, c.splits.most = classifier.MaxPopulation, classifier.MaxTerms, classifier.MaxSplits
	c.ensemble.most, c.seed.most, c.folds.most = classifier.MaxEnsemble, math.MaxUint64, math.MaxInt32
	flags.Var(&c.population, "population", fmt.Sprintf("the most inputs that code a number (default %d)", defaults.Population))
	flags.Var(&c.terms, "terms", fmt.Sprintf("the most features in one split (default %d)", defaults.Terms))
	flags.Var(&c.splits, "splits", "the most splits in one tree (default 255, or 4 for each class)")
	flags.Var(&c.ensemble, "ensemble", "how many trees vote; their firing share is a confidence (default 1)")
	flags.Var(&c.folds, "folds", "also measure the accuracy on unseen rows, by cross-validation in N folds")
	flags.Var(&c.seed, "seed", "the seed that deals rows to an ensemble's trees and to folds (default 1)")
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	return cmd
}

func (c *fitCommand) options() (classifier.Options, error) {
	o := classifier.Defaults()
	o.Population, o.Terms = int(c.population.or(uint64(o.Population))), int(c.terms.or(uint64(o.Terms)))
	o.Splits, o.Ensemble = int(c.splits.or(0)), int(c.ensemble.or(uint64(o.Ensemble)))
	o.Seed = c.seed.or(o.Seed)
	switch {
	case c.Label == "":
		return o, errors.New("name the column that holds the classes with --label")
	case min(o.Population, o.Terms, o.Ensemble, int(c.splits.or(1))) < 1:
		return o, errors.New("--population, --terms, --splits and --ensemble must be at least 1")
	case c.folds.or(2) < 2:
		return o, errors.New("--folds must be at least 2")
	}
	return o, nil
}

func (c *fitCommand) run(cmd *cobra.Command, args []string) error {
	options, err := c.options()
	if err != nil {
		return usageError(cmd, err)
	}
	data, name, err := readTable(cmd, args[0])
	if err != nil {
		return err
	}
	out := outputs{inputs: args}
	defer out.discard()
	file, err := out.create(c.output, os.Stdout)
	if err != nil {
		return err
	}
	examples, notes, err := classifier.ReadExamples(data, name, c.Selection)
	if err != nil {
		return err
	}
	for _, note := range notes {
		cmd.PrintErrln(note)
	}
	fitted, report, err := c.fit(cmd, examples, options)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if fitted.Cramped && c.splits.value == nil {
		cmd.PrintErrln("the tree came near its limit: a higher --splits may give a larger and better one")
	}
	for _, class := range fitted.Network.Encoding.Classes {
		if len(class.Neurons) == 0 {
			cmd.PrintErrf("the network never answers %q: its rows are too few, or too like the others\n", class.Label)
		}
	}
	text, err := fitted.Network.YAML()
	if err != nil {
		return err
	}
	if _, err := file.Write(text); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	reportTo := out.reportTo(cmd)
	if c.json {
		return writeJSON(reportTo, report)
	}
	return report.print(reportTo)
}

func (c *fitCommand) fit(cmd *cobra.Command, examples *classifier.Table, options classifier.Options) (classifier.Fitted, *fitReport, error) {
	folds := int(c.folds.or(0))
	bar := progress.Start("fitting", int64(options.Ensemble)*int64(1+folds))
	defer bar.Close()
	fitted, err := classifier.Fit(cmd.Context(), examples, options, bar)
	if err != nil {
		return fitted, nil, err
	}
	design, correct, err := fitted.Test(cmd.Context(), examples)
	if err != nil {
		return fitted, nil, err
	}
	n := design.Network
	report := &fitReport{
		Rows: examples.Rows, Classes: len(n.Coding.Classes), Features: len(n.Coding.Features), Splits: fitted.Splits,
		Inputs: len(n.Inputs), Neurons: len(n.Neurons), Segments: len(n.Nodes) - len(n.Neurons), Synapses: len(n.Synapses),
		TrainingAccuracy: float64(correct) / float64(examples.Rows), Folds: folds,
	}
	if folds > 0 {
		correct, err = classifier.CrossValidate(cmd.Context(), examples, folds, options, bar)
		report.HeldOutAccuracy = new(float64(correct) / float64(examples.Rows))
	}
	return fitted, report, err
}

func (r *fitReport) print(w io.Writer) error {
	table := columns(w)
	fmt.Fprintf(table, "table\t%s, %d classes\n", count(r.Rows, "row"), r.Classes)
	fmt.Fprintf(table, "classifier\t%s on %s\n", count(r.Splits, "split"), count(r.Features, "feature"))
	fmt.Fprintf(table, "network\t%s, %s, %s, %s\n",
		count(r.Inputs, "input"), count(r.Neurons, "neuron"), count(r.Segments, "segment"), count(r.Synapses, "synapse"))
	fmt.Fprintf(table, "accuracy\t%.1f%% on the rows that it learnt from", 100*r.TrainingAccuracy)
	if r.HeldOutAccuracy == nil {
		fmt.Fprintln(table, "; --folds 5 measures it on unseen rows")
	} else {
		fmt.Fprintf(table, ", %.1f%% on unseen rows in %d folds\n", 100**r.HeldOutAccuracy, r.Folds)
	}
	return table.Flush()
}
