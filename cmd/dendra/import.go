package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model/importer"
	"github.com/dendra-hw/dendra/model/importer/nir"
	"github.com/dendra-hw/dendra/model/spike"
)

type importCommand struct {
	unit, output string
	tick         periodFlag
	nir          nirFlags
}

func newImport() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import FILE [INPUT] [-o NETWORK]",
		Short: "Translate a NIR graph or a network of DPC.jl to a network file",
		Long: `Translate a NIR graph or a network of DPC.jl to a network file.

A NIR graph's weights go into tables beside NETWORK. With INPUT, the network is compared with the graph in floating point.`,
		Example: "  dendra import braille.nir sample.csv --dt 100us -o net.yaml\n  dendra import place_cells.yaml --unit s -o net.yaml",
		Args:    arguments(1, 2),
		RunE:    c.run,
	}
	cmd.Flags().StringVar(&c.unit, "unit", "", "the `UNIT` of a DPC.jl file's times: s, ms, us or ns; or a multiple, such as 10ms")
	cmd.Flags().Var(&c.tick, "tick", "the network's tick (default: --dt; for DPC.jl 1ms, or the longest power of ten that divides all durations)")
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write the network to `FILE`")
	c.nir.register(cmd)
	return cmd
}

func (c *importCommand) run(cmd *cobra.Command, args []string) error {
	data, err := infile.Data.ReadFile(args[0])
	if err != nil {
		return err
	}
	isNIR, stray := bytes.HasPrefix(data, []byte(nir.Magic)) || strings.EqualFold(filepath.Ext(args[0]), ".nir"), ""
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != "tick" && flag.Name != "output" && (flag.Name == "unit") == isNIR {
			stray = "--" + flag.Name
		}
	})
	switch {
	case isNIR && stray != "":
		return fmt.Errorf("%s is a NIR file, which takes --dt and no %s", args[0], stray)
	case isNIR:
		return c.fromNIR(cmd, args)
	case stray != "" || len(args) > 1:
		return fmt.Errorf("%s is for NIR files, and %s is none", cmp.Or(stray, "INPUT"), args[0])
	}
	return c.fromDPC(cmd, data, args)
}

func (c *importCommand) fromDPC(cmd *cobra.Command, data []byte, args []string) error {
	if strings.IndexFunc(c.unit, unicode.IsLetter) == 0 {
		c.unit = "1" + c.unit
	}
	unit, known := spike.ParsePeriod(c.unit)
	if !known {
		return fmt.Errorf("%s is no NIR file, and a DPC.jl file does not say what its times count: give --unit s, ms, us or ns", args[0])
	}
	result, err := importer.DPC(data, args[0], importer.Options{Unit: unit, Tick: spike.Period(c.tick)})
	if err != nil {
		return err
	}
	text, err := result.Network.YAML()
	if err != nil {
		return err
	}
	printRemarks(cmd, result)
	if err := writeOutput(c.output, text, args); err != nil {
		return err
	}
	n := result.Network
	cmd.PrintErrf("imported %s and %s, with a tick of %s\n", count(len(n.Inputs), "input"), count(len(n.Neurons), "neuron"), n.Tick)
	return nil
}

func printRemarks(cmd *cobra.Command, result *importer.Result) {
	for _, note := range result.Notes {
		cmd.PrintErrln(note)
	}
	warn(cmd, result.Warnings)
}
