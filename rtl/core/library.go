// Package core holds the Verilog of the programmable cores, in cells/. Package rtl/link puts a shell around one.
package core

import (
	"embed"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/rtl"
)

// Library holds the cells.
//
//go:embed cells
var Library embed.FS

var modules = map[core.Kind]string{core.Neurons: "neuron_core", core.HTM: "htm_core"}

// Cell returns the module of a core with its parameters, given the width of its widest table.
func Cell(shape core.Shape, recordBits int) rtl.Cell {
	cell := rtl.Cell{Name: modules[shape.Kind]}
	for _, p := range shape.Parameters {
		cell.Parameters = append(cell.Parameters, rtl.Number(p.Name, p.Value))
	}
	cell.Parameters = append(cell.Parameters, rtl.Number("RECORD_BITS", recordBits))
	return cell
}
