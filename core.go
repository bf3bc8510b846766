package dendra

import (
	"context"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// A Core is an emulated programmable core with a network loaded. It is not safe for concurrent use.
type Core struct {
	*sim.CoreSession
	Clocks int64 // that all steps have taken, with those of the link
}

// NewCore returns the design's core at tick 0. A design for a fabric gets a core of its size.
func (d *Design) NewCore() (*Core, error) {
	compiled, err := Target{Hardware: compiler.Core}.Recompile(d.Compiled)
	if err != nil {
		return nil, err
	}
	session, err := sim.Emulator{}.Start(context.Background(), sim.Job{Compiled: compiled, Seed: compiled.Seed()})
	if err != nil {
		return nil, err
	}
	return &Core{CoreSession: session.(*sim.CoreSession)}, nil
}

// Step takes a tick in which the given inputs spike, and returns the outputs that spike in it.
func (c *Core) Step(inputs ...int) (outputs []int, _ error) {
	var spikes []spike.Event
	for _, input := range inputs {
		if input < 0 || input >= int(c.Image().Inputs) {
			return nil, fmt.Errorf("there is no input %d: the design has %d", input, c.Image().Inputs)
		}
		spikes = append(spikes, spike.At(c.Tick(), int32(input)))
	}
	slices.Sort(spikes)
	var trace spike.Trace
	effort, err := c.Run(spike.Batch{Spikes: slices.Compact(spikes), Until: c.Tick() + 1}, &trace)
	for _, s := range trace.Spikes {
		outputs = append(outputs, int(s.Line()))
	}
	c.Clocks += effort.Cycles
	return outputs, err
}
