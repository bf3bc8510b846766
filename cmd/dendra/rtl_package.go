package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/pack"
	"github.com/dendra-hw/dendra/sim/directed"
)

const tinyTapeout, fuseSoC = "tinytapeout", "fusesoc"

func (c *rtlCommand) checkProject() error {
	switch c.project = strings.ToLower(c.project); {
	case c.project != "" && c.project != tinyTapeout && c.project != fuseSoC:
		return fmt.Errorf("--package: there is no kind %q: choose %s or %s", c.project, tinyTapeout, fuseSoC)
	case c.author != "" && c.project != tinyTapeout:
		return errors.New("--author needs --package tinytapeout")
	case c.project == tinyTapeout && (c.SeedPort || c.Simulation):
		return errors.New("--seed-port and --simulation do not suit --package tinytapeout, which has few pins and little room")
	}
	return nil
}

// packaged returns a project, whose Verilog belongs in the folder pack.Sources.
func (c *rtlCommand) packaged(cmd *cobra.Command, network loaded, args []string) (_ *rtl.Verilog, top string, err error) {
	if c.project == tinyTapeout {
		if err := c.suitTile(cmd, network); err != nil {
			return nil, "", err
		}
	}
	d := pack.Design{Size: estimate(network), ClockHz: c.link.clockHz(defaultClockHz), Tick: network.Network.Tick, Author: c.author}
	config, err := c.link.config(cmd, network.Compiled, defaultClockHz)
	if err != nil {
		return nil, "", err
	}
	if d.Verilog, d.Block, err = generate(network, c.Options, config); err != nil {
		return nil, "", err
	}
	var tile *pack.Tile
	if c.project == tinyTapeout {
		if tile, err = pack.NewTile(d); err != nil {
			return nil, "", err
		}
	}
	if len(args) == 1 && c.ticks.value == nil {
		effort := directed.Quick
		if tile != nil && tile.Serial() { // each spike takes hundreds of clocks
			effort /= 16
		}
		c.ticks.value = new(uint64(effort.Ticks(network.Network)))
	}
	vector, _, err := c.record(cmd, network, args)
	if err != nil {
		return nil, "", err
	}
	d.Test = pack.Test{Ticks: vector.Ticks, Input: vector.Input, Spikes: vector.Spikes}
	if d.Test.Testbench, err = testbench(cmd, vector, network); err != nil {
		return nil, "", err
	}
	if tile == nil {
		return pack.FuseSoC(d), d.Block.Top, nil
	}
	if tile.Test = d.Test; len(vector.Spikes) == 0 {
		return nil, "", errors.New("no output spiked, so the project's test would show nothing: give an INPUT that makes one spike")
	}
	if !c.check {
		cmd.PrintErrf("an estimated %d gates take %s tiles\n", tile.Gates, tile.Tiles)
	}
	if c.author == "" && !c.check {
		cmd.PrintErrln("warning: Tiny Tapeout needs an author: give --author")
	}
	return tile.Project(), tile.Top, nil
}

// suitTile sets the defaults for a tile: a UART if the fabric has too many ports, and the smallest FIFO.
func (c *rtlCommand) suitTile(cmd *cobra.Command, network loaded) error {
	flags := cmd.Flags()
	c.Top, c.NoState = strings.TrimPrefix(c.Top, pack.TinyPrefix), true
	if !flags.Changed("interface") && !pack.FitsTinyPins(len(network.Design.Inputs), len(network.Design.Outputs)) {
		if err := flags.Set("interface", string(link.UART)); err != nil {
			return err
		}
	}
	if strings.EqualFold(c.link.kind, string(link.UART)) && !flags.Changed("fifo") {
		return flags.Set("fifo", strconv.Itoa(link.MinSerialDepth))
	}
	return nil
}
