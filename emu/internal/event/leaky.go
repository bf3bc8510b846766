package event

import (
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model/spike"
)

// A leakySoma is what the engine needs when an integrator fires, close together.
type leakySoma struct {
	until                     int64 // in place of its node's
	length, source, outputBit int32
	shortcut                  hw.PulseID
}

func (e *Engine) listLeakySomas() {
	d, waits := e.design, false
	for lane, c := range d.Integrators {
		n := &d.Nodes[c.Soma]
		source := d.Spiker(n.Neuron)
		e.leakySomas = append(e.leakySomas, leakySoma{length: n.Length, source: int32(source), outputBit: e.outputBits[n.Neuron], shortcut: e.shortcuts[source]})
		e.laneOf[n.Neuron], waits = int32(lane), waits || n.Need > 0
	}
	if waits {
		e.bank.EnableBy(func(lane int32) bool {
			soma := d.Integrators[lane].Soma
			return e.nodes[soma].childrenOn >= d.Nodes[soma].Need
		})
	}
}

// integrate takes the tick in the leaky somas, after all other nodes, whose spikes start at first in the trace.
func (e *Engine) integrate(trace *spike.Trace, first int) {
	others := len(trace.Spikes) - first
	for _, outcome := range e.bank.Take(e.now) {
		if soma := &e.leakySomas[outcome.Lane]; outcome.Fires {
			soma.until = e.now + int64(soma.length)
			e.sendBy(soma.shortcut, soma.source)
			e.show(soma.outputBit, trace)
		}
		if outcome.Saturates {
			trace.Saturations = append(trace.Saturations, spike.At(e.now, outcome.Lane))
		}
	}
	if others > 0 {
		slices.Sort(trace.Spikes[first:])
	}
}

// findShortcuts finds the sources whose spikes can go to the bank without an alarm, as in most LIF networks all can.
func (e *Engine) findShortcuts() {
	e.shortcuts = slices.Repeat([]hw.PulseID{hw.None}, e.design.Sources())
	for source := range e.delays.Keys() {
		if taps := e.delays.Of(source); e.bank != nil && len(taps) == 1 && taps[0].ticks == 1 {
			if pulses := e.pulses.Of(int32(taps[0].delay)); len(pulses) == 1 && len(e.readers.Of(int32(pulses[0]))) == 0 {
				if p := e.design.Pulses[pulses[0]]; p.Gate == hw.None && p.Length == 1 {
					e.shortcuts[source] = pulses[0]
				}
			}
		}
	}
}

func (e *Engine) takeShortcuts() {
	e.bank.AddAll(e.next)
	e.taken, e.next, e.takenUntil = e.next, e.taken[:0], e.now+1
}
