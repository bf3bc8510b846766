package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/rtl/pack"
	"github.com/dendra-hw/dendra/rtl/synth"
)

type rtlCommand struct {
	jobFlags
	rtl.Options
	link                    interfaceFlags
	output, project, author string
	force, check, testbench bool
}

const forceUsage = "overwrite files that were edited by hand, or that dendra did not write"

func newRTL() *cobra.Command {
	var c rtlCommand
	cmd := &cobra.Command{
		Use:   "rtl NETWORK [INPUT] -o DIR",
		Short: "Write a network as Verilog-2005",
		Long: `Write a network as Verilog-2005: the bare fabric, or with an --interface around it, or as a whole project.
With --target core it writes a programmable core for the network, and the commands that load it.
INPUT and --ticks are for the testbench of --testbench or --package, which otherwise makes its own stimulus.`,
		Example: "  dendra rtl net.yaml -o rtl --top detector\n  dendra rtl net.yaml -o rtl --testbench && make -C rtl\n" +
			"  dendra rtl net.yaml -o rtl --interface apb\n  dendra rtl net.yaml -o chip --package tinytapeout --author NAME\n" +
			"  dendra rtl net.yaml -o rtl --target core --headroom 100%\n  dendra rtl net.yaml -o rtl --check",
		Args: arguments(1, 2),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	c.link.register(cmd, "")
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write the files into `DIR`")
	flags.StringVar(&c.Top, "top", rtl.DefaultTop, "the top `MODULE`, and the prefix of all other modules and files")
	flags.BoolVar(&c.SeedPort, "seed-port", false, "take the seed from a port, seed_i, instead of the parameter SEED")
	flags.BoolVar(&c.NoState, "no-state", false, "leave out the ports plateau_o, potential_o and saturated_o")
	flags.BoolVar(&c.Simulation, "simulation", false, "write the form that simulators run fastest, and not the smallest")
	flags.StringVar(&c.project, "package", "", "write a whole project of a `KIND`: tinytapeout or fusesoc")
	flags.StringVar(&c.author, "author", "", "the `NAME` of a Tiny Tapeout project's author")
	flags.BoolVar(&c.testbench, "testbench", false, "add a self-checking testbench, its vectors and a Makefile")
	flags.BoolVar(&c.check, "check", false, "write nothing, and fail if DIR is not what would be written")
	flags.BoolVar(&c.force, "force", false, forceUsage)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (c *rtlCommand) run(cmd *cobra.Command, args []string) error {
	if c.check {
		if err := c.recallForm(cmd); err != nil {
			return err
		}
	}
	if !c.testbench && c.project == "" && (len(args) > 1 || c.ticks.value != nil) {
		return usageError(cmd, errors.New("INPUT and --ticks need --testbench or --package"))
	}
	if err := c.checkProject(); err != nil {
		return usageError(cmd, err)
	}
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	if c.link.clock != 0 && c.link.kind == "" && c.project == "" && network.Image == nil {
		return usageError(cmd, errors.New("--clock needs an --interface or a --package"))
	}
	if err := c.suitCore(cmd, network); err != nil {
		return err
	}
	form, dir, write := c.form(cmd), c.output, c.plain
	if c.project != "" {
		dir, write = filepath.Join(dir, pack.Sources), c.packaged
	}
	verilog, top, err := write(cmd, network, args)
	if err != nil {
		return err
	}
	if c.check {
		return c.compare(cmd, verilog, dir, args[0])
	}
	if err := c.save(verilog, dir, form); err != nil {
		return adviseForce(err)
	}
	cmd.PrintErrf("wrote %s to %s; the top is %s\n", count(len(verilog.Modules), "module"), dir, top)
	return nil
}

func (c *rtlCommand) plain(cmd *cobra.Command, network loaded, args []string) (_ *rtl.Verilog, top string, err error) {
	config, err := c.link.config(cmd, network.Compiled, defaultClockHz)
	if err != nil {
		return nil, "", err
	}
	verilog, block, err := generate(network, c.Options, config)
	if err != nil {
		return nil, "", err
	}
	if c.testbench {
		vector, _, err := c.record(cmd, network, args)
		if err != nil {
			return nil, "", err
		}
		bench, err := testbench(cmd, vector, network)
		if err != nil {
			return nil, "", err
		}
		verilog.Extras = append(verilog.Extras, bench(verilog.Ports)...)
	}
	return verilog, block.Top, nil
}

// generate returns a network's Verilog, inside an interface unless config is nil.
func generate(network loaded, options rtl.Options, config *link.Config) (*rtl.Verilog, synth.Block, error) {
	if network.Image != nil {
		return generateCore(network, options.Top, *config)
	}
	if config != nil {
		options.NoState = !config.NeedsState()
	}
	fabric, err := rtl.Generate(network.Design, options)
	if err != nil {
		return nil, synth.Block{}, err
	}
	if config == nil {
		return fabric, synth.Fabric(fabric), nil
	}
	wrapped, err := rtllink.Wrap(fabric, *config)
	if err != nil {
		return nil, synth.Block{}, err
	}
	return wrapped.Verilog, synth.Interface(wrapped.Verilog, *config), nil
}

func adviseForce(err error) error {
	if errors.Is(err, rtl.ErrForeign) {
		return fmt.Errorf("%w; move it away, or give --force", err)
	}
	return err
}

func (c *rtlCommand) compare(cmd *cobra.Command, verilog *rtl.Verilog, dir, network string) error {
	differences, err := verilog.Stale(dir)
	if err != nil {
		return err
	}
	if len(differences) > 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "FAIL: %s is stale against %s\n  %s\n", c.output, network, strings.Join(differences, "\n  "))
		return reported(exitDifference)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "PASS: %s is up to date\n", c.output)
	return err
}
