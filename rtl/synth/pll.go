package synth

import (
	"fmt"
	"slices"
)

// A pll is the setting of an iCE40's PLL, by the names of its data sheet.
type pll struct{ divr, divf, divq, filter int64 }

// pllFor returns a setting that makes exactly one rate from another.
func pllFor(from, to int64) (pll, bool) {
	const mhz = 1_000_000
	for divr := range int64(16) {
		compared := from / (divr + 1)
		for divq := int64(1); divq <= 6; divq++ {
			oscillating := to << divq
			if factor := oscillating * (divr + 1) / from; factor*from == oscillating*(divr+1) && factor <= 128 &&
				10*mhz <= compared && from <= 133*mhz && 533*mhz <= oscillating && oscillating <= 1066*mhz && 16*mhz <= to && to <= 275*mhz {
				filter, _ := slices.BinarySearch([]int64{0, 17 * mhz, 26 * mhz, 44 * mhz, 66 * mhz, 101 * mhz}, compared+1)
				return pll{divr, factor - 1, divq, int64(filter)}, true
			}
		}
	}
	return pll{}, false
}

// CanMake reports whether the board can clock a design at a rate: its oscillator's, or one from its PLL.
func (b *Board) CanMake(hertz int64) bool {
	_, found := pllFor(b.ClockHz, hertz)
	return hertz == b.ClockHz || found && b.Device != "lp384"
}

// clockSource returns the Verilog that drives the wires clock and locked from the oscillator's pin.
func (t *BoardTop) clockSource(oscillatorHz int64) string {
	const direct = "  assign {clock, locked} = {clk_i, 1'b1};\n"
	if t.ClockHz == oscillatorHz {
		return direct
	}
	cell, input := "SB_PLL40_CORE", "REFERENCECLK"
	if t.isUltraPlus() && slices.ContainsFunc(t.Pins, func(p Pin) bool { return p.Port == ClockPort && p.Pin == "35" }) {
		cell, input = "SB_PLL40_PAD", "PACKAGEPIN" // the PLL takes that pin's input for itself
	}
	p, _ := pllFor(oscillatorHz, t.ClockHz)
	return fmt.Sprintf("`ifdef SYNTHESIS"+`
  // From the oscillator's %g MHz
  %s #(
      .FEEDBACK_PATH("SIMPLE"),
      .DIVR         (4'd%d),
      .DIVF         (7'd%d),
      .DIVQ         (3'd%d),
      .FILTER_RANGE (3'd%d)
  ) pll (
      .%-12s(clk_i),
      .RESETB      (1'b1),
      .BYPASS      (1'b0),
      .PLLOUTGLOBAL(clock),
      .LOCK        (locked)
  );
`+"`else\n  // A simulation drives clk_i at the PLL's rate.\n%s`endif\n", float64(oscillatorHz)/1e6, cell, p.divr, p.divf, p.divq, p.filter, input, direct)
}
