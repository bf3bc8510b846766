package fuzz_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/fuzz"
)

func ExampleRun() {
	summary, err := fuzz.Run(context.Background(), fuzz.Options{Backends: []sim.Backend{sim.Emulator{}}, Count: 5, Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Cases, "cases; some fired:", summary.Spikes > 0, "and one differed:", summary.Failure != nil)
	// Output: 5 cases; some fired: true and one differed: false
}
