package neuron_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A shape says what a core can run, and how wide its records are.
func ExampleShape() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	need, err := place.Size(network)
	if err != nil {
		log.Fatal(err)
	}
	roomy := need.Grown(2)
	fmt.Println("a roomy core holds it:", roomy.Holds(need) == nil)
	fmt.Println("and the reverse:", need.Holds(roomy) == nil)

	record, entry := make(core.Record, 1), neuron.Entry{}
	neuron.Pack(&roomy, &neuron.Entry{Target: 7, Weight: -1}, record)
	neuron.Unpack(&roomy, &entry, record)
	fmt.Println("a synapse to node", entry.Target, "with weight", entry.Weight)
	// Output:
	// a roomy core holds it: true
	// and the reverse: false
	// a synapse to node 7 with weight -1
}
