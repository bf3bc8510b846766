package directed_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/directed"
)

func ExampleBuild() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	stimulus, err := directed.Build(context.Background(), network, directed.Options{Ticks: directed.Quick.Ticks(network)})
	if err != nil {
		log.Fatal(err)
	}
	for _, node := range stimulus.Coverage {
		fmt.Println(node.Node, "reaches", node.Reached, "of", node.Points, "points")
	}
	// Output:
	// ab.a reaches 6 of 6 points
	// ab reaches 6 of 6 points
}
