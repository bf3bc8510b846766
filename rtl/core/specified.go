package core

import (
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
	agenda := func(members, planes int32) rtl.Cell {
		return rtl.Cell{Name: "core_agenda", Parameters: []rtl.Binding{rtl.Number("MEMBERS", members), rtl.Number("PLANE_BITS", core.IndexBits(planes))}}
	}
	cells = append(cells, agenda(shape.Sources, shape.Planes()), agenda(shape.Nodes, 2))
	if shape.Arbiters > 0 {
		cells = append(cells, rtl.Cell{Name: "core_race", Parameters: []rtl.Binding{
			rtl.Number("INDEX_BITS", shape.NodeBits()), rtl.Number("SCORE_BITS", max(shape.DriveBits, 22)+2),
		}})
	}
	return cells
}
