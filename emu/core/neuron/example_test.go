package neuron_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/emu/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A tick costs clocks only for what is awake.
func Example() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	shape, err := place.Size(network)
	if err != nil {
		log.Fatal(err)
	}
	image, err := place.Onto(network, shape)
	if err != nil {
		log.Fatal(err)
	}
	machine := neuron.New(shape)
	for number, table := range image.Tables {
		for i := range table.Len() {
			machine.Store(uint8(number), int32(i), table.At(i))
		}
	}
	machine.Restart()
	machine.Step(false, false) // in tick 0 everything is awake
	idle, _ := machine.Step(false, false)
	machine.Spike(0)
	machine.Step(false, false)
	busy, _ := machine.Step(false, false)
	fmt.Println(idle, "clocks at rest, and", busy, "with a spike under way")
	// Output: 8 clocks at rest, and 12 with a spike under way
}
