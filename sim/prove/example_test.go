package prove_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/prove"
)

// This needs Yosys.
func ExampleOptimisation() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a, size: 3}]
neurons: [{name: most, threshold: 2, synapses: [{from: a}]}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := prove.Optimisation("most", network).Prove(context.Background(), time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outcome)
	// Output: proved
}
