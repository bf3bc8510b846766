package sliced

import (
	"github.com/dendra-hw/dendra/emu/internal/bitrow"
)

func (w *worker) play(pulses []bitrow.Pulse) {
	w.cost += monoflopCost * int64(w.Kernels.Pulses(w.memory, pulses))
}

// playGated computes the rows of gated pulses in the worker's own memory. It takes them all through one step
// before the next, which gives the rows time to reach the cache before they are read again.
func (w *worker) playGated(gates []gated) {
	w.gatedPulses = w.gatedPulses[:0]
	for i := range gates {
		g := &gates[i]
		p := bitrow.Pulse{On: int32(w.private) + g.on.at, Starts: int32(w.private) + g.starts.at, Length: g.length}
		for word := p.Starts - g.starts.past; word < p.Starts; word++ {
			w.memory[word] = 0
		}
		if until := w.gatedUntil[g.state]; until >= w.now {
			w.memory.Set(64*int(p.Starts) + int(until-w.now) - int(g.length))
		}
		w.Kernels.Gate(w.memory.Row(int(p.Starts)), w.memory, g.arrivals, w.noiseRows, g.key, g.chance)
		w.gatedPulses = append(w.gatedPulses, p)
	}
	w.play(w.gatedPulses)
	for i, p := range w.gatedPulses {
		start, length := 64*int(p.Starts), int(p.Length)
		w.nextGatedUntil[gates[i].state] = w.now + int64(w.memory.Last(start+w.ticks-length, start+w.ticks)-start+length)
	}
}

// advanceGated takes gated pulses through the block. If no counter needs their rows, all that matters is whether
// they are on at its end, and only a spike near the end can change that.
func (w *worker) advanceGated(gates []gated, needed bool) {
	if needed {
		w.playGated(gates)
		return
	}
	for i := range gates {
		g := &gates[i]
		first := 64*int(g.arrivals.Word) - int(g.arrivals.Shift)
		end := first + w.ticks
		if w.memory.First(max(first, end-int(g.length)), end) < end {
			w.playGated(gates[i : i+1])
		} else {
			w.nextGatedUntil[g.state] = w.gatedUntil[g.state]
		}
	}
}
