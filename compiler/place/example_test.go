package place_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/model"
)

// A core that was sized for one network refuses another that needs more.
func Example() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	shape, err := place.Size(network)
	if err != nil {
		log.Fatal(err)
	}
	_, err = place.Onto(network, shape)
	fmt.Println("as sized:", err)

	shape.LengthBits = 4
	_, err = place.Onto(network, shape)
	fmt.Println("with shorter timers:", err)
	// Output:
	// as sized: <nil>
	// with shorter timers: it needs 6 bits of plateau and refractory period, and the core has 4 (LENGTH_BITS)
}
