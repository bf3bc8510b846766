package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

type synthCommand struct {
	jobFlags
	link                         interfaceFlags
	board, pins, family, liberty string
	top, output                  string
	force, json                  bool
}

func newSynth() *cobra.Command {
	var c synthCommand
	cmd := &cobra.Command{
		Use:   "synth NETWORK [INPUT] (--board NAME | --family NAME | --liberty FILE) -o DIR",
		Short: "Make an FPGA bitstream or a netlist, and report its size and clock rate",
		Long: `Synth takes a network through Yosys. For a board it goes on through nextpnr to a bitstream, with a UART unless
another --interface is given. For a Liberty file it goes on through OpenSTA; with INPUT it also compares the
netlist with the reference, and reports the power at that activity.`,
		Example: "  dendra synth sequence --board icebreaker -o build\n" +
			"  dendra synth net.yaml --board hx8k --interface aer --pins sensor.pcf -o build\n" +
			"  dendra synth net.yaml --target core --headroom 100% --board icebreaker -o build\n" +
			"  dendra synth net.yaml --family ecp5 -o build\n" +
			"  dendra synth net.yaml input.csv --liberty cells.lib --clock 50MHz -o asic",
		Args: arguments(1, 2),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	c.link.register(cmd, "")
	flags := cmd.Flags()
	flags.StringVar(&c.board, "board", "", "make a bitstream for `NAME`: "+strings.Join(synth.BoardNames(), ", ")+" or a board file")
	flags.StringVar(&c.pins, "pins", "", "a PCF `FILE` that adds to the board's pins, or replaces some")
	flags.StringVar(&c.family, "family", "", "make a netlist for the FPGA family `NAME`: ice40, ecp5 or xilinx")
	flags.StringVar(&c.liberty, "liberty", "", "make a netlist of the standard cells in `FILE`")
	flags.StringVar(&c.top, "top", rtl.DefaultTop, "the design's `MODULE`, and the prefix of all other modules")
	flags.StringVarP(&c.output, "output", "o", "", "write the files into `DIR`")
	flags.BoolVar(&c.force, "force", false, forceUsage)
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("board", cobra.FixedCompletions(synth.BoardNames(), cobra.ShellCompDirectiveDefault)))
	return cmd
}

func (c *synthCommand) run(cmd *cobra.Command, args []string) error {
	var flows []func(*synthesis) error
	for _, target := range []struct {
		name string
		flow func(*synthesis) error
	}{{c.board, (*synthesis).forBoard}, {c.family, (*synthesis).forFamily}, {c.liberty, (*synthesis).forLibrary}} {
		if target.name != "" {
			flows = append(flows, target.flow)
		}
	}
	switch {
	case len(flows) != 1:
		return usageError(cmd, errors.New("give one of --board, --family and --liberty"))
	case c.pins != "" && c.board == "":
		return usageError(cmd, errors.New("--pins needs --board"))
	case c.liberty == "" && (len(args) > 1 || c.ticks.value != nil):
		return usageError(cmd, errors.New("INPUT and --ticks are for power, and need --liberty"))
	}
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	if c.family != "" && c.link.clock != 0 && c.link.kind == "" && network.Image == nil {
		return usageError(cmd, errors.New("with --family, --clock needs an --interface"))
	}
	c.top = topFor(cmd, c.top, network)
	s := synthesis{synthCommand: c, cmd: cmd, args: args, network: network}
	if err := flows[0](&s); err != nil {
		return err
	}
	switch {
	case c.json:
		err = writeJSON(cmd.OutOrStdout(), s.report)
	case s.report.Failure == "":
		err = s.report.print(cmd.OutOrStdout())
	}
	if s.report.Failure != "" {
		return errors.New(s.report.explanation())
	}
	return err
}

// A synthesis is one run of the command.
type synthesis struct {
	*synthCommand
	cmd     *cobra.Command
	args    []string
	network loaded
	verilog *rtl.Verilog
	block   synth.Block
	report  synthReport
}

// generate makes the Verilog, with the interface if one is chosen.
func (s *synthesis) generate(clockHz int64) error {
	config, err := s.link.config(s.cmd, s.network.Compiled, clockHz)
	if err != nil {
		return err
	}
	s.verilog, s.block, err = generate(s.network, rtl.Options{Top: s.top, NoState: true}, config)
	s.report = synthReport{Top: s.block.Top, Interface: describeInterface(config)}
	if s.network.Image != nil {
		s.report.WorstClocks, s.report.RealTimeHz = link.WorstClocks(s.network.Image), realTimeHz(s.network.Compiled)
	}
	return err
}

func (s *synthesis) forFamily() error {
	family := synth.Family(strings.ToLower(s.family))
	if family != synth.ICE40 && family != synth.ECP5 && family != synth.Xilinx {
		return fmt.Errorf("--family: there is no family %q: choose ice40, ecp5 or xilinx", s.family)
	}
	if err := s.generate(defaultClockHz); err != nil {
		return err
	}
	if err := s.checkFolder(synth.JSONFile); err != nil {
		return err
	}
	s.cmd.PrintErrln("synthesising")
	netlist, err := family.Map(s.cmd.Context(), s.block.Circuit)
	if err != nil {
		return err
	}
	s.report.Target, s.report.Counts = string(family), new(netlist.Count())
	return s.save(netlist, nil, rtl.File{Name: synth.JSONFile, Text: netlist.JSON})
}
