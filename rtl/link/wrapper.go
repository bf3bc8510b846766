package link

import (
	"bytes"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
)

// A wrapper is what the templates see.
type wrapper struct {
	link.Config
	Name, Prefix, Inner         string
	Plateaus                    int // the width of the fabric's plateau_o, if it has one
	Somas                       int // that of its saturated_o
	LineBits, IndexBits         int
	AddressBits                 int // 0 without a sensor port
	HostPorts                   []link.Port
	Divided                     bool
	DividerBits                 int
	DividerRewind, DividerTicks int64
}

func newWrapper(fabric rtl.Ports, c link.Config) wrapper {
	prefix := fabric.Top + strings.TrimPrefix(rtl.LibraryPrefix, "dendra")
	w := wrapper{
		Config: c, Name: prefix + string(c.Kind), Prefix: prefix, Inner: fabric.Top, Divided: c.Ticks == link.ClockTicks,
		LineBits: link.IndexBits(c.Fabric.Inputs), IndexBits: link.IndexBits(c.Fabric.Outputs), Somas: len(fabric.Potentials),
	}
	if !fabric.NoState {
		w.Plateaus = max(1, len(fabric.Plateaus))
	}
	if w.Divided {
		clocks, ticks := c.Divider()
		w.DividerRewind, w.DividerTicks, w.DividerBits = clocks-ticks, ticks, bits.Len64(uint64(clocks))
	}
	for _, p := range c.Ports() {
		if p.Signal == link.SensorAddress {
			w.AddressBits = p.Bits
		} else if link.Reset < p.Signal && p.Signal < link.SensorAddress {
			w.HostPorts = append(w.HostPorts, p)
		}
	}
	return w
}

func (w wrapper) render(name string) string {
	functions := template.FuncMap{
		"top":        func(width int) int { return max(width, 1) - 1 },
		"max":        func(a, b int) int { return max(a, b) },
		"upper":      strings.ToUpper,
		"bit":        bit,
		"parameters": parameters,
		"backward": func(list []core.Parameter) []core.Parameter {
			list = slices.Clone(list)
			slices.Reverse(list)
			return list
		},
	}
	var text bytes.Buffer
	if err := template.Must(template.New(name).Funcs(functions).ParseFS(library, name, "shared.v.tmpl")).Execute(&text, w); err != nil {
		panic(err) // the templates are this package's own
	}
	return text.String()
}

func bit(set bool) string { return rtl.Flag("", set).Value }

// Summary returns the comment at the head of the top module.
func (w wrapper) Summary() string {
	return map[bool]string{false: "The fabric", true: "A programmable core"}[w.Core != nil] + " behind " + map[link.Kind]string{
		link.AXIS: "AXI4-Stream: a stream of commands in, and a stream of reports out.",
		link.AER:  "address events, in and out, with four-phase handshakes.",
		link.APB:  "APB registers, with an interrupt.",
		link.UART: "a UART: frames of commands in, and frames of reports out.",
	}[w.Kind]
}

// ReportedBits returns the bits that the sequencer reports as spikes.
func (w wrapper) ReportedBits() string {
	if !w.Probed {
		return "outputs"
	}
	var parts []string
	if n := w.Probe().Somas; n > 0 {
		parts = append(parts, fmt.Sprintf("watching ? saturated : %d'd0", n))
	}
	if n := w.Probe().Segments; n > 0 {
		parts = append(parts, fmt.Sprintf("watching ? changed : %d'd0", n))
	}
	if w.Fabric.Outputs > 0 {
		parts = append(parts, "outputs")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// FirstLine returns the input of the grid's first cell for a polarity, or -1 if that is left out.
func (w wrapper) FirstLine(on bool) int32 {
	sensor := w.AddressMap()
	if line, kept := sensor.Line(sensor.Left, sensor.Top, on); kept {
		return line
	}
	return -1
}

// SequencerCell returns the cell that drives a fabric.
func (w wrapper) SequencerCell() rtl.Cell {
	return rtl.Cell{Name: "link_sequencer", Parameters: []rtl.Binding{
		rtl.Number("INPUTS", w.Fabric.Inputs), rtl.Number("OUTPUTS", max(1, w.Watched())),
		rtl.Number("LINE_BITS", link.IndexBits(w.Fabric.Inputs)), rtl.Number("LATENCY", w.Fabric.Latency),
		rtl.Number("REGISTERS", w.Probe().Registers()), rtl.Flag("HAS_PROBE", w.Probed),
		rtl.Flag("HAS_DIVIDER", w.Ticks == link.ClockTicks), rtl.Flag("HAS_SENSOR", w.AddressMap() != nil),
	}}
}

// Declarations returns the top module's list of ports.
func (w wrapper) Declarations() string {
	var ports []rtl.Port
	for _, p := range w.Ports() {
		port := rtl.Port{Direction: "output", Name: p.Name, Comment: p.Comment}
		if p.Input {
			port.Direction = "input"
		}
		if p.IsVector() {
			port.Range = fmt.Sprintf("[%d:0]", p.Bits-1)
		}
		ports = append(ports, port)
	}
	return rtl.Declarations(ports)
}

// parameters returns the lines that give a cell its parameters.
func parameters(c rtl.Cell) string {
	var lines []string
	for _, p := range c.Parameters {
		lines = append(lines, fmt.Sprintf("      .%s(%s)", p.Name, p.Value))
	}
	return strings.Join(lines, ",\n")
}

// aligned lines up the brackets in each list of ports or parameters, as in the fabric's own files.
func aligned(verilog string) string {
	return regexp.MustCompile(`(?m)(^ +\.\w+\(.*\n)+`).ReplaceAllStringFunc(verilog, func(list string) string {
		var column int
		for line := range strings.Lines(list) {
			column = max(column, strings.Index(line, "("))
		}
		var text strings.Builder
		for line := range strings.Lines(list) {
			name, rest, _ := strings.Cut(line, "(")
			fmt.Fprintf(&text, "%-*s(%s", column, name, rest)
		}
		return text.String()
	})
}
