package htm_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/compiler/htm"
	"github.com/dendra-hw/dendra/model"
)

func Example() {
	network, _, err := model.Load([]byte(`
inputs: [{name: column, size: 2}]
neurons:
  - name: memory
    htm: {proximal: column, cells: 2, synapses: 1, threshold: 1, initial: 128}`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	geometry := htm.Geometry(network.Memory)
	fmt.Println(geometry.Columns, "columns with", geometry.Segments(), "segments")
	fmt.Println("its own core:", htm.Fits(network.Memory, htm.Map(network).Shape))

	geometry.Cells = 4
	fmt.Println("another:", htm.Fits(network.Memory, geometry.Shape()))
	// Output:
	// 2 columns with 4 segments
	// its own core: <nil>
	// another: the network needs a core with CELLS 2, and this one has 4
}
