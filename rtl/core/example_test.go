package core_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/rtl/core"
)

// A core's Verilog is a module of the library, and a network only chooses its parameters.
func ExampleCell() {
	design, err := dendra.Read([]byte(`
inputs: [{name: column, size: 2}]
neurons:
  - name: memory
    htm: {proximal: column, cells: 2, synapses: 1, threshold: 1, initial: 128}`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	var widest int32
	for _, table := range design.Image.Tables {
		widest = max(widest, table.Width)
	}
	cell := core.Cell(design.Image.Shape, int(widest))
	fmt.Println(cell.Name, cell.Parameters[0])
	// Output: htm_core {COLUMNS 2}
}
