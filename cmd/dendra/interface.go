package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const defaultClockHz = link.DefaultClockHz

// interfaceFlags choose the interface around a fabric or a core.
type interfaceFlags struct {
	kind, ticks, stretch    string
	clock                   frequencyFlag
	baud, fifo              wholeFlag
	activeLow, probe, flash bool
}

func (f *interfaceFlags) register(cmd *cobra.Command, defaultKind string) {
	f.baud.most, f.fifo.most = link.MaxClockHz, link.MaxDepth
	flags := cmd.Flags()
	flags.StringVar(&f.kind, "interface", defaultKind, "put an interface of a `KIND` around the design: axis, aer, apb or uart (default for a core: axis)")
	flags.StringVar(&f.ticks, "tick-source", "", "ticks come `FROM` the host or the clock (default: the clock for aer or a sensor)")
	flags.Var(&f.clock, "clock", "the rate of clk_i (default: the board's, or 12MHz)")
	flags.Var(&f.baud, "baud", fmt.Sprintf("the UART's bits per second (default %d)", link.DefaultBaud))
	flags.Var(&f.fifo, "fifo", "the depth of each FIFO, a power of two (default: 16 words, or 512 bytes for uart)")
	flags.StringVar(&f.stretch, "stretch", "", "detect_o shows a spike for this `DURATION`; 0 for no such port (default: 100ms for aer and uart)")
	flags.BoolVar(&f.activeLow, "aer-active-low", false, "four-phase requests and acknowledgements rest high")
	flags.BoolVar(&f.probe, "probe", false, "let the host read plateaus, potentials and saturations")
	flags.BoolVar(&f.flash, "flash", false, "a core boots its network from an SPI flash (default: on a board that has one)")
}

func (f *interfaceFlags) clockHz(fallback int64) int64 {
	if f.clock == 0 {
		return fallback
	}
	return int64(f.clock)
}

// config returns the chosen interface for a design, or nil if none is chosen.
func (f *interfaceFlags) config(cmd *cobra.Command, design *compiler.Compiled, clockHz int64) (*link.Config, error) {
	kind := link.Kind(strings.ToLower(f.kind))
	if kind != "" && !slices.Contains(link.Kinds(), kind) {
		return nil, fmt.Errorf("--interface: there is no interface %q: choose axis, aer, apb or uart", f.kind)
	}
	if kind == "" && design.Image != nil {
		kind = link.AXIS
	}
	c := sim.DefaultLink(kind, design)
	if err := checkApplicable(cmd, c); err != nil || kind == "" {
		return nil, err
	}
	c.ClockHz, c.ActiveLow, c.Probed = f.clockHz(clockHz), f.activeLow, f.probe
	if c.Core != nil {
		c.Core.Flash = f.flash
	}
	c.Baud, c.Depth = int64(f.baud.or(uint64(c.Baud))), int(f.fifo.or(uint64(c.Depth)))
	if f.ticks != "" {
		c.Ticks = link.TickSource(strings.ToLower(f.ticks))
	}
	var err error
	if f.stretch == "0" {
		c.Stretch = 0
	} else if f.stretch != "" {
		if c.Stretch, err = model.Duration(f.stretch).In(c.Fabric.Tick); err != nil {
			return nil, fmt.Errorf("--stretch: %w", err)
		}
	}
	return &c, c.Check()
}

// checkApplicable refuses a flag that would have no effect.
func checkApplicable(cmd *cobra.Command, c link.Config) error {
	for _, flag := range []struct {
		name, needs string
		applies     bool
	}{
		{"tick-source", "an --interface", c.Kind != ""},
		{"stretch", "an --interface", c.Kind != ""},
		{"flash", "--target core", c.Core != nil},
		{"baud", "--interface uart", c.Kind == link.UART},
		{"fifo", "--interface axis, apb or uart", c.Kind != "" && c.Kind != link.AER},
		{"probe", "--interface axis, apb or uart", c.Kind != "" && c.Kind != link.AER},
		{"aer-active-low", "--interface aer, or apb or uart with a sensor", c.Kind != "" && c.Kind != link.AXIS && c.AddressMap() != nil},
	} {
		if cmd.Flags().Changed(flag.name) && !flag.applies {
			return fmt.Errorf("--%s needs %s", flag.name, flag.needs)
		}
	}
	return nil
}

// A frequencyFlag is a whole number of hertz, written with a unit.
type frequencyFlag int64

func (f *frequencyFlag) Type() string { return "RATE" }

func (f *frequencyFlag) String() string {
	if *f == 0 {
		return ""
	}
	return fmt.Sprint(int64(*f), "Hz")
}

func (f *frequencyFlag) Set(text string) error {
	text = strings.TrimSpace(text)
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	power, known := map[string]spike.Unit{"hz": 0, "khz": 3, "mhz": 6, "ghz": 9}[strings.ToLower(text[len(number):])]
	hertz, exact, err := spike.Period(1).Count(strings.TrimSpace(number), power)
	if !known || err != nil || !exact || hertz < 1 || hertz > link.MaxClockHz {
		return errors.New("give a whole number of hertz up to 10GHz with its unit, such as 12MHz or 32.768kHz")
	}
	*f = frequencyFlag(hertz)
	return nil
}
