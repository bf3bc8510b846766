package link

import (
	"strconv"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/core"
)

// Specified returns those of an interface's cells that have a specification, with the parameters that it gives them.
func Specified(c link.Config) []rtl.Cell {
	hasSensor, rest := c.AddressMap() != nil, [][2]string{{"REST", bit(c.ActiveLow)}}
	cells := []rtl.Cell{{Name: "link_sequencer", Parameters: [][2]string{
		number("INPUTS", c.Fabric.Inputs), number("OUTPUTS", max(1, c.Watched())),
		number("LINE_BITS", link.IndexBits(c.Fabric.Inputs)), number("LATENCY", c.Fabric.Latency),
		number("REGISTERS", c.Probe().Registers()), {"HAS_PROBE", bit(c.Probed)},
		{"HAS_DIVIDER", bit(c.Ticks == link.ClockTicks)}, {"HAS_SENSOR", bit(hasSensor)},
	}}}
	if w := (wrapper{Config: c}); c.Core != nil {
		cells = append(core.Specified(c.Core.Shape), w.ShellCell(), w.TablesCell())
	}
	cells = append(cells, rtl.Cell{Name: "link_arbiter"})
	if hasSensor && c.Kind != link.AXIS {
		cells = append(cells, rtl.Cell{Name: "link_aer_receiver", Parameters: rest})
	}
	if c.Kind == link.AER {
		return append(cells, rtl.Cell{Name: "link_aer_sender", Parameters: rest})
	}
	size := [][2]string{number("WIDTH", 28), number("DEPTH", c.Depth)}
	if c.Kind == link.UART {
		size[0] = number("WIDTH", 8)
	}
	return append(cells, rtl.Cell{Name: "link_fifo", Parameters: size}, rtl.Cell{Name: "ram", Parameters: size})
}

func number(name string, value int) [2]string { return [2]string{name, strconv.Itoa(value)} }
