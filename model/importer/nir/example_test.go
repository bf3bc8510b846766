package nir_test

import (
	"fmt"

	"github.com/dendra-hw/dendra/model/importer/nir"
)

// Read makes such a model of a file.
func ExampleRun() {
	const input, cell = 0, 1
	graph := nir.Model{Groups: []*nir.Group{
		{Name: "input", Shape: []int{1}, First: input},
		{Name: "cell", Shape: []int{1}, First: cell, Neurons: []nir.Neuron{
			{Decay: 0.5, Threshold: 1.6, Terms: []nir.Term{{Source: input, Weight: 1}}},
		}},
	}}
	run := graph.Start(nir.Zero)
	for range 3 {
		run.Step([]int32{input})
		fmt.Println(run.Potentials[cell], run.Fired[cell])
	}
	// Output:
	// 1 false
	// 1.5 false
	// 0 true
}
