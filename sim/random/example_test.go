package random_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/dendra-hw/dendra/sim/random"
)

// A case depends on its number alone, so a number is all that a report of a fault needs.
func Example() {
	first, again, other := random.New(7), random.New(7), random.New(8)
	fmt.Println(slices.Equal(first.Spikes, again.Spikes), slices.Equal(first.Spikes, other.Spikes))

	network, _, err := random.Learning(7).Network.Elaborate()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("it learns:", network.Learns())
	// Output:
	// true false
	// it learns: true
}
