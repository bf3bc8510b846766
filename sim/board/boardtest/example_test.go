package boardtest_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

// A core's emulator boots from this flash through its pins, and finds it erased.
func ExampleFlash() {
	design, err := dendra.ReadFor([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", dendra.Target{Hardware: compiler.Core})
	if err != nil {
		log.Fatal(err)
	}
	config := sim.DefaultLink(link.AXIS, design.Compiled)
	config.Core.Flash = true
	machine, err := emulink.NewCore(config)
	if err != nil {
		log.Fatal(err)
	}
	flash := boardtest.NewFlash(22)
	selected := false
	for range 100_000 {
		flash.Serve(machine)
		machine.Clock()
		selected = selected || machine.Get(link.FlashSelect) == 0
	}
	fmt.Println("the core looked:", selected)
	fmt.Printf("%d MiB of %#x\n", len(flash.Bytes)>>20, flash.Bytes[link.SlotAddress(0)])
	// Output:
	// the core looked: true
	// 4 MiB of 0xff
}
