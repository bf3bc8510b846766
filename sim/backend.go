// Package sim puts the reference, the emulator and Verilog simulators behind one interface, runs them, and
// compares them tick by tick.
package sim

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A ToolError says that an outside program is missing or failed.
type ToolError = tool.Error

// A Job is a design with an input to run on it.
type Job struct {
	*compiler.Compiled
	Input    *spike.Recording
	Ticks    int64
	Seed     uint64
	Plateaus bool // traces show the plateaus too
	// Saturations are in the traces of the reference and the emulator always, and else only on request.
	Saturations bool
	SampleEvery int64 // traces show the potentials after every so many ticks; 0 for never

	// From, if not nil, is the state to go on from, with its noise in place of the seed's. Ticks still count from 0.
	From *model.State
	// Switches are the ticks, ascending, from which learning is off, on again, off again and so on.
	Switches []int64
}

func (job Job) segments() int { return len(job.Network.Nodes) - len(job.Network.Neurons) }

// observed reports whether the job needs ports beyond the contract's.
func (job Job) observed() bool {
	return job.Plateaus || len(job.Design.Integrators) > 0 && (job.Saturations || job.SampleEvery > 0)
}

// A Backend is one way to run a job.
type Backend interface {
	Name() string
	// Available returns an error if the back end lacks a tool.
	Available() error
	// Start builds the job's design, and returns it just after a reset. It ends when ctx does.
	Start(ctx context.Context, job Job) (Session, error)
}

// A Session is a design running on a back end.
type Session interface {
	// Latency is by how many steps the results lag.
	Latency() int64
	// Run takes the batch's steps, and appends the results up to its end less the latency.
	Run(batch spike.Batch, trace *spike.Trace) (Effort, error)
	// Reset takes one clock edge with rst_i high, and step_i as given.
	Reset(step bool) error
	Close() error
}

// A Reseeder is a Session that can take another seed without being started anew.
type Reseeder interface {
	// Reseed is a Reset with another seed, which later resets keep.
	Reseed(seed uint64)
}

// Effort is what some steps took.
type Effort struct {
	Cycles int64
	Time   time.Duration // from input events in memory to output events in memory
}

// Backends returns the usual back ends, each with its defaults.
func Backends() []Backend { return []Backend{Reference{}, Emulator{}, Icarus(), Verilator()} }

// Engines returns the emulator held to each of its engines.
func Engines() []Backend {
	return []Backend{Emulator{Engine: emu.EventDriven}, Emulator{Engine: emu.BitSliced}, Emulator{Engine: emu.BitSliced, Portable: true}}
}

// Named returns the back end with a name, which may be one of the caller's own.
func Named(name string, own ...Backend) (Backend, error) {
	var names []string
	for _, b := range slices.Concat(Backends(), []Backend{Gates{}}, own, Engines(), FastSimulators()) {
		if b.Name() == name {
			return b, nil
		}
		names = append(names, b.Name())
	}
	return nil, fmt.Errorf("there is no back end %q: %s", name,
		diag.Suggest(name, slices.Values(names), "choose among "+strings.Join(names, ", ")))
}
