// Package emu is the cycle-accurate emulator. It runs a compiled design, never the model: after any clock it has
// the Verilog's value on every port, and can show the state of every cell.
package emu

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/emu/internal/event"
	"github.com/dendra-hw/dendra/emu/internal/leaky"
	"github.com/dendra-hw/dendra/emu/internal/sliced"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// An Engine is a way to emulate. All give the same results.
type Engine uint8

// The engines.
const (
	Automatic   Engine = iota // whichever is faster at the measured activity
	EventDriven               // work only where something happens
	BitSliced                 // a thousand ticks through each cell at once; a design with integrators or arbiters stays event-driven
)

// Config says how a machine runs. The zero value is the default.
type Config struct {
	Seed        *uint64 // nil for the design's own
	Edges       bool    // traces show the plateaus too
	SampleEvery int64   // traces show the potentials after every so many ticks; 0 for never
	Engine      Engine
	Workers     int  // the most cores to use; 0 for all
	Portable    bool // use no vector instructions
}

// Integrator is a LIF soma's part of a State.
type Integrator = cells.Integrator

// State is the state of every cell between two steps. Its Tick counts the steps. In a design with latency the
// monoflops and the noise are so many ticks behind, as the ports are.
type State = cells.State

// engine is what the machine needs of whichever engine holds the state.
type engine interface {
	Now() int64
	NodeUntil(hw.NodeID) int64
	Load(*State)
	Store(*State)
}

// A Machine is a design in motion. It is not safe for concurrent use.
type Machine struct {
	design   *hw.Design
	off      *State
	handover *State
	loaded   State // here, so that a reset allocates nothing
	event    *event.Engine
	sliced   *sliced.Engine // nil if it is not to be used
	bank     *leaky.Bank    // nil without integrators
	every    int64
	active   engine
	chooser  chooser
	steps    int64
	held     []spike.Event // the last step's input spikes, if the latency keeps the engine from taking their tick yet

	inputs  []spike.Event
	trace   spike.Trace
	outputs []int
}

// New returns a machine in the state after a reset. The design must pass its Check.
func New(d *hw.Design, config Config) *Machine {
	seed := d.Seed
	if config.Seed != nil {
		seed = *config.Seed
	}
	m := &Machine{design: d, off: cells.Off(d, seed), handover: cells.Off(d, seed)}
	if config.Workers < 1 {
		config.Workers = runtime.GOMAXPROCS(0)
	}
	if len(d.Integrators) > 0 {
		m.bank, m.every = leaky.New(d, !config.Portable, config.Workers), config.SampleEvery
	}
	m.event = event.New(d, config.Edges, !config.Portable, m.bank)
	if config.Engine != EventDriven && d.OnlyCounts() {
		slicing := sliced.Config{Edges: config.Edges, Workers: config.Workers}
		if !config.Portable {
			slicing.Kernels = bitrow.Fastest()
		}
		m.sliced = sliced.New(d, slicing)
	}
	m.chooser = newChooser(m, config.Engine)
	if m.active = m.event; m.chooser.onlySliced { // resets keep the engine, so that short trials need not each find the faster
		m.active = m.sliced
	}
	m.Reset()
	return m
}

// Reset is a clock edge with rst_i high.
func (m *Machine) Reset() { m.load(m.off) }

// Reseed is a reset, from which on the noise follows another seed.
func (m *Machine) Reseed(seed uint64) {
	m.off.Noise = noise.Seed(seed)
	m.Reset()
}

// Step is a clock edge with step_i high and the given bits of spike_i set. It returns the set bits of spike_o,
// which are the spikes of Latency steps ago, and valid until the next step. An edge with step_i low changes
// nothing, and so needs no call.
func (m *Machine) Step(inputs ...int) ([]int, error) {
	m.inputs = m.inputs[:0]
	for _, input := range inputs {
		if input < 0 || input >= len(m.design.Inputs) {
			return nil, fmt.Errorf("there is no input %d: the design has %d", input, len(m.design.Inputs))
		}
		m.inputs = append(m.inputs, spike.At(m.Tick(), int32(input)))
	}
	slices.Sort(m.inputs)
	m.trace.Clear()
	err := m.Run(spike.Batch{Spikes: slices.Compact(m.inputs), Until: m.Tick() + 1}, &m.trace)
	return m.outputs, err
}

// Run steps up to the batch's end, and appends to the trace what happens up to that end less the latency. A batch
// that is out of order or range is refused, and leaves the machine as it was.
func (m *Machine) Run(batch spike.Batch, trace *spike.Trace) error {
	if err := batch.Check(m.Tick(), len(m.design.Inputs)); err != nil || batch.Until == m.Tick() {
		return err
	}
	earlier, until := len(trace.Spikes), batch.Until-m.Latency()
	taken, late := spike.Split(batch.Spikes, until)
	m.advanceAndSample(spike.Batch{Spikes: taken, Until: until}, trace)
	m.steps, m.held = batch.Until, append(m.held, late...)
	_, last := spike.Split(trace.Spikes[earlier:], max(0, until-1))
	m.outputs = m.outputs[:0]
	for _, s := range last {
		m.outputs = append(m.outputs, int(s.Line()))
	}
	return nil
}

func (m *Machine) advanceAndSample(batch spike.Batch, trace *spike.Trace) {
	for m.every > 0 {
		piece := spike.Batch{Until: (m.active.Now()/m.every + 1) * m.every}
		if piece.Until > batch.Until {
			break
		}
		piece.Spikes, batch.Spikes = spike.Split(batch.Spikes, piece.Until)
		m.advance(piece, trace)
		trace.Potentials = append(trace.Potentials, m.Potentials()...)
	}
	m.advance(batch, trace)
}

// Tick returns the number of steps since the last reset, which is the tick that the next step takes.
func (m *Machine) Tick() int64 { return m.steps }

// QuietUntil returns a tick before which traces stay empty unless an input spikes. It may be one that has passed.
func (m *Machine) QuietUntil() int64 {
	if m.active != engine(m.event) || len(m.held) > 0 || m.every > 0 {
		return 0
	}
	return m.event.QuietUntil()
}

// Latency returns by how many steps the ports spike_o and plateau_o lag the tick that a step takes.
func (m *Machine) Latency() int64 { return int64(m.design.Latency) }

// Spikes returns the set bits of spike_o, which are valid until the next step.
func (m *Machine) Spikes() []int { return m.outputs }

// On reports whether a node's monoflop was on in the tick that the ports show. For a segment that is its bit of
// plateau_o.
func (m *Machine) On(node hw.NodeID) bool { return m.active.NodeUntil(node) >= m.active.Now() }

// Potentials returns the words of potential_o, which are valid until the next step.
func (m *Machine) Potentials() []int32 {
	if m.bank == nil {
		return nil
	}
	return m.bank.Potentials()
}

// Saturated returns a bit of saturated_o.
func (m *Machine) Saturated(bit int) bool { return m.bank.Saturated(int32(bit), m.active.Now()-1) }

// Snapshot returns the state of every cell.
func (m *Machine) Snapshot() *State {
	s := cells.Off(m.design, 0)
	m.active.Store(s)
	s.Tick, s.InFlight = m.steps, append(s.InFlight, m.held...)
	return s
}

// Restore returns to a snapshot of this design.
func (m *Machine) Restore(s *State) error {
	if !fits(s, m.design) {
		return errors.New("the snapshot is not one of this design")
	}
	m.load(s)
	return nil
}

func fits(s *State, d *hw.Design) bool {
	impossible := func(e spike.Event) bool {
		if int(e.Line()) < len(d.Inputs) {
			return e.Tick() >= s.Tick
		}
		return e.Tick() >= s.Tick-int64(d.Latency) || int(e.Line()) >= d.Sources()
	}
	return 0 <= s.Tick && s.Tick <= spike.MaxTicks+int64(d.Latency) && slices.IsSorted(s.InFlight) && !slices.ContainsFunc(s.InFlight, impossible) &&
		slices.EqualFunc(s.Pulses, d.Pulses, func(left int32, p hw.Pulse) bool { return 0 <= left && left <= p.Length }) &&
		slices.EqualFunc(s.Nodes, d.Nodes, func(left int32, n hw.Node) bool { return 0 <= left && left <= n.Length }) &&
		slices.EqualFunc(s.Integrators, d.Integrators, func(state cells.Integrator, c hw.Integrator) bool {
			return c.Potential.Holds(state.Potential) && c.Current.Holds(state.Current)
		})
}

func (m *Machine) load(s *State) {
	m.loaded = *s
	m.loaded.Tick = max(0, s.Tick-m.Latency())
	var late []spike.Event
	m.loaded.InFlight, late = spike.Split(s.InFlight, m.loaded.Tick)
	m.active.Load(&m.loaded)
	m.steps, m.held = s.Tick, append(m.held[:0], late...)
	m.outputs = m.outputs[:0]
	for bit, neuron := range m.design.Outputs {
		if soma := m.design.Neurons[neuron].Soma; s.Nodes[soma] == m.design.Nodes[soma].Length {
			m.outputs = append(m.outputs, bit)
		}
	}
}
