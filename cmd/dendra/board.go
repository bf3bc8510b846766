package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

// boardFlags say where the back end "board" is.
type boardFlags struct {
	port  string
	baud  wholeFlag
	force bool
}

func (f *boardFlags) register(cmd *cobra.Command) {
	f.baud.most = math.MaxInt32
	cmd.Flags().StringVar(&f.port, "port", "", "the board's serial `DEVICE`, such as /dev/ttyUSB1 or COM4; implies --on board")
	cmd.Flags().Var(&f.baud, "baud", fmt.Sprintf("the rate that the board's bitstream was made for (default %d)", link.DefaultBaud))
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the network in a board's core even if what it has learned there is lost")
	if cmd.Flags().Lookup("timeout") == nil {
		cmd.Flags().Duration("timeout", board.DefaultPatience, "give up on a board after this long a silence; 0 for no limit")
	}
}

// boardAt returns the board on a port, with the command's --baud and --timeout if it has them.
func boardAt(cmd *cobra.Command, port string) board.Board {
	b, flags := board.Board{Port: port, Baud: link.DefaultBaud}, cmd.Flags()
	if flags.Changed("baud") {
		b.Baud, _ = strconv.Atoi(flags.Lookup("baud").Value.String()) // the flag has checked it
	}
	if patience, _ := flags.GetDuration("timeout"); flags.Changed("timeout") {
		b.Patience = cmp.Or(patience, -1)
	}
	return b
}

func isBoard(b sim.Backend) bool {
	_, is := b.(board.Board)
	return is
}

// backends looks up back ends, of which the board is one if the command has its flags.
func (f *boardFlags) backends(cmd *cobra.Command, names []string) ([]sim.Backend, error) {
	flags := cmd.Flags()
	if flags.Lookup("port") == nil {
		return backendsNamed(names)
	}
	b := boardAt(cmd, f.port)
	b.Force = f.force
	if f.port != "" && !flags.Changed("on") {
		names = []string{b.Name()}
	}
	backends, err := backendsNamed(names, b)
	switch chosen := slices.ContainsFunc(backends, isBoard); {
	case err != nil:
	case chosen && f.port == "":
		err = errors.New("--on board needs --port, the board's serial device")
	case !chosen && (f.port != "" || f.baud.value != nil || f.force):
		err = errors.New("--port, --baud and --force need --on board")
	case b.Baud == 0:
		err = errors.New("--baud cannot be 0")
	}
	return backends, err
}

// words returns the flags as they would be typed.
func (f *boardFlags) words() []string {
	return append([]string{"--port", f.port}, f.baud.words("--baud")...)
}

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
