package ref_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

// The reference shows what each node saw in a tick, and so why it fired or not.
func Example() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	const a, b = 0, 1
	running := ref.New(network, network.Seed)
	input := map[int][]int32{0: {b}, 10: {a}, 20: {b}}
	for tick := range 30 {
		running.Step(input[tick])
		if soma := running.Moments[network.Neurons[0].Soma]; soma.Drive > 0 {
			fmt.Printf("tick %d: enabled %t, fired %t\n", tick, soma.Enabled, soma.Fired)
		}
	}
	// Output:
	// tick 1: enabled false, fired false
	// tick 21: enabled true, fired true
}
