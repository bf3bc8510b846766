package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

type loadCommand struct {
	designFlags
	board              boardFlags
	place, output      string
	resume, save       string
	flash, check, json bool
}

func newLoad() *cobra.Command {
	c := loadCommand{designFlags: designFlags{seed: wholeFlag{most: math.MaxUint64}, hardware: hardwareFlags{kind: string(compiler.Core)}}}
	cmd := &cobra.Command{
		Use:   "load [NETWORK] (--port DEVICE | --core DIR -o FILE)",
		Short: "Replace the network in a board's core, without a new bitstream",
		Long: `Load maps a network onto the core on a board, loads it, and leaves it running. It lasts until the next reset,
unless --flash also makes it the one that the core boots; if that is interrupted, the core boots the old one.
What a network has learned on the board is read out by --save, put back by --resume, and lost only with --force.
Without NETWORK, load says what the board holds. With --core it writes the load to a file, for a host of your own.`,
		Example: "  dendra load net.yaml --port /dev/ttyUSB1\n  dendra load net.yaml --port /dev/ttyUSB1 --flash\n" +
			"  dendra load net.yaml --port /dev/ttyUSB1 --save field.state\n" +
			"  dendra load --port /dev/ttyUSB1\n  dendra load net.yaml --core rtl -o load.hex",
		Args: arguments(0, 1),
		RunE: c.run,
	}
	c.board.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("port").Usage = "the board's serial `DEVICE`, such as /dev/ttyUSB1 or COM4"
	flags.Var(&c.seed, "seed", seedUsage)
	flags.BoolVar(&c.flash, "flash", false, "write the network to the board's flash too; with -o, write a slot's image")
	flags.BoolVar(&c.check, "check", false, "load nothing, and fail if the board holds another network")
	flags.StringVar(&c.save, "save", "", "load nothing, and write what the network has learned on the board to `FILE`")
	flags.StringVar(&c.resume, "resume", "", "load the network with what it has learned in the saved state `FILE`")
	flags.StringVar(&c.place, "core", "", "in place of a board, the core that rtl or synth wrote into `DIR`")
	flags.StringVarP(&c.output, "output", "o", "", "write the commands to `FILE`, in hexadecimal")
	flags.BoolVar(&c.json, "json", false, "print what the board holds as JSON")
	return cmd
}

func (c *loadCommand) checkUsage(args []string) error {
	loads := c.place != "" || c.flash || c.resume != "" || c.seed.value != nil || c.board.force
	switch {
	case (c.board.port == "") == (c.place == "") || (c.place == "") != (c.output == ""):
		return errors.New("give either --port, or --core and -o")
	case len(args) == 0 && (loads || c.check || c.save != ""):
		return errors.New("--core, --flash, --check, --save, --resume, --seed and --force need a NETWORK")
	case c.check && (loads || c.save != "") || c.save != "" && loads:
		return errors.New("--check and --save only read a board's RAM, and each goes without --core, --flash, --resume, --seed and --force")
	case c.json && len(args) > 0:
		return errors.New("--json is for load without a NETWORK")
	}
	return nil
}

func (c *loadCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkUsage(args); err != nil {
		return usageError(cmd, err)
	} else if c.place != "" {
		return c.toFile(cmd, args[0])
	}
	backends, err := c.board.backends(cmd, nil)
	if err != nil {
		return err
	}
	b := backends[0].(board.Board)
	if len(args) == 0 {
		return c.describe(cmd, b)
	}
	job, err := c.job(cmd, args[0])
	switch {
	case err != nil:
		return err
	case c.check:
		return checkLoaded(cmd, b, job, args[0])
	case c.save != "":
		return c.saveLearned(cmd, b, job, args[0])
	}
	return c.send(cmd, b, job)
}

func (c *loadCommand) job(cmd *cobra.Command, name string) (sim.Job, error) {
	network, err := c.load(cmd, name)
	if err != nil {
		return sim.Job{}, err
	}
	job := network.job()
	if c.save+c.resume != "" && !job.Network.Learns() {
		return job, fmt.Errorf("--save and --resume are for what is learned, and %s has nothing that learns", name)
	}
	if c.resume != "" {
		job.From, err = readState(c.resume, job.Network)
	}
	return job, err
}

func (c *loadCommand) saveLearned(cmd *cobra.Command, b board.Board, job sim.Job, name string) error {
	state, err := b.Learned(cmd.Context(), job)
	if err != nil {
		return err
	}
	data, err := state.Encode()
	if err != nil {
		return err
	}
	cmd.PrintErrf("the board on %s has changed %s\n", b.Port, count(state.ChangedSince(job.Network.NewState(job.Seed)), "synapse"))
	return writeOutput(c.save, data, []string{name})
}

func (c *loadCommand) send(cmd *cobra.Command, b board.Board, job sim.Job) error {
	var written func(bytes, all int)
	bar, fate := progress.Start("loading", 100), "until the next reset"
	if c.flash {
		written, fate = func(bytes, all int) { bar.Set(int64(100 * bytes / all)) }, "and boots it from now on"
	}
	held, err := b.Load(cmd.Context(), job, written)
	if bar.Close(); err != nil {
		return err
	}
	cmd.PrintErrf("the board on %s holds the network %s %s\n", b.Port, fingerprintText(held.Fingerprint), fate)
	if need := realTimeHz(held.Design); held.Timed && need > float64(held.ClockHz) {
		cmd.PrintErrf("its worst tick needs %s, and the core has %g: if it misses ticks, it raises overflow_o\n", megahertz(need), float64(held.ClockHz)/1e6)
	}
	return nil
}

func checkLoaded(cmd *cobra.Command, b board.Board, job sim.Job, name string) error {
	held, err := b.Core(cmd.Context())
	if err != nil {
		return err
	}
	if !held.Loaded || held.Fingerprint != sim.Describe(job.Compiled).Fingerprint {
		fmt.Fprintf(cmd.OutOrStdout(), "FAIL: the board on %s does not hold %s\n", b.Port, name)
		return reported(exitDifference)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "PASS: the board on %s holds %s\n", b.Port, name)
	return err
}

func (c *loadCommand) describe(cmd *cobra.Command, b board.Board) error {
	held, err := b.Core(cmd.Context())
	if err != nil {
		return err
	}
	report := struct {
		*rtl.Core
		Network string `json:"network,omitempty"`
	}{Core: held.Core}
	if held.Loaded {
		report.Network = fingerprintText(held.Fingerprint)
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	table := columns(cmd.OutOrStdout())
	fmt.Fprintf(table, "network\t%s\ncore\t%v at %g MHz\nsize\t%s\ndivider\t%t\nsensor port\t%t\nflash\t%t\n", cmp.Or(report.Network, "none"),
		held.Kind, float64(held.ClockHz)/1e6, sizeText(held.Shape), held.Timed, held.Sensor != 0, held.Flash)
	return table.Flush()
}

// toFile writes a load for a host of the user's own, or for a flash programmer.
func (c *loadCommand) toFile(cmd *cobra.Command, name string) error {
	built, err := coreInFolder(c.place)
	if err != nil {
		return fmt.Errorf("--core: %w", err)
	}
	c.hardware.existing = c.place
	job, err := c.job(cmd, name)
	if err != nil {
		return err
	}
	words, err := board.LoadWords(built, job)
	data := hexLoad(words, built)
	switch {
	case err != nil || !c.flash:
	case built.Flash:
		data, err = link.FlashImage(words, built.Seal)
	default:
		err = fmt.Errorf("the core in %s was built without a flash", c.place)
	}
	if err != nil {
		return err
	}
	return writeOutput(c.output, data, []string{name, c.resume})
}
