package link_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/sim"
)

// A host drives AXI4-Stream clock by clock.
func Example() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	machine, err := emulink.New(design.Design, sim.DefaultLink(link.AXIS, design.Compiled))
	if err != nil {
		log.Fatal(err)
	}
	commands := []link.Word{link.Spike.Of(0), link.Step.Of(30), link.Spike.Of(1), link.Step.Of(10)}
	machine.Set(link.ReportReady, 1)
	tick := uint32(0)
	for range 200 {
		machine.Set(link.CommandValid, 0)
		if len(commands) > 0 && machine.Get(link.CommandReady) == 1 {
			machine.Set(link.CommandValid, 1)
			machine.Set(link.CommandData, uint32(commands[0]))
			commands = commands[1:]
		}
		if report := link.Word(machine.Get(link.ReportData)); machine.Get(link.ReportValid) == 1 {
			if report.Code() == link.Step {
				tick += report.Value()
			} else {
				fmt.Println("tick", tick, "fires", design.OutputName(int(report.Value())))
			}
		}
		machine.Clock()
	}
	// Output: tick 31 fires ab
}
