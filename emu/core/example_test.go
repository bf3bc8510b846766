package core_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu/core"
)

// A core is loaded record by record, restarted, and then stepped.
func Example() {
	design, err := dendra.ReadFor([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", dendra.Target{Hardware: compiler.Core})
	if err != nil {
		log.Fatal(err)
	}
	machine, err := core.New(design.Image.Shape)
	if err != nil {
		log.Fatal(err)
	}
	for number, table := range design.Image.Tables {
		for i := range table.Len() {
			machine.Fill(uint8(number), int32(i), 1, table.At(i))
		}
	}
	machine.Restart()
	for tick := range int32(5) {
		if tick < 2 {
			machine.Spike(tick) // a, then b
		}
		if _, events := machine.Step(false, false); len(events) > 0 {
			fmt.Println("tick", tick, "fires", design.OutputName(int(events[0].Index)))
		}
	}
	// Output: tick 2 fires ab
}
