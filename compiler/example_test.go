package compiler_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
)

// Ten neurons that hear the same inputs share their cells once the design is optimised.
func Example() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a, size: 8}]
neurons: [{name: vote, size: 10, threshold: 4, synapses: [{from: a}]}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for _, level := range []compiler.Level{compiler.Plain, compiler.Optimised} {
		compiled, err := compiler.Compile(network, level)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("level", level, "has", compiled.Design.Stats().Monoflops, "monoflops")
	}
	// Output:
	// level 0 has 90 monoflops
	// level 1 has 9 monoflops
}
