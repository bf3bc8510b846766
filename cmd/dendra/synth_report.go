package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

// The ways in which a design fails its target.
const (
	tooLarge = "does not fit"
	tooSlow  = "misses timing"
)

// A synthReport has the figures that its target gives.
type synthReport struct {
	Target    string `json:"target"`
	Top       string `json:"top"`
	Interface string `json:"interface,omitempty"`
	Failure   string `json:"failure,omitempty"`

	Cells       *synth.Use   `json:"logic_cells,omitempty"`
	RAM         *synth.Use   `json:"ram_blocks,omitempty"`
	SPRAM       *synth.Use   `json:"spram_blocks,omitempty"`
	DSP         *synth.Use   `json:"dsp_blocks,omitempty"`
	OfferedBits int64        `json:"offered_ram_bits,omitempty"` // if a core's tables need more
	Estimated   bool         `json:"estimated,omitempty"`        // those two, since synthesis was not tried
	Costs       []synth.Cost `json:"costs,omitempty"`
	*synth.Counts
	Area      *float64       `json:"area,omitempty"`
	CellTypes map[string]int `json:"cell_types,omitempty"`

	ClockMHz    float64      `json:"clock_mhz,omitempty"`
	MaxMHz      float64      `json:"max_mhz,omitempty"`
	WorstClocks int64        `json:"worst_clocks_per_tick,omitempty"` // of a core
	RealTimeHz  float64      `json:"real_time_hz,omitempty"`
	Slack       *float64     `json:"slack_ns,omitempty"`
	SlowestPath []string     `json:"slowest_path,omitempty"`
	Power       *powerReport `json:"power,omitempty"`

	Pins       []synth.Pin `json:"pins,omitempty"`
	RAMWrapper string      `json:"ram_wrapper,omitempty"`
	Netlist    string      `json:"netlist,omitempty"`
	Bitstream  string      `json:"bitstream,omitempty"`

	image *core.Image
}

type powerReport struct {
	synth.Power
	Energy       float64 `json:"joules_per_tick"`
	MeanActivity float64 `json:"changes_per_cell_and_clock"`
	Ticks        int64   `json:"ticks"`
	Spikes       int64   `json:"spikes"` // on which the netlist and the reference agree
}

func describeInterface(c *link.Config) string {
	if c == nil {
		return ""
	}
	text := string(c.Kind)
	if c.Kind == link.UART {
		text += fmt.Sprintf(" at %d baud", c.Baud)
	}
	if text += ", ticks from the " + string(c.Ticks); c.Core != nil && c.Core.Flash {
		text += ", boots from flash"
	}
	return text
}

// tooLarge ranks the fabric's parts, and what else synthesis has found.
func (r *synthReport) tooLarge(size rtl.Size) {
	if r.Failure = tooLarge; r.image != nil {
		return
	}
	parts := slices.Clone(size.Parts)
	if rest := (rtl.Cost{What: "the interface and the rest", Cells: max(0, r.Cells.Used-size.Cells), RAMBlocks: max(0, r.RAM.Used-size.RAMBlocks)}); rest.Cells+rest.RAMBlocks > 0 {
		parts = append(parts, rest)
	}
	r.Costs = synth.Costs(parts, r.Cells.Fits() && !r.RAM.Fits())
}

// explanation says why the design failed.
func (r *synthReport) explanation() string {
	var text strings.Builder
	fmt.Fprintf(&text, "the design %s on %s: ", r.Failure, r.Target)
	if r.Failure == tooSlow {
		fmt.Fprintf(&text, "it reaches %.1f MHz, and the clock has %g", r.MaxMHz, r.ClockMHz)
		if r.MaxMHz >= r.ClockMHz {
			text.WriteString(", which leaves too little time outside the ports")
		}
		if len(r.SlowestPath) > 0 {
			text.WriteString("\nthe slowest path runs through " + strings.Join(r.SlowestPath, ", "))
		}
		return text.String()
	}
	if r.image != nil {
		return text.String() + r.coreNeeds()
	}
	about := ""
	if r.Estimated {
		about = "about "
	}
	fmt.Fprintf(&text, "it needs %s%d logic cells of %d, and %s of %d",
		about, r.Cells.Used, r.Cells.Available, count(r.RAM.Used, "RAM block"), r.RAM.Available)
	if r.Cells.Fits() && r.RAM.Fits() {
		text.WriteString(", which is too full to place")
	}
	const mostRows = 8
	text.WriteString("\nwhat costs most, by estimate:\n   cells  RAM")
	for _, c := range r.Costs[:min(len(r.Costs), mostRows)] {
		fmt.Fprintf(&text, "\n%8d %4d  %s", c.Cells, c.RAMBlocks, c.What)
	}
	if more := len(r.Costs) - mostRows; more > 0 {
		fmt.Fprintf(&text, "\nand %s, which --json lists", count(more, "smaller part"))
	}
	return text.String()
}

// coreNeeds says what a core is short of, and where its RAM goes.
func (r *synthReport) coreNeeds() string {
	text := fmt.Sprintf("its tables have %d bits, and the part has %d of RAM", r.image.RAMBits(), r.OfferedBits)
	if !r.Estimated {
		var needs []string
		fits := true
		for _, u := range r.uses() {
			needs, fits = append(needs, fmt.Sprintf("%d %s of %d", u.Used, u.name, u.Available)), fits && u.Fits()
		}
		if text = "it needs " + listed(needs); fits {
			text += ", which is too full to place"
		}
	}
	text += "\nits tables, which --size and --headroom change:\n records  bits"
	for _, t := range r.image.Tables {
		if t.Depth > 0 {
			text += fmt.Sprintf("\n%8d %5d  %s", t.Depth, t.Width, t.Name)
		}
	}
	return text
}

type namedUse struct {
	name string
	*synth.Use
}

func (r *synthReport) uses() []namedUse {
	all := []namedUse{{"logic cells", r.Cells}, {"RAM blocks", r.RAM}, {"SPRAM blocks", r.SPRAM}, {"DSP blocks", r.DSP}}
	return slices.DeleteFunc(all, func(u namedUse) bool { return u.Use == nil })
}

func (r *synthReport) print(out io.Writer) error {
	table := columns(out)
	row := func(name, text string) {
		if text != "" {
			fmt.Fprintf(table, "%s\t%s\n", name, text)
		}
	}
	row("target", r.Target)
	row("top", r.Top)
	row("interface", r.Interface)
	if r.WorstClocks > 0 {
		row("real time", fmt.Sprintf("needs %s for this network's worst tick, of %s", megahertz(r.RealTimeHz), count(r.WorstClocks, "clock")))
	}
	switch {
	case r.Cells != nil:
		row("logic cells", fmt.Sprintf("%d of %d (%.0f%%)", r.Cells.Used, r.Cells.Available, 100*float64(r.Cells.Used)/float64(r.Cells.Available)))
		for _, u := range r.uses()[1:] {
			row(u.name, fmt.Sprintf("%d of %d", u.Used, u.Available))
		}
		row("clock rate", fmt.Sprintf("%.1f MHz at most; the board has %g", r.MaxMHz, r.ClockMHz))
		row("bitstream", r.Bitstream)
		return table.Flush()
	case r.Counts != nil:
		row("logic", fmt.Sprintf("%s, %s, %s, %s", count(r.LUTs, "LUT"), count(r.FlipFlops, "flip-flop"), count(r.Carries, "carry cell"), count(r.RAMs, "RAM cell")))
		var types []string
		for _, name := range slices.Sorted(maps.Keys(r.CellTypes)) {
			types = append(types, fmt.Sprint(r.CellTypes[name], " ", name))
		}
		row("cells", strings.Join(types, ", "))
	default:
		var cells int
		for _, n := range r.CellTypes {
			cells += n
		}
		row("area", fmt.Sprintf("%.0f in the library's unit, %s", *r.Area, count(cells, "cell")))
		row("clock rate", fmt.Sprintf("%.1f MHz at most; slack %.2f ns at %g", r.MaxMHz, *r.Slack, r.ClockMHz))
		if r.RAMWrapper != "" {
			row("RAM", "built from flip-flops; "+r.RAMWrapper+" holds all of it")
		}
	}
	if p := r.Power; p != nil {
		row("power", fmt.Sprintf("%s at one tick per clock: %s clock, %s activity, %s leakage",
			withPrefix(p.Total, "W"), withPrefix(p.Clock, "W"), withPrefix(p.Activity, "W"), withPrefix(p.Leakage, "W")))
		row("energy", withPrefix(p.Energy, "J")+" per tick")
		if p.Spikes > 0 {
			row("check", fmt.Sprintf("the netlist and the reference agree on %s over %s", count(p.Spikes, "spike"), count(p.Ticks, "tick")))
		} else {
			row("check", "no output spiked, so the comparison with the reference shows nothing")
		}
	}
	row("netlist", r.Netlist)
	return table.Flush()
}

// withPrefix writes a small quantity to three digits.
func withPrefix(value float64, unit string) string {
	prefixes := []string{"", "m", "µ", "n", "p", "f"}
	for ; value != 0 && math.Abs(value) < 0.9995 && len(prefixes) > 1; prefixes = prefixes[1:] {
		value *= 1000
	}
	return fmt.Sprintf("%.3g %s%s", value, prefixes[0], unit)
}
