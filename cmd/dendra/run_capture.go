package main

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

// checkBoard refuses the flags that the chosen back end cannot serve.
func (c *runCommand) checkBoard(cmd *cobra.Command, backend sim.Backend, args []string) error {
	switch {
	case !isBoard(backend) && (c.capture != "" || cmd.Flags().Changed("timeout")):
		return errors.New("--capture and --timeout need --on board")
	case c.capture != "" && c.sinks.needState():
		return errors.New("a capture has only spikes: for --plateaus, --states, --potentials, --vcd or --plot, replay it")
	case c.capture != "" && c.save+c.learning.resume+c.learning.learn.text != "":
		return errors.New("a capture starts from rest and learns throughout: for --save, --resume or --learn, replay it")
	case c.capture != "" && len(args) > 1:
		return errors.New("--capture takes its input from the board's sensor: leave out INPUT")
	case c.capture == "-" && cmp.Or(c.sinks.spikes.output, "-") == "-":
		return errors.New("--capture - needs standard output to itself: give -o a file")
	}
	return nil
}

// captureFrom runs a board on its own sensor. Since that cannot be repeated, it keeps what it has after an error.
func (c *runCommand) captureFrom(cmd *cobra.Command, b board.Board, args []string) error {
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	job := network.job()
	job.Ticks = int64(c.ticks.or(spike.MaxTicks))
	out := outputs{inputs: args}
	defer out.discard()
	statsFile, statsErr := out.create(c.stats, io.Discard)
	spikes, spikesErr := c.sinks.spikeSink(&out, job)
	sensed, sensedErr := out.inputSpikes(c.capture, job.Network)
	if err := cmp.Or(statsErr, spikesErr, sensedErr); err != nil {
		return err
	}
	if c.ticks.value == nil {
		cmd.PrintErrln("there is no --ticks, so the capture lasts until it is interrupted")
	}
	var events int
	bar := progress.Start("capturing", -1)
	stats, runErr := b.Capture(cmd.Context(), job, func(inputs, outputs []spike.Event) error {
		events += len(inputs)
		bar.Set(int64(events))
		return cmp.Or(sensed.Write(inputs), spikes.take(0, &spike.Trace{Spikes: outputs}))
	})
	if bar.Close(); runErr != nil && stats.Ticks == 0 {
		return runErr
	}
	if err := cmp.Or(sensed.Flush(), spikes.finish(), writeJSON(statsFile, stats)); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	cmd.PrintErrf("captured %s over %s (%s); to replay them, run %s with --ticks %d\n",
		count(events, "input spike"), count(stats.Ticks, "tick"), job.Network.Tick.Times(stats.Ticks), c.capture, stats.Ticks)
	remarkOnSaturation(cmd, stats)
	return runErr
}
