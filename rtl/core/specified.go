package core

import (
	"strconv"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/rtl"
)

// Specified returns those of a core's cells that have a specification, with the parameters that it gives them.
func Specified(named core.Shape) (cells []rtl.Cell) {
	shape, err := neuron.ShapeOf(named)
	if named.Kind != core.Neurons || err != nil {
		return nil
	}
	number := func(name string, value int32) [2]string { return [2]string{name, strconv.Itoa(int(value))} }
	agenda := func(members, planes int32) rtl.Cell {
		return rtl.Cell{Name: "core_agenda", Parameters: [][2]string{number("MEMBERS", members), number("PLANE_BITS", core.IndexBits(planes))}}
	}
	cells = append(cells, agenda(shape.Sources, shape.Planes()), agenda(shape.Nodes, 2))
	if shape.Arbiters > 0 {
		cells = append(cells, rtl.Cell{Name: "core_race", Parameters: [][2]string{
			number("INDEX_BITS", shape.NodeBits()), number("SCORE_BITS", max(shape.DriveBits, 22)+2),
		}})
	}
	return cells
}
