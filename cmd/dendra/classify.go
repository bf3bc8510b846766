package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/classifier"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model/spike"
)

type classifyCommand struct {
	designFlags
	on, output, spikes string
	confidence, json   bool
}

// A classifyReport is the predictions for a table. If the table has labels, it also says how many were right.
type classifyReport struct {
	Rows        int                     `json:"rows"`
	Labelled    int                     `json:"labelled"`
	Correct     int                     `json:"correct"`
	Predictions []classifier.Prediction `json:"predictions"`
}

func newClassify() *cobra.Command {
	var c classifyCommand
	cmd := &cobra.Command{
		Use:     "classify NETWORK TABLE.csv",
		Short:   "Run a fitted network on the rows of a table, and print a label for each",
		Example: "  dendra classify iris.yaml flowers.csv\n  dendra classify iris.yaml flowers.csv --on verilator --confidence",
		Args:    arguments(2, 2),
		RunE:    c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator or gates")
	flags.StringVarP(&c.output, "output", "o", "", "write the labels to `FILE` instead of standard output")
	flags.BoolVar(&c.confidence, "confidence", false, "add a column with each label's share of the spikes")
	flags.StringVar(&c.spikes, "spikes", "", "write the rows as input spikes to `FILE`, for run, verify and report")
	flags.BoolVar(&c.json, "json", false, "print labels and confidences as JSON")
	return cmd
}

func (c *classifyCommand) run(cmd *cobra.Command, args []string) error {
	backend, err := backendNamed(c.on)
	if err != nil {
		return err
	}
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	coding := network.Network.Coding
	if coding == nil {
		return fmt.Errorf(`%s has no "encoding" that turns rows into spikes: "dendra fit" makes a network with one`, args[0])
	}
	data, name, err := readTable(cmd, args[1])
	if err != nil {
		return err
	}
	rows, err := classifier.ReadRows(data, name, coding)
	if err != nil {
		return err
	}
	out := outputs{inputs: args}
	defer out.discard()
	labelFile, labelErr := out.csv(c.output, "labels", os.Stdout)
	spikeFile, spikeErr := out.inputSpikes(c.spikes, network.Network)
	if err := cmp.Or(labelErr, spikeErr); err != nil {
		return err
	}

	stimulus := classifier.Encode(rows, coding)
	bar := progress.Start("classifying", int64(rows.Rows))
	predictions, err := classifier.Classify(cmd.Context(), network.Compiled, stimulus, backend, bar)
	if bar.Close(); err != nil {
		return err
	}
	report := classifyReport{Rows: rows.Rows, Predictions: predictions}
	report.Correct, report.Labelled = rows.Correct(predictions)
	if err := c.write(labelFile, report); err != nil {
		return err
	}
	if spikeFile != nil {
		if err := writeStimulus(spikeFile, stimulus, rows.Rows); err != nil {
			return err
		}
	}
	report.remark(cmd, stimulus, coding.Label)
	return out.commit()
}

func (c *classifyCommand) write(w io.Writer, report classifyReport) error {
	if c.json {
		return writeJSON(w, report)
	}
	file, fields := csv.NewWriter(w), 1
	if c.confidence {
		fields = 2
	}
	_ = file.Write([]string{"label", "confidence"}[:fields]) // Error reports a failed write
	for _, p := range report.Predictions {
		// Readers pass over an empty line, which would shift every later row.
		_ = file.Write([]string{table.Cell(cmp.Or(p.Label, "NA")), strconv.FormatFloat(p.Confidence, 'g', 3, 64)}[:fields])
	}
	file.Flush()
	return file.Error()
}

func (r classifyReport) remark(cmd *cobra.Command, stimulus *classifier.Stimulus, labelColumn string) {
	if stimulus.Missing > 0 {
		cmd.PrintErrf("filled in %s\n", count(stimulus.Missing, "missing number"))
	}
	if stimulus.Unknown > 0 {
		cmd.PrintErrf("%s matched no category, and made no spike\n", count(stimulus.Unknown, "value"))
	}
	if r.Labelled > 0 {
		cmd.PrintErrf("%d of %s (%.1f%%) agree with the column %q\n",
			r.Correct, count(r.Labelled, "label"), 100*float64(r.Correct)/float64(r.Labelled), labelColumn)
	}
}

func writeStimulus(file *spike.Writer, stimulus *classifier.Stimulus, rows int) error {
	var spikes []spike.Event
	for row := range rows {
		spikes = stimulus.Spikes(spikes[:0], row, row+1)
		if err := file.Write(spikes); err != nil {
			return err
		}
	}
	return file.Flush()
}
