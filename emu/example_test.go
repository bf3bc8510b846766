package emu_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/model/spike"
)

// Run takes many ticks at once, which is far faster than Step.
func ExampleMachine_Run() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	const a, b = 0, 1
	machine := emu.New(design.Design, emu.Config{Edges: true})
	var trace spike.Trace
	err = machine.Run(spike.Batch{Spikes: []spike.Event{spike.At(10, a), spike.At(40, b)}, Until: 1000}, &trace)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a plateau from tick", trace.Edges[0].Tick(), "to", trace.Edges[1].Tick())
	fmt.Println("a spike at", trace.Spikes[0].Tick())
	// Output:
	// a plateau from tick 12 to 62
	// a spike at 41
}
