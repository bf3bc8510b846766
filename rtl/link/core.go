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
	return rtl.Cell{Name: "link_shell", Parameters: [][2]string{
		number("PARTS", link.Parts(w.Core.RecordBits())), number("INPUT_BITS", w.Core.InputBits()), number("REGISTERS", w.Core.Registers()),
		{"HAS_FLASH", bit(w.Core.Flash)},
		{"HAS_DIVIDER", bit(w.Ticks == link.ClockTicks)}, {"HAS_SENSOR", bit(w.AddressMap() != nil)},
	}}
}

// TablesCell returns the cell through which a host reaches the core's tables.
func (w wrapper) TablesCell() rtl.Cell {
	var depths []string
	deepest := int32(link.LabelDepth)
	for _, t := range slices.Backward(w.Core.Tables) {
		depths, deepest = append(depths, fmt.Sprintf("%06x", t.Depth)), max(deepest, t.Depth)
	}
	return rtl.Cell{Name: "link_tables", Parameters: [][2]string{
		number("TABLES", len(depths)), {"DEPTHS", fmt.Sprintf("%d'h%s", 24*len(depths), strings.Join(depths, "_"))},
		number("INDEX_BITS", bits.Len32(uint32(deepest))), number("RECORD_BITS", w.Core.RecordBits()), number("INPUT_BITS", w.Core.InputBits()),
	}}
}

// parameters returns the lines that give a cell its parameters.
func parameters(c rtl.Cell) string {
	var lines []string
	for _, p := range c.Parameters {
		lines = append(lines, fmt.Sprintf("      .%s(%s)", p[0], p[1]))
	}
	return strings.Join(lines, ",\n")
}
