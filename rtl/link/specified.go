package link

import (
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/core"
)

// Specified returns those of an interface's cells that have a specification, with the parameters that it gives them.
func Specified(c link.Config) []rtl.Cell {
	w, rest := wrapper{Config: c}, []rtl.Binding{rtl.Flag("REST", c.ActiveLow)}
	cells := []rtl.Cell{w.SequencerCell()}
	if c.Core != nil {
		cells = append(core.Specified(c.Core.Shape), w.ShellCell(), w.TablesCell())
	}
	cells = append(cells, rtl.Cell{Name: "link_arbiter"})
	if c.AddressMap() != nil && c.Kind != link.AXIS {
		cells = append(cells, rtl.Cell{Name: "link_aer_receiver", Parameters: rest})
	}
	if c.Kind == link.AER {
		return append(cells, rtl.Cell{Name: "link_aer_sender", Parameters: rest})
	}
	size := []rtl.Binding{rtl.Number("WIDTH", 28), rtl.Number("DEPTH", c.Depth)}
	if c.Kind == link.UART {
		size[0] = rtl.Number("WIDTH", 8)
	}
	return append(cells, rtl.Cell{Name: "link_fifo", Parameters: size}, rtl.Cell{Name: "ram", Parameters: size})
}
