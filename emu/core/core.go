// Package core emulates programmable cores. Each takes a whole tick at once, and counts its clocks by the
// timing that docs/core.md gives.
package core

import "github.com/dendra-hw/dendra/hw/core"

// A Core is the hardware behind a link's shell. Its methods are the strobes of the Verilog module; those that
// return no clocks take one, and leave it idle. It must be loaded and restarted before it gets spikes or steps.
type Core interface {
	// Fill writes a record to so many places in a row, within a table's depth, and does not keep the slice.
	Fill(table uint8, first, count int32, record core.Record)
	// Fetch reads one into a record of zeros.
	Fetch(table uint8, index int32, record core.Record)
	// Restart goes back to tick 0, and returns for how many clocks that keeps it busy.
	Restart() int64
	// Spike has an input spike in the next step.
	Spike(input int32)
	// Step takes a tick. It returns for how many clocks that keeps it busy, stalls aside, and the events in
	// order, which last until the next step.
	Step(watch, learn bool) (int64, []core.Event)
	// Rest takes so many ticks without input at once, if the core is at rest, and returns their busy clocks.
	Rest(ticks int64) (clocks int64, atRest bool)
}
