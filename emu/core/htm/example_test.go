package htm_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu/core/htm"
)

// The second column bursts when it is a surprise. Once it has been seen after the first, one cell fires.
func Example() {
	design, err := dendra.Read([]byte(`
inputs: [{name: column, size: 2}]
neurons:
  - name: memory
    htm: {proximal: column, cells: 2, synapses: 1, threshold: 1, initial: 128}`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	machine, err := htm.New(design.Image.Shape)
	if err != nil {
		log.Fatal(err)
	}
	for number, table := range design.Image.Tables {
		for i := range table.Len() {
			machine.Store(uint8(number), int32(i), table.At(i))
		}
	}
	machine.Restart()
	const watch, learn = false, true
	for range 2 {
		machine.Spike(0)
		machine.Step(watch, learn)
		machine.Spike(1)
		_, spikes := machine.Step(watch, learn)
		fmt.Println("cells that fire:", len(spikes))
		machine.Step(watch, learn) // silence ends the sequence
	}
	// Output:
	// cells that fire: 2
	// cells that fire: 1
}
