package link

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtlcore "github.com/dendra-hw/dendra/rtl/core"
)

// DefaultCoreTop starts the name of each module of a core, unless another is given.
const DefaultCoreTop = "dendra_core"

// Core returns the Verilog of a programmable core inside its shell and an interface. But for a sensor's map and the
// stretch, nothing in it depends on a network.
func Core(c link.Config, top string) (*Wrapped, error) {
	top = cmp.Or(top, DefaultCoreTop)
	v, err := rtl.Empty(top)
	if err := cmp.Or(err, c.Check()); err != nil {
		return nil, err
	}
	v.Ports.Core = &rtl.Core{
		Shape: c.Core.Shape, ClockHz: c.ClockHz, Depth: c.Depth, Timed: c.Ticks == link.ClockTicks, Sensor: c.SensorDigest(), Flash: c.Core.Flash,
		Seal: c.Constants()[link.Sealing],
	}
	return newWrapper(v.Ports, c).around(v, "core.v.tmpl"), nil
}

// CoreCell returns the core itself.
func (w wrapper) CoreCell() rtl.Cell { return rtlcore.Cell(w.Core.Shape, w.Core.RecordBits()) }

// ShellCell returns the cell that drives the core.
func (w wrapper) ShellCell() rtl.Cell {
	return rtl.Cell{Name: "link_shell", Parameters: []rtl.Binding{
		rtl.Number("PARTS", link.Parts(w.Core.RecordBits())), rtl.Number("INPUT_BITS", w.Core.InputBits()), rtl.Number("REGISTERS", w.Core.Registers()),
		rtl.Flag("HAS_FLASH", w.Core.Flash),
		rtl.Flag("HAS_DIVIDER", w.Ticks == link.ClockTicks), rtl.Flag("HAS_SENSOR", w.AddressMap() != nil),
	}}
}

// TablesCell returns the cell through which a host reaches the core's tables.
func (w wrapper) TablesCell() rtl.Cell {
	var depths []string
	deepest := int32(link.LabelDepth)
	for _, t := range slices.Backward(w.Core.Tables) {
		depths, deepest = append(depths, fmt.Sprintf("%06x", t.Depth)), max(deepest, t.Depth)
	}
	return rtl.Cell{Name: "link_tables", Parameters: []rtl.Binding{
		rtl.Number("TABLES", len(depths)), {Name: "DEPTHS", Value: fmt.Sprintf("%d'h%s", 24*len(depths), strings.Join(depths, "_"))},
		rtl.Number("INDEX_BITS", bits.Len32(uint32(deepest))), rtl.Number("RECORD_BITS", w.Core.RecordBits()), rtl.Number("INPUT_BITS", w.Core.InputBits()),
	}}
}
