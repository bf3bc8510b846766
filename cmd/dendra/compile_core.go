package main

import (
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// A coreSize says how much of a core a network uses.
type coreSize struct {
	Kind        string         `json:"core"`
	Inputs      int            `json:"inputs"`
	Neurons     int            `json:"neurons"`
	Outputs     int            `json:"outputs"`
	Fingerprint string         `json:"fingerprint"`
	Parameters  []parameterUse `json:"parameters"`
	Tables      []tableUse     `json:"tables"`
	RAMBits     int64          `json:"ram_bits"`
	WorstClocks int64          `json:"worst_clocks_per_tick"`
	RealTimeHz  float64        `json:"real_time_hz"`
}

type parameterUse struct {
	Name   string `json:"name"`
	Needed int32  `json:"needed"`
	Built  int32  `json:"built"`
}

type tableUse struct {
	Name   string `json:"name"`
	Loaded int    `json:"loaded"`
	Depth  int32  `json:"depth"`
	Width  int32  `json:"width"`
}

func fingerprintText(fingerprint uint64) string { return fmt.Sprintf("%012x", fingerprint) }

func (c *compileCommand) reportCore(cmd *cobra.Command, network loaded) error {
	f, image := network.Network, network.Image
	needed, err := compiler.Needs(f)
	if err != nil {
		return err
	}
	s := coreSize{
		Kind: image.Shape.Kind.String(), Inputs: len(f.Inputs), Neurons: len(f.Neurons), Outputs: len(f.Outputs),
		Fingerprint: fingerprintText(sim.Describe(network.Compiled).Fingerprint), RAMBits: image.RAMBits(),
		WorstClocks: link.WorstClocks(image), RealTimeHz: realTimeHz(network.Compiled),
	}
	for i, p := range image.Shape.Parameters {
		s.Parameters = append(s.Parameters, parameterUse{p.Name, needed.Parameters[i].Value, p.Value})
	}
	for _, t := range image.Tables {
		if t.Depth > 0 {
			s.Tables = append(s.Tables, tableUse{t.Name, t.Len(), t.Depth, t.Width})
		}
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), s)
	}
	return s.print(cmd.OutOrStdout(), f.Tick)
}

// realTimeHz returns the clock rate at which a core keeps up with its network's tick, whatever the input.
func realTimeHz(network *compiler.Compiled) float64 {
	const picoseconds = 1e12
	return math.Ceil(float64(link.WorstClocks(network.Image)) * picoseconds / float64(network.Network.Tick))
}

// megahertz rounds a rate that is needed up, to three decimals.
func megahertz(hertz float64) string { return fmt.Sprintf("%.12g MHz", math.Ceil(hertz/1e3)/1e3) }

func (s coreSize) print(out io.Writer, tick spike.Period) error {
	table := columns(out)
	fmt.Fprintf(table, "network\t%s, %s, %s; fingerprint %s\n", count(s.Inputs, "input"), count(s.Neurons, "neuron"), count(s.Outputs, "output"), s.Fingerprint)
	fmt.Fprintf(table, "core\t%s, with %d bits of RAM\n", s.Kind, s.RAMBits)
	fmt.Fprintf(table, "worst case\t%s a tick, so ticks of %v in real time need %s\n", count(s.WorstClocks, "clock"), tick, megahertz(s.RealTimeHz))
	fmt.Fprint(table, "\nparameter\tneeded\tbuilt\n")
	for _, p := range s.Parameters {
		fmt.Fprintf(table, "%s\t%d\t%d\n", p.Name, p.Needed, p.Built)
	}
	fmt.Fprint(table, "\ntable\tloaded\trecords\tbits each\n")
	for _, t := range s.Tables {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", t.Name, t.Loaded, t.Depth, t.Width)
	}
	return table.Flush()
}
