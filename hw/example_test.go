package hw_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw"
)

// A design can be walked cell by cell.
func Example() {
	design, err := dendra.Read([]byte(`
inputs: [{name: go}, {name: stop}]
neurons: [{name: cell, synapses: [{from: go, pulse: 3}, {from: stop, weight: -1, delay: 4}]}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	cells := design.Design
	soma := cells.Neurons[0].Soma
	for _, term := range cells.TermsOf(soma) {
		pulse := cells.Pulses[term.Pulse]
		line := cells.Delays[pulse.Delay]
		fmt.Printf("%s: delay %d, pulse %d, weight %d\n", cells.SourceName(line.Source), line.Tap, pulse.Length, term.Weight)
	}
	fmt.Println(hw.DriveRange(cells.TermsOf(soma)))
	// Output:
	// go: delay 1, pulse 3, weight 1
	// stop: delay 4, pulse 5, weight -1
	// -1 1
}
