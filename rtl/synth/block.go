package synth

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
)

// A Block is a circuit whose ports are known, so that a shell can join them to pins: a fabric, or an interface
// around one.
type Block struct {
	Circuit
	Ports []link.Port  // the clock and the reset first
	Link  *link.Config // nil for a bare fabric
}

// Fabric returns the block of a bare fabric that has neither plateau_o nor seed_i.
func Fabric(v *rtl.Verilog) Block {
	return Block{Circuit: Circuit{Top: v.Ports.Top, Files: v.Modules}, Ports: []link.Port{
		{Signal: link.Clock, Name: ClockPort, Input: true, Bits: 1},
		{Signal: link.Reset, Name: ResetPort, Input: true, Bits: 1},
		{Signal: link.CommandValid, Name: "step_i", Input: true, Bits: 1, Idle: "1'b0"},
		{Signal: link.CommandData, Name: "spike_i", Input: true, Bits: max(1, len(v.Ports.Inputs)), Idle: "0"},
		{Signal: link.ReportData, Name: "spike_o", Bits: max(1, len(v.Ports.Outputs))},
	}}
}

// Interface returns the block of a fabric that has been wrapped in an interface.
func Interface(v *rtl.Verilog, c link.Config) Block {
	return Block{Circuit{Top: v.Ports.Interface, Files: v.Modules}, c.Ports(), &c}
}

// asynchronous reports whether a port leads straight into a synchroniser.
func (b Block) asynchronous(p link.Port) bool {
	return p.Signal == link.Receive || p.Signal == link.SpikeAcknowledge || p.Signal == link.TickRequest ||
		p.Signal == link.SensorRequest && b.Link.Kind != link.AXIS
}

// A Bit is one bit of a port.
type Bit struct {
	link.Port
	Index int
}

func (b Bit) String() string {
	if b.Bits == 1 {
		return b.Name
	}
	return fmt.Sprintf("%s[%d]", b.Name, b.Index)
}

const blockInstance, wirePrefix = "block", "block_"

// Wire names an output bit in the module that holds the block's Instance.
func (b Bit) Wire() string { return fmt.Sprintf("%s%s[%d]", wirePrefix, b.Name, b.Index) }

// BitsOf lists the bits of a port.
func BitsOf(port link.Port) []Bit {
	bits := make([]Bit, port.Bits)
	for i := range bits {
		bits[i] = Bit{port, i}
	}
	return bits
}

var outputName = regexp.MustCompile(`\b\w+_o\b`)

// Instance returns Verilog that holds the block, with a wire for each output. Drivers gives the expression for
// each input bit; an input with none is idle.
func (b Block) Instance(drivers map[Bit]string) string {
	var wires, outputs, connections []string
	width := len(slices.MaxFunc(b.Ports, func(p, q link.Port) int { return len(p.Name) - len(q.Name) }).Name)
	for _, port := range b.Ports {
		signal := wirePrefix + port.Name
		if port.Input {
			signal = driver(port, drivers)
		} else {
			wires, outputs = append(wires, fmt.Sprintf("  wire [%d:0] %s;\n", port.Bits-1, signal)), append(outputs, signal)
		}
		connections = append(connections, fmt.Sprintf("      .%-*s(%s)", width, port.Name, signal))
	}
	return fmt.Sprintf("%s\n  %s %s (\n%s\n  );\n\n  // Not every output has a pin.\n  wire unused_outputs = &{1'b0, %s};\n",
		strings.Join(wires, ""), b.Top, blockInstance, strings.Join(connections, ",\n"), strings.Join(outputs, ", "))
}

func driver(port link.Port, drivers map[Bit]string) string {
	signals, driven := slices.Repeat([]string{"1'b0"}, port.Bits), false
	for _, bit := range BitsOf(port) {
		if signal, found := drivers[bit]; found {
			signals[port.Bits-1-bit.Index], driven = signal, true
		}
	}
	switch {
	case !driven:
		return outputName.ReplaceAllString(port.Idle, wirePrefix+"$0")
	case port.Bits == 1:
		return signals[0]
	}
	return "{" + strings.Join(signals, ", ") + "}"
}

// RAMFile names the files of the modules that hold all RAM, or nothing if the design has none. A fabric has one.
func (c Circuit) RAMFile() string {
	var names []string
	for _, file := range c.Files {
		if ramFile.MatchString(file.Name) {
			names = append(names, file.Name)
		}
	}
	return strings.Join(names, ", ")
}

var ramFile = regexp.MustCompile(`__(ram|core_table|core_store)\.v$`)
