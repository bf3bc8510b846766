package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/rtl/synth"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

// suitCore refuses the flags that a core has no use for, and gives it its own name.
func (c *rtlCommand) suitCore(cmd *cobra.Command, network loaded) error {
	c.Top = topFor(cmd, c.Top, network)
	switch {
	case network.Image == nil:
	case c.project == tinyTapeout:
		return needFabric("--package tinytapeout", network)
	case c.SeedPort || c.Simulation || cmd.Flags().Changed("no-state"):
		return needFabric("each of --seed-port, --no-state and --simulation", network)
	case (c.testbench || c.project != "") && c.link.kind != "" && !strings.EqualFold(c.link.kind, string(link.AXIS)):
		return errors.New("a core's testbench, which --package includes, needs --interface axis")
	}
	return nil
}

func topFor(cmd *cobra.Command, top string, network loaded) string {
	if network.Image != nil && top == rtl.DefaultTop && !cmd.Flags().Changed("top") {
		return rtllink.DefaultCoreTop
	}
	return top
}

// generateCore returns a core's Verilog, with the commands that load the network.
func generateCore(network loaded, top string, config link.Config) (*rtl.Verilog, synth.Block, error) {
	v, err := rtllink.Core(config, top)
	if err != nil {
		return nil, synth.Block{}, err
	}
	words, err := board.LoadWords(v.Ports.Core, network.job())
	v.Ports.Inputs, v.Ports.Outputs = append(v.Ports.Inputs, network.Network.Inputs...), append(v.Ports.Outputs, network.Network.OutputNames()...)
	v.Extras = append(v.Extras, rtl.Stamp(v.Ports.Top+"__load.hex", "//", hexLoad(words, v.Ports.Core)))
	return v.Verilog, synth.Interface(v.Verilog, config), err
}

// hexLoad returns a load, and the command that then starts the core as a reset would, as $readmemh takes them.
func hexLoad(words []link.Word, built *rtl.Core) (text []byte) {
	start := link.Restart
	if built.Timed {
		start |= link.Timed
	}
	if built.Sensor != 0 {
		start |= link.Listening
	}
	for _, w := range append(words, start.Word()) {
		text = fmt.Appendf(text, "%08x\n", uint32(w))
	}
	return text
}

// testbench returns what makes the self-checking testbench of a vector for a fabric or a core.
func testbench(cmd *cobra.Command, vector *sim.Vector, network loaded) (func(rtl.Ports) []rtl.File, error) {
	if network.Image == nil {
		return vector.Testbench, nil
	}
	return vector.CoreTestbench(cmd.Context(), network.Compiled)
}
