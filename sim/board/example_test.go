package board_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

// A host of your own sends these words to put a network into a core, here an emulated one.
func ExampleLoadWords() {
	design, err := dendra.ReadFor([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", dendra.Target{Hardware: compiler.Core})
	if err != nil {
		log.Fatal(err)
	}
	config := sim.DefaultLink(link.AXIS, design.Compiled)
	built, err := rtllink.Core(config, rtllink.DefaultCoreTop)
	if err != nil {
		log.Fatal(err)
	}
	words, err := board.LoadWords(built.Ports.Core, sim.Job{Compiled: design.Compiled})
	if err != nil {
		log.Fatal(err)
	}
	core, err := emulink.NewCore(config)
	if err != nil {
		log.Fatal(err)
	}
	words = append(words, link.Control.Of(uint32(link.Restart)))
	words = append(words, link.Spike.Of(0), link.Step.Of(30), link.Spike.Of(1), link.Step.Of(10), link.Sync.Of(0))
	var heard link.Log
	if err := core.Converse(context.Background(), words, link.Eager, &heard); err != nil {
		log.Fatal(err)
	}
	spike := slices.Index(heard.Reports, link.Spike.Of(0))
	fmt.Println("output 0 spikes after", heard.Reports[spike-1].Value(), "ticks")
	// Output: output 0 spikes after 31 ticks
}
