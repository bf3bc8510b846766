// Package cells holds the abstract state of a design, which the emulator's engines hand to each other.
package cells

import (
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// State is the state of every cell between two ticks.
//
// A monoflop's state is its ticks left, counting the tick just taken: its length just after it fires, 1 after
// its last tick, and 0 when it is off.
type State struct {
	Tick     int64         // the tick that the next step takes
	Noise    noise.State   // the generator during that tick; it stands still in a design without gates or arbiters
	InFlight []spike.Event // the spikes that delay lines hold, by the tick and source at which they entered
	Pulses   []int32       // ticks left, by hw.PulseID
	Nodes    []int32       // ticks left, by hw.NodeID

	Integrators []Integrator
}

// Integrator is the state of an hw.Integrator.
type Integrator struct {
	Potential, Current int32
	Saturated          bool // in the tick just taken
}

// Off returns the state after a reset.
func Off(d *hw.Design, seed uint64) *State {
	return &State{
		Noise: noise.Seed(seed), Pulses: make([]int32, len(d.Pulses)), Nodes: make([]int32, len(d.Nodes)),
		Integrators: make([]Integrator, len(d.Integrators)),
	}
}

// Until converts ticks left to the first tick at which the monoflop is off; a tick in the past if it is off.
func (s *State) Until(left int32) int64 { return s.Tick - 1 + int64(left) }

// Left is the inverse of Until.
func (s *State) Left(until int64) int32 { return int32(max(0, until-s.Tick+1)) }

// OutputBits returns each neuron's bit of spike_o, or hw.None.
func OutputBits(d *hw.Design) []int32 {
	bits := slices.Repeat([]int32{hw.None}, len(d.Neurons))
	for bit, neuron := range d.Outputs {
		bits[neuron] = int32(bit)
	}
	return bits
}
