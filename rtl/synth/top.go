package synth

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/rtl"
)

// A BoardTop is a block with a board's pins and a power-on reset around it.
type BoardTop struct {
	Circuit // the top module's file is last
	Board   // with only the pins that the block uses

	pads []pad
}

// ErrClock says that a board cannot make a clock rate.
var ErrClock = errors.New("its PLL cannot make")

// A pad is a port of the board top.
type pad struct {
	Pin
	bit Bit
}

func (p pad) name() string {
	name, direction := p.bit.Name[:len(p.bit.Name)-2], p.bit.Name[len(p.bit.Name)-1:]
	if p.bit.Bits > 1 {
		name += fmt.Sprint("_", p.bit.Index)
	}
	if p.Inverted {
		return name + "_n" + direction
	}
	return name + "_" + direction
}

func (p pad) polarity() string {
	if p.Inverted {
		return "~"
	}
	return ""
}

// Wrap returns a block in a top module of a given name for the board. An interface gets the clock rate that it was
// set up for.
func (b *Board) Wrap(block Block, name string) (*BoardTop, error) {
	t := &BoardTop{Board: Board{Part: b.Part, ClockHz: b.ClockHz}}
	if block.Link != nil {
		t.ClockHz = block.Link.ClockHz
	}
	if !b.CanMake(t.ClockHz) {
		return nil, fmt.Errorf("the board's clock has %g MHz, and %w exactly %g", b.MHz(), ErrClock, t.MHz())
	}
	var problems diag.Problems
	named := map[Bit]bool{}
	for _, pin := range b.Pins {
		if pin.optional && !block.has(pin) {
			continue
		}
		bit, problem := block.bitOf(pin)
		if problem != nil {
			problems.Add(*problem)
		} else if named[bit] = true; pin.Pin != noPin {
			t.pads, t.Pins = append(t.pads, pad{pin, bit}), append(t.Pins, pin)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	if err := block.checkReach(t.pads, named); err != nil {
		return nil, err
	}
	t.Circuit = Circuit{
		Top: name, Files: append(slices.Clone(block.Files), rtl.Stamp(name+".v", "//", t.verilog(block, name, b.ClockHz))),
		UltraPlus: b.isUltraPlus() && block.Link != nil && block.Link.Core != nil,
	}
	return t, nil
}

// powerOnMicroseconds is for how long the reset is held, since block RAM reads as zero just after configuration.
const powerOnMicroseconds = 15

func (t *BoardTop) verilog(block Block, name string, oscillatorHz int64) []byte {
	var ports, assignments strings.Builder
	drivers, button := map[Bit]string{}, "1'b0"
	for i, p := range t.pads {
		direction, comma := "input ", ","
		switch {
		case p.Port == ResetPort:
			button = p.polarity() + p.name()
		case p.bit.Input:
			drivers[p.bit] = p.polarity() + p.name()
		default:
			direction = "output"
			fmt.Fprintf(&assignments, "  assign %s = %s%s;\n", p.name(), p.polarity(), p.bit.Wire())
		}
		if i == len(t.pads)-1 {
			comma = ""
		}
		fmt.Fprintf(&ports, "    %s wire %-24s // pin %s\n", direction, p.name()+comma, p.Pin.Pin)
	}
	drivers[Bit{Port: block.Ports[0]}], drivers[Bit{Port: block.Ports[1]}] = "clock", "~ready_q"
	return fmt.Appendf(nil, `// The design on an iCE40 %s in the package %s, with a clock of %g MHz.

`+"`default_nettype none"+`

module %s (
%s);

  wire clock, locked;

%s
  // Block RAM reads as zero just after configuration, so the reset lasts %d us. The initial values are the
  // ones that configuration gives every flip-flop.
  localparam [31:0] POWER_ON_CLOCKS = %d;
  localparam AGE_BITS = $clog2(POWER_ON_CLOCKS + 1);

  reg  [AGE_BITS-1:0] age_q = 0;
  reg  [         1:0] button_q = 0;  // a synchroniser
  reg                 ready_q = 0;
  wire                settled = age_q == POWER_ON_CLOCKS[AGE_BITS-1:0];

  always @(posedge clock) begin
    if (!settled) age_q <= age_q + 1'b1;
    button_q <= {button_q[0], %s | ~locked};
    ready_q  <= settled & ~button_q[1];
  end

%s
%s
endmodule

`+"`default_nettype wire\n", strings.ToUpper(t.Device), t.Package, t.MHz(), name, &ports, t.clockSource(oscillatorHz), powerOnMicroseconds,
		(t.ClockHz*powerOnMicroseconds+999_999)/1_000_000, button, block.Instance(drivers), &assignments)
}

// MHz is the clock rate.
func (b *Board) MHz() float64 { return float64(b.ClockHz) / 1e6 }

// PCF returns the constraints for nextpnr, with a line for each pin.
func (t *BoardTop) PCF() (text []byte) {
	for _, p := range t.pads {
		command := "set_io"
		if p.PullUp {
			command += " -pullup yes"
		}
		text = fmt.Appendf(text, "%s %s %s\n", command, p.name(), p.Pin.Pin)
	}
	return text
}
