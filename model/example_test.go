package model_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/model"
)

// Elaboration expands groups, and turns durations into ticks.
func Example() {
	network, _, err := model.Load([]byte(`
tick: 0.5ms
inputs: [{name: a, size: 2}]
neurons: [{name: both, threshold: 2, synapses: [{from: a, delay: 3ms}]}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for node, synapse := range network.AllSynapses() {
		fmt.Println(network.SourceName(synapse.Source), "reaches", network.NodeName(node), "after", synapse.Delay, "ticks")
	}
	// Output:
	// a.0 reaches both after 6 ticks
	// a.1 reaches both after 6 ticks
}
