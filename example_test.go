package dendra_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
)

// detector spikes at b, if a came within the 50 ms before.
func detector() *dendra.Design {
	return must(dendra.Compile(&dendra.Network{
		Defaults: dendra.Defaults{Pulse: "1ms", Refractory: "1ms"},
		Inputs:   []dendra.Input{{Name: "a"}, {Name: "b"}},
		Neurons: []dendra.Neuron{{
			Name:     "a then b",
			Synapses: []dendra.Synapse{{From: dendra.Sources{"b"}}},
			Branches: []dendra.Segment{{Name: "A", Plateau: "50ms", Synapses: []dendra.Synapse{{From: dendra.Sources{"a"}}}}},
		}},
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	design := detector()
	machine := design.NewMachine()
	stimulus := map[int64][]string{0: {"b"}, 10: {"a"}, 40: {"b"}, 90: {"b"}}
	for step := range 100 + machine.Latency() {
		inputs := must(design.Inputs(stimulus[step]...))
		for _, output := range must(machine.Step(inputs...)) {
			fmt.Println(step-machine.Latency(), design.OutputName(output))
		}
	}
	// Output: 41 a then b
}

// A snapshot shows every cell, and lets a run try several futures.
func Example_snapshot() {
	const a, b, segment = 0, 1, 0
	machine := detector().NewMachine()
	idle := func(steps int64) {
		for range steps {
			must(machine.Step())
		}
	}
	must(machine.Step(a))
	idle(10 + machine.Latency())
	primed := machine.Snapshot()
	fmt.Println("ticks left of the plateau:", primed.Nodes[segment])

	for _, wait := range []int64{30, 60} {
		if err := machine.Restore(primed); err != nil {
			log.Fatal(err)
		}
		idle(wait)
		must(machine.Step(b))
		idle(1 + machine.Latency())
		fmt.Println("after", wait, "more:", machine.On(segment), machine.Spikes())
	}
	machine.Reset()
	fmt.Println("after a reset:", machine.On(segment), machine.Tick())
	// Output:
	// ticks left of the plateau: 41
	// after 30 more: true [0]
	// after 60 more: false []
	// after a reset: false 0
}

// A model of your own runs beside the emulator, step by step. The second has its plateau one tick short.
func Example_lockStep() {
	machine := detector().NewMachine()
	compare := func(plateau int64) string {
		machine.Reset()
		due, primedUntil := map[int64]bool{}, int64(0)
		for step := range int64(5000) {
			var inputs []int
			if step%100 == 0 {
				inputs, primedUntil = append(inputs, 0), step+plateau
			}
			if step%7 == 0 {
				inputs, due[step+1] = append(inputs, 1), step < primedUntil
			}
			if tick := step - machine.Latency(); due[tick] != (len(must(machine.Step(inputs...))) > 0) {
				return fmt.Sprint("differs at tick ", tick)
			}
		}
		return "agrees"
	}
	fmt.Println(compare(50))
	fmt.Println(compare(49))
	// Output:
	// agrees
	// differs at tick 50
}

// A programmable core runs the same network from RAM. This one has room for networks twice as large.
func Example_core() {
	core := must(must(detector().For(dendra.Target{Headroom: 1})).NewCore())
	for _, inputs := range [][]int{{0}, {}, {1}, {}} {
		tick := core.Tick()
		fmt.Println(tick, must(core.Step(inputs...)))
	}
	// Output:
	// 0 []
	// 1 []
	// 2 []
	// 3 [0]
}
