package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

type runCommand struct {
	jobFlags
	sinks                    sinkFlags
	board                    boardFlags
	on, stats, capture, save string
}

func newRun() *cobra.Command {
	var c runCommand
	cmd := &cobra.Command{
		Use:   "run NETWORK [INPUT]",
		Short: "Run a network on one back end and print its spikes",
		Example: "  dendra run sequence\n  dendra run net.yaml input.csv --on verilator -o spikes.csv --plateaus plateaus.csv\n" +
			"  dendra run net.yaml --on board --port /dev/ttyUSB1 --capture events.csv --ticks 10000",
		Args: arguments(1, 2),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	cmd.Flags().StringVar(&c.on, "on", "emu", "the `BACKEND`: emu, ref, icarus, verilator, gates or board")
	c.board.register(cmd)
	cmd.Flags().StringVar(&c.capture, "capture", "", "run a board on its own sensor and clock, and write the input spikes to `FILE`")
	c.sinks.register(cmd)
	c.learning.register(cmd)
	cmd.Flags().StringVar(&c.save, "save", "", "write the state after the last tick, with all that was learned, to `FILE`")
	cmd.Flags().StringVar(&c.stats, "stats", "", "write ticks, cycles and times to `FILE` as JSON")
	return cmd
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	backends, err := c.board.backends(cmd, []string{c.on})
	if err != nil {
		return err
	}
	backend := backends[0]
	if err := c.checkBoard(cmd, backend, args); err != nil {
		return err
	} else if c.capture != "" {
		return c.captureFrom(cmd, backend.(board.Board), args)
	}
	job, err := c.jobOrSilence(cmd, args)
	if err != nil {
		return err
	}
	defer job.Input.Close()
	if err := c.sinks.observe(&job); err != nil {
		return err
	}

	out := outputs{inputs: args}
	defer out.discard()
	saved, err := out.create(c.save, nil) // which may replace the state that the run resumes
	if err != nil {
		return err
	}
	out.inputs = append(out.inputs, c.learning.resume)
	statsFile, err := out.create(c.stats, io.Discard)
	if err != nil {
		return err
	}
	sinks, err := c.sinks.open(&out, job)
	if err != nil {
		return err
	}
	sinks = append(sinks, saturationSink(cmd, job))
	stats, err := runSaving(cmd.Context(), job, forAnySeed(backend), saved, func(until int64, trace *spike.Trace) (err error) {
		for _, s := range sinks {
			err = cmp.Or(err, s.take(until, trace))
		}
		return err
	})
	if errors.Is(err, sim.ErrNoState) {
		return fmt.Errorf("%w: make its bitstream with --probe, or run the same input --on emu", err)
	}
	remarkOnSaturation(cmd, stats)
	for _, s := range sinks {
		if err == nil {
			err = s.finish()
		}
	}
	if err == nil {
		err = writeJSON(statsFile, stats)
	}
	if err != nil {
		return err
	}
	return out.commit()
}
