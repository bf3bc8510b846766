package event

import (
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model/spike"
)

// A leakySoma is what the engine needs of an integrator's node, close together.
type leakySoma struct {
	node                            hw.NodeID
	need, length, source, outputBit int32
}

func (e *Engine) listLeakySomas() {
	for _, c := range e.design.Integrators {
		n := &e.design.Nodes[c.Soma]
		e.leakySomas = append(e.leakySomas, leakySoma{c.Soma, n.Need, n.Length, int32(e.design.Spiker(n.Neuron)), e.outputBits[n.Neuron]})
	}
	if slices.ContainsFunc(e.leakySomas, func(soma leakySoma) bool { return soma.need > 0 }) {
		e.bank.EnableBy(func(lane int32) bool {
			soma := &e.leakySomas[lane]
			return e.nodes[soma.node].childrenOn >= soma.need
		})
	}
}

// integrate takes the tick in the leaky somas, after all other nodes, whose spikes start at first in the trace.
func (e *Engine) integrate(trace *spike.Trace, first int) {
	others := len(trace.Spikes) - first
	for _, outcome := range e.bank.Take(e.now) {
		if soma := &e.leakySomas[outcome.Lane]; outcome.Fires {
			e.nodes[soma.node].until = e.now + int64(soma.length)
			e.spike(soma.source, soma.outputBit, trace)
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
	for _, pulse := range e.next {
		e.pulseUntil[pulse] = e.now + 1
		e.bank.Add(pulse)
	}
	e.next = e.next[:0]
}
