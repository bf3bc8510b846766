package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/rtl"
)

type compileCommand struct {
	designFlags
	output string
	json   bool
}

func newCompile() *cobra.Command {
	var c compileCommand
	cmd := &cobra.Command{
		Use:   "compile NETWORK [-o DESIGN]",
		Short: "Map a network onto cells or a core, print its size, and save the design",
		Example: "  dendra compile net.yaml -o net.design\n  dendra compile net.yaml --target core --headroom 50%\n" +
			"  dendra compile net.yaml --core build    # does it fit the core that synth made?",
		Args: arguments(1, 1),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "save the design to `FILE`")
	cmd.Flags().BoolVar(&c.json, "json", false, "print the size as JSON")
	return cmd
}

func (c *compileCommand) run(cmd *cobra.Command, args []string) error {
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	if c.output != "" {
		data, err := network.Encode()
		if err != nil {
			return err
		}
		if err := writeOutput(c.output, data, args); err != nil || c.output == "-" {
			return err
		}
	}
	if network.Image != nil {
		return c.reportCore(cmd, network)
	}
	size := designSize{network.Design.Stats(), rtl.Estimate(network.Design)}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), size)
	}
	return size.print(columns(cmd.OutOrStdout()))
}

type designSize struct {
	hw.Stats
	rtl.Size
}

func (s designSize) print(table *tabwriter.Writer) error {
	fmt.Fprintf(table, "network\t%s, %s, %s\n", count(s.Inputs, "input"), count(s.Neurons, "neuron"), count(s.Outputs, "output"))
	var others string
	if s.Integrators > 0 {
		others = ", " + count(s.Integrators, "integrator")
	}
	if s.Arbiters > 0 {
		others += ", " + count(s.Arbiters, "arbiter")
	}
	fmt.Fprintf(table, "cells\t%s, %s, %s, %s with %s%s\n", count(s.Delays, "delay"), count(s.Gates, "noise gate"),
		count(s.Monoflops, "monoflop"), count(s.Counters, "counter"), count(s.Terms, "input"), others)
	fmt.Fprintf(table, "state bits\t%d in flip-flops, %d in RAM\n", s.StateBits, s.RAMBits)
	fmt.Fprintf(table, "latency\t%s\n", count(s.Latency, "step"))
	fmt.Fprintf(table, "on an iCE40\tabout %s and %s\n", count(s.Cells, "logic cell"), count(s.RAMBlocks, "RAM block"))
	return table.Flush()
}

// estimate returns a fabric's size on an iCE40, and nothing for a core.
func estimate(network loaded) rtl.Size {
	if network.Image != nil {
		return rtl.Size{ByNeuron: make([]float64, len(network.Network.Neurons))}
	}
	return rtl.Estimate(network.Design)
}
