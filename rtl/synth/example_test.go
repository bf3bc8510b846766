package synth_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

// A user's pins are laid over those of a board.
func ExampleBoard_With() {
	text, _ := synth.BuiltInBoard("icebreaker")
	board, err := synth.ReadBoard(text, "icebreaker")
	if err != nil {
		log.Fatal(err)
	}
	board, err = board.With([]byte("set_io tx_o 4"), "mine.pcf")
	if err != nil {
		log.Fatal(err)
	}
	for _, pin := range board.Pins {
		if pin.Port == "tx_o" {
			fmt.Println("tx_o is on pin", pin.Pin, "at", board.MHz(), "MHz")
		}
	}
	// Output: tx_o is on pin 4 at 12 MHz
}

// This needs Yosys.
func ExampleFamily_Map() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}]
neurons: [{name: echo, refractory: 1, synapses: [{from: a, pulse: 1}]}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	verilog, err := rtl.Generate(design.Design, rtl.Options{Top: "lock", NoState: true})
	if err != nil {
		log.Fatal(err)
	}
	netlist, err := synth.ICE40.Map(context.Background(), synth.Fabric(verilog).Circuit)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(netlist.Top, "has", netlist.Count().FlipFlops, "flip-flops")
	// Output: lock has 3 flip-flops
}
