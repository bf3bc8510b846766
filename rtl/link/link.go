// Package link wraps a fabric's Verilog, or a core's, in an interface, from the library in cells/.
package link

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtlcore "github.com/dendra-hw/dendra/rtl/core"
)

//go:embed cells *.tmpl
var library embed.FS

// Wrapped is a fabric inside an interface.
type Wrapped struct {
	*rtl.Verilog        // with the interface's modules, its top last; Ports still describes the fabric
	Top          string // the module that has the Config's Ports
}

// Wrap puts an interface around a fabric, which it leaves as it is.
func Wrap(fabric *rtl.Verilog, c link.Config) (*Wrapped, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	ports := fabric.Ports
	if ports.SeedPort {
		return nil, errors.New("an interface has no seed port: set its parameter SEED instead")
	}
	if len(ports.Inputs) != c.Fabric.Inputs || len(ports.Outputs) != c.Fabric.Outputs || ports.Latency != c.Fabric.Latency {
		return nil, errors.New("the interface is set up for another fabric")
	}
	if c.NeedsState() && c.Fabric.State != (link.Probe{Segments: len(ports.Plateaus), Somas: len(ports.Potentials)}) {
		return nil, errors.New("this interface needs the fabric's ports that show its state")
	}
	return newWrapper(ports, c).around(*fabric, "top.v.tmpl"), nil
}

// around adds the top that a template makes, and the cells that it lacks.
func (w wrapper) around(v rtl.Verilog, template string) *Wrapped {
	v.Modules, v.Extras, v.Ports.Interface = slices.Clone(v.Modules), slices.Clone(v.Extras), w.Name
	top := w.render(template)
	for _, cell := range Parts(strings.ReplaceAll(top, w.Prefix, rtl.LibraryPrefix)) {
		name := w.Prefix + cell + ".v"
		if !slices.ContainsFunc(v.Modules, func(f rtl.File) bool { return f.Name == name }) {
			v.Modules = append(v.Modules, stamp(name, strings.ReplaceAll(LibraryFile(cell, ".v"), rtl.LibraryPrefix, w.Prefix)))
		}
	}
	v.Modules = append(v.Modules, stamp(w.Name+".v", aligned(top)))
	if w.Kind == link.APB {
		v.Extras = append(v.Extras, stamp(w.Name+".h", w.render("apb.h.tmpl")))
	}
	return &Wrapped{&v, w.Name}
}

func stamp(name, text string) rtl.File { return rtl.Stamp(name, "//", []byte(text)) }

// LibraryFile is rtl.LibraryFile for the cells of the interfaces and the cores too.
func LibraryFile(cell, extension string) string {
	for _, cells := range []embed.FS{library, rtlcore.Library} {
		if text, err := cells.ReadFile("cells/" + rtl.LibraryPrefix + cell + extension); err == nil {
			return string(text)
		}
	}
	return rtl.LibraryFile(cell, extension)
}

// Parts returns the library cells that some Verilog uses, each after its own parts.
func Parts(verilog string) (cells []string) {
	instance := regexp.MustCompile(`(?m)^ +` + rtl.LibraryPrefix + `(\w+) `)
	for _, match := range instance.FindAllStringSubmatch(verilog, -1) {
		for _, cell := range append(Parts(LibraryFile(match[1], ".v")), match[1]) {
			if !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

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

func bit(set bool) string { return map[bool]string{false: "1'b0", true: "1'b1"}[set] }

// Summary returns the comment at the head of the top module.
func (w wrapper) Summary() string {
	return map[bool]string{false: "The fabric", true: "A programmable core"}[w.Core != nil] + " behind " + map[link.Kind]string{
		link.AXIS: "AXI4-Stream: a stream of commands in, and a stream of reports out.",
		link.AER:  "address events, in and out, with four-phase handshakes.",
		link.APB:  "APB registers, with an interrupt.",
		link.UART: "a UART: frames of commands in, and frames of reports out.",
	}[w.Kind]
}

// News returns the bits that the sequencer reports as spikes.
func (w wrapper) News() string {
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

// Declarations returns the top module's list of ports.
func (w wrapper) Declarations() string {
	ports := w.Ports()
	ranges, lines := make([]string, len(ports)), make([]string, len(ports))
	var widest, longest int
	for i, p := range ports {
		if p.IsVector() {
			ranges[i] = fmt.Sprintf("[%d:0]", p.Bits-1)
		}
		widest, longest = max(widest, len(ranges[i])), max(longest, len(p.Name))
	}
	for i, p := range ports {
		if i < len(ports)-1 {
			p.Name += ","
		}
		direction := map[bool]string{true: "input", false: "output"}[p.Input]
		line := fmt.Sprintf("    %-6s wire %*s %-*s  // %s", direction, widest, ranges[i], longest+1, p.Name, p.Comment)
		lines[i] = strings.TrimRight(strings.TrimSuffix(line, "// "), " ")
	}
	return strings.Join(lines, "\n")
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
