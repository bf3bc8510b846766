package main

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/apps/sequence"
	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/internal/table"
)

type predictCommand struct {
	column, network, on, output, spikes, save, resume string
	top, bins, active, seed                           wholeFlag
	board                                             boardFlags
	span                                              spanFlag
	json                                              bool
}

// A predictReport is the forecasts for a stream.
type predictReport struct {
	Symbols   int                 `json:"symbols"`
	Correct   int                 `json:"correct"`
	ByHost    int                 `json:"correct_by_host"` // of those
	Forecasts []sequence.Forecast `json:"forecasts"`
}

func newPredict() *cobra.Command {
	c := predictCommand{
		top: wholeFlag{most: 100}, bins: wholeFlag{most: sequence.MaxBins}, active: wholeFlag{most: sequence.MaxActive}, seed: wholeFlag{most: math.MaxUint64},
	}
	cmd := &cobra.Command{
		Use:   "predict STREAM.csv",
		Short: "Learn a stream of symbols or numbers on line, and predict each row before it is seen",
		Long: `Predict puts the column "symbol", or a table's only column, through an HTM sequence memory. It prints step, symbol,
predicted and anomaly: the best guess made before the row was seen, and the share of the row's code that was not expected.
Where the memory predicts nothing, the host guesses from its spikes; the score and --json tell the two apart.
A column of measurements is cut into bins, which are named by their middles. An empty cell ends a sequence.`,
		Example: "  dendra predict notes.csv --top 3\n  dendra predict meter.csv --column load --bins 30 --range 0,600",
		Args:    arguments(1, 1),
		RunE:    c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.column, "column", "", "predict the column `NAME`")
	flags.Var(&c.bins, "bins", "cut numbers into N bins, or with 0 take them as symbols (default 20, if there are more different ones)")
	flags.Var(&c.span, "range", "the range of the bins (default: that of the column)")
	flags.Var(&c.top, "top", "list up to N simultaneous predictions, in the columns predicted_2 and so on (default 1)")
	flags.StringVar(&c.network, "network", "", "use the sequence memory in `NETWORK`")
	flags.Var(&c.active, "active", "the columns in a symbol's code (default: 2% of them, and at least a segment's synapses)")
	flags.Var(&c.seed, "seed", "the seed by which the memory breaks ties (default: the network's)")
	flags.StringVar(&c.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator or board")
	c.board.register(cmd)
	flags.StringVar(&c.save, "save", "", "write what was learned to `FILE`")
	flags.StringVar(&c.resume, "resume", "", "go on from what --save wrote to `FILE`")
	flags.StringVar(&c.spikes, "spikes", "", "write the rows as input spikes to `FILE`, for run and verify")
	flags.StringVarP(&c.output, "output", "o", "", "write the predictions to `FILE` instead of standard output")
	flags.BoolVar(&c.json, "json", false, "print the predictions as JSON")
	return cmd
}

func (c *predictCommand) run(cmd *cobra.Command, args []string) error {
	backends, err := c.board.backends(cmd, []string{c.on})
	if err != nil {
		return err
	}
	if err := c.checkFlags(cmd); err != nil {
		return usageError(cmd, err)
	}
	design, err := c.memory()
	if err != nil {
		return err
	}
	symbols, predictor, err := c.prepare(cmd, args[0], design)
	if err != nil {
		return err
	}
	out := outputs{inputs: []string{args[0], c.network}}
	defer out.discard()
	saveFile, saveErr := out.create(c.save, nil) // which may replace the file that it resumes
	out.inputs = append(out.inputs, c.resume)
	file, fileErr := out.csv(c.output, "predictions", os.Stdout)
	spikeFile, spikeErr := out.inputSpikes(c.spikes, design.Network)
	if err := cmp.Or(saveErr, fileErr, spikeErr); err != nil {
		return err
	}

	options := sequence.Options{Backend: backends[0], Seed: c.seed.or(design.Network.Seed), Top: int(c.top.or(1)), Saving: saveFile != nil}
	var report predictReport
	bar := progress.Start("predicting", int64(len(symbols)))
	err = predictor.Predict(cmd.Context(), symbols, options, func(f sequence.Forecast) error {
		report.add(f)
		bar.Add(1)
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	if err := c.write(file, report); err != nil {
		return err
	}
	if spikeFile != nil {
		if err := cmp.Or(spikeFile.Write(predictor.Spikes(symbols)), spikeFile.Flush()); err != nil {
			return err
		}
	}
	if saveFile != nil {
		data, err := predictor.Encode()
		if err == nil {
			_, err = saveFile.Write(data)
		}
		if err != nil {
			return err
		}
	}
	cmd.PrintErrf("predicted %d of %s (%.1f%%): %d by the memory, and %d by the host's votes where it predicted nothing\n",
		report.Correct, count(report.Symbols, "row"), 100*float64(report.Correct)/float64(max(report.Symbols, 1)), report.Correct-report.ByHost, report.ByHost)
	return out.commit()
}

func (c *predictCommand) checkFlags(cmd *cobra.Command) error {
	for _, name := range []string{"bins", "range", "active", "seed"} {
		if c.resume != "" && cmd.Flags().Changed(name) {
			return fmt.Errorf("--resume goes on as the saved run did: leave out --%s", name)
		}
	}
	if c.top.or(1) == 0 || c.active.or(1) == 0 {
		return errors.New("--top and --active count from 1")
	}
	if c.bins.or(2) == 1 || c.bins.or(2) == 0 && c.span.ends != nil {
		return errors.New("--bins: give at least 2")
	}
	return nil
}

func (c *predictCommand) memory() (_ *compiler.Compiled, err error) {
	data := sequence.DefaultNetwork
	if c.network != "" {
		if data, _, err = readNetwork(c.network); err != nil {
			return nil, err
		}
	}
	design, err := dendra.Read(data, c.network, compiler.Optimised)
	if err != nil {
		return nil, err
	}
	if design.Network.Memory == nil {
		return nil, fmt.Errorf(`%s is not a sequence memory: "dendra examples htm" prints one`, c.network)
	}
	return design.Compiled, nil
}

// prepare reads the stream, as the run that is resumed did if there is one.
func (c *predictCommand) prepare(cmd *cobra.Command, path string, design *compiler.Compiled) ([]string, *sequence.Predictor, error) {
	format := sequence.Format{Column: c.column, Range: c.span.ends}
	if c.bins.value != nil {
		format.Bins = new(int(*c.bins.value))
	}
	var learned *sequence.Progress
	if c.resume != "" {
		data, err := infile.Text.ReadFile(c.resume)
		if err != nil {
			return nil, nil, err
		}
		if learned, err = sequence.DecodeProgress(data, design.Network); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", c.resume, err)
		}
		format.Bins, format.Range = &learned.Bins.Count, &[2]float64{learned.Bins.Low, learned.Bins.High}
	}
	data, name, err := readTable(cmd, path)
	if err != nil {
		return nil, nil, err
	}
	symbols, bins, err := sequence.Read(data, name, format)
	if err == nil && learned == nil {
		learned, err = sequence.Begin(design.Network, int(c.active.or(0)), bins)
	}
	if err != nil {
		return nil, nil, err
	}
	if bins.Count > 0 {
		cmd.PrintErrf("cut the numbers from %v to %v into %d bins\n", bins.Low, bins.High, bins.Count)
	}
	return symbols, sequence.NewPredictor(design, learned), nil
}

func (r *predictReport) add(f sequence.Forecast) {
	if r.Forecasts = append(r.Forecasts, f); f.Symbol != "" {
		r.Symbols++
	}
	if slices.Index(f.Predicted, f.Symbol) == 0 {
		if r.Correct++; f.ByHost {
			r.ByHost++
		}
	}
}

func (c *predictCommand) write(w io.Writer, report predictReport) error {
	if c.json {
		return writeJSON(w, report)
	}
	const firstGuess, anomaly = 2, 3
	file, row := csv.NewWriter(w), []string{"step", "symbol", "predicted", "anomaly"}
	for rank := uint64(2); rank <= c.top.or(1); rank++ {
		row = append(row, fmt.Sprint("predicted_", rank))
	}
	_ = file.Write(row) // Error reports a failed write
	for _, f := range report.Forecasts {
		clear(row)
		if row[0], row[1] = strconv.FormatInt(f.Step, 10), table.Cell(f.Symbol); f.Symbol != "" {
			row[anomaly] = strconv.FormatFloat(f.Anomaly, 'g', 3, 64)
		}
		for rank, symbol := range f.Predicted {
			if rank == 0 {
				row[firstGuess] = table.Cell(symbol)
			} else {
				row[anomaly+rank] = table.Cell(symbol)
			}
		}
		_ = file.Write(row)
	}
	file.Flush()
	return file.Error()
}

// A spanFlag is an optional range of real numbers.
type spanFlag struct{ ends *[2]float64 }

func (f *spanFlag) Type() string { return "LOW,HIGH" }

func (f *spanFlag) String() string {
	if f.ends == nil {
		return ""
	}
	return fmt.Sprint(f.ends[0], ",", f.ends[1])
}

func (f *spanFlag) Set(text string) error {
	first, second, _ := strings.Cut(text, ",")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(first), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if lowErr != nil || highErr != nil || !(low < high) || math.IsInf(high-low, 0) {
		return errors.New("give two rising numbers, such as -10,40")
	}
	f.ends = &[2]float64{low, high}
	return nil
}
