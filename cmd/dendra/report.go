package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/progress"
	page "github.com/dendra-hw/dendra/internal/report"
	"github.com/dendra-hw/dendra/sim"
)

type reportCommand struct {
	jobFlags
	output  string
	neurons []string
	json    bool
}

func newReport() *cobra.Command {
	var c reportCommand
	cmd := &cobra.Command{
		Use:   "report NETWORK [INPUT] -o FILE.html",
		Short: "Write a page that shows a run, and why each node did or did not fire",
		Long: `Write one offline page with each neuron's tree, a raster of inputs, plateaus and spikes, the reason why any node
did or did not fire at any tick, and the hardware cost of each neuron.`,
		Example: "  dendra report sequence -o sequence.html\n  dendra report net.yaml input.csv --neurons abc.7 -o abc.html",
		Args:    arguments(1, 2),
		RunE:    c.run,
	}
	c.register(cmd)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write the page to `FILE`")
	cmd.Flags().StringSliceVar(&c.neurons, "neurons", nil, "explain only the neurons and ensembles with these `NAMES` (default: all that fit)")
	cmd.Flags().BoolVar(&c.json, "json", false, "print each neuron's size, activity and cost as JSON")
	return cmd
}

func (c *reportCommand) run(cmd *cobra.Command, args []string) error {
	switch {
	case c.output == "" && !c.json:
		return usageError(cmd, errors.New("give -o FILE.html"))
	case c.output == "-" && c.json:
		return usageError(cmd, errors.New("the page and the JSON cannot both go to standard output"))
	}
	job, err := c.jobOrSilence(cmd, args)
	if err != nil {
		return err
	}
	defer job.Input.Close()

	out := outputs{inputs: args}
	defer out.discard()
	file, err := out.create(c.output, nil)
	if err != nil {
		return err
	}
	watched, err := c.watch(cmd, job, filepath.Base(args[0]))
	if err == nil && file != nil {
		err = watched.WriteHTML(file)
	}
	if err == nil && c.json {
		err = writeJSON(cmd.OutOrStdout(), watched.Summary())
	}
	if err != nil {
		return err
	}
	return out.commit()
}

func (c *reportCommand) watch(cmd *cobra.Command, job sim.Job, title string) (*page.Report, error) {
	if job.Network.Memory != nil {
		return nil, errors.New(`a page cannot explain a sequence memory: "dendra run" shows it with --plot, --vcd and --plateaus, and a frozen one has a page`)
	}
	if job.Ticks == 0 {
		return nil, errors.New("a run of no ticks has nothing to show: give --ticks 1 or more")
	}
	shown, leftOut, err := page.Choose(job.Network, c.neurons)
	if err != nil {
		return nil, err
	}
	if leftOut > 0 {
		cmd.PrintErrf("the page explains %s and shows only the spikes of %d more: choose with --neurons\n", count(len(shown), "neuron"), leftOut)
	}
	bar := progress.Start("running", job.Ticks)
	defer bar.Close()
	return page.New(cmd.Context(), page.Run{
		Title: title, Network: job.Network, Input: job.Input, Ticks: job.Ticks, Seed: job.Seed,
		Shown: shown, Size: estimate(loaded{Compiled: job.Compiled}), Progress: bar,
	})
}
