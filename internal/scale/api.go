//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"syscall"
	"time"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
)

// A call is some use of the Go API that can be made n times as large. It prepares what is not to be timed.
type call struct {
	name    string
	prepare func(n int) (func() error, error)
}

var calls = []call{
	{"`Compile`: 2k to 20k neurons, each written out", func(n int) (func() error, error) {
		network := writtenOut(2000 * n)
		return func() error { return failureOf(dendra.Compile(network)) }, nil
	}},
	{"`CompileFor` a core, and `NewCore`: the same", func(n int) (func() error, error) {
		network := writtenOut(2000 * n)
		return func() error {
			design, err := dendra.CompileFor(network, dendra.Target{Hardware: compiler.Core})
			if err != nil {
				return err
			}
			return failureOf(design.NewCore())
		}, nil
	}},
	{"`Read` their design file, and `NewMachine`", func(n int) (func() error, error) {
		design, err := dendra.Compile(writtenOut(2000 * n))
		if err != nil {
			return nil, err
		}
		file, err := design.Encode()
		return func() error {
			design, err := dendra.Read(file, "net.design", compiler.Optimised)
			if err == nil {
				design.NewMachine()
			}
			return err
		}, err
	}},
	{"`Inputs`: 100k to 1M names, one at a time", func(n int) (func() error, error) {
		network := writtenOut(1)
		network.Inputs[0].Size = new(100_000 * n)
		design, err := dendra.Compile(network)
		return func() (err error) {
			for i := 0; i < len(design.Network.Inputs) && err == nil; i++ {
				_, err = design.Inputs(design.Network.Inputs[i])
			}
			return err
		}, err
	}},
	{"`Machine.Step`: 100 neurons, 100k to 1M ticks", func(n int) (func() error, error) {
		design, err := dendra.Compile(writtenOut(100))
		return func() error {
			machine := design.NewMachine()
			return stepAtRandom(100_000*n, func(spiking []int) error { return failureOf(machine.Step(spiking...)) })
		}, err
	}},
	{"`Core.Step`: 100 neurons, 20k to 200k ticks", func(n int) (func() error, error) {
		design, err := dendra.Compile(writtenOut(100))
		return func() error {
			core, err := design.NewCore()
			if err != nil {
				return err
			}
			return stepAtRandom(20_000*n, func(spiking []int) error { return failureOf(core.Step(spiking...)) })
		}, err
	}},
}

func failureOf[T *dendra.Design | *dendra.Core | []int](_ T, err error) error { return err }

// writtenOut returns a network as a program would make it: without ensembles, and with an entry for each synapse.
func writtenOut(neurons int) *dendra.Network {
	r := rand.New(rand.NewPCG(5, 6))
	synapses := func() []dendra.Synapse {
		all := make([]dendra.Synapse, 10)
		for i := range all {
			all[i] = dendra.Synapse{From: dendra.Sources{fmt.Sprint("a.", r.IntN(inputs))}, Weight: new(float64(1 + r.IntN(3)))}
		}
		return all
	}
	network := &dendra.Network{Inputs: []dendra.Input{{Name: "a", Size: new(inputs)}}}
	for i := range neurons {
		network.Neurons = append(network.Neurons, dendra.Neuron{
			Name: fmt.Sprint("n", i), Threshold: new(5), Synapses: synapses(),
			Branches: []dendra.Segment{{Name: "A", Threshold: new(5), Synapses: synapses()}},
		})
	}
	return network
}

func stepAtRandom(ticks int, step func(spiking []int) error) (err error) {
	r, spiking := rand.New(rand.NewPCG(7, 8)), make([]int, 10)
	for tick := 0; tick < ticks && err == nil; tick++ {
		for i := range spiking {
			spiking[i] = r.IntN(inputs)
		}
		err = step(spiking)
	}
	return err
}

// api times the calls in this process, and so comes after the tables that measure memory.
func (l *lab) api() error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	fmt.Println("| Call | CPU ms | Growth |\n|---|--:|--:|")
	for _, c := range calls {
		if !l.chosen.MatchString(c.name) {
			continue
		}
		var took [2]time.Duration
		for i, n := range []int{1, 10} {
			run, err := c.prepare(n)
			if err == nil {
				took[i], err = cpuTimeOf(run)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
		growth := took[1].Seconds() / took[0].Seconds()
		fmt.Printf("| %s | %.1f to %.1f | %.1f×%s |\n", c.name, 1000*took[0].Seconds(), 1000*took[1].Seconds(), growth, l.mark(growth <= mostGrowth))
	}
	return nil
}

func cpuTimeOf(run func() error) (time.Duration, error) {
	now := func() time.Duration {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only for a bad argument
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	runtime.GC()
	start := now()
	err := run()
	return now() - start, err
}
