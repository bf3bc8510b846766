package htm_test

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw/core/htm"
)

// The geometry alone fixes the hardware.
func ExampleGeometry() {
	geometry := htm.Geometry{Columns: 256, Cells: 8, Basal: 1, Synapses: 16}
	fmt.Println(geometry.Segments(), "segments, and a scan of one takes", geometry.ScanClocks(), "clocks")

	synapse := htm.MakeSynapse(geometry.Source(3, 5), 128)
	fmt.Printf("from cell 5 of column 3, just connected: %#x\n", synapse)
	// Output:
	// 2048 segments, and a scan of one takes 19 clocks
	// from cell 5 of column 3, just connected: 0x1d80
}
