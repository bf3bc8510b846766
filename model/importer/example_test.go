package importer_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/model/importer"
	"github.com/dendra-hw/dendra/model/spike"
)

func ExampleDPC() {
	result, err := importer.DPC([]byte(`
inputs: [{id: touch}]
neurons: [{id: cell, refractory_duration: 2.5}]
synapses: [{id: s, source: touch, target: cell, delay: 4}]`), "dpc.yaml", importer.Options{Unit: spike.Millisecond.Period()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a tick is", result.Flat.Tick, "and the delay", result.Flat.Synapses[0].Delay, "ticks")
	// Output: a tick is 100us and the delay 40 ticks
}
