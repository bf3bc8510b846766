package sliced

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/hw"
)

// Load replaces the state of every cell.
func (e *Engine) Load(s *cells.State) {
	e.now, e.noise, e.inFlight = s.Tick, s.Noise, append(e.inFlight[:0], s.InFlight...)
	clear(e.memory)
	clear(e.spiked)
	for neuron := range e.edges {
		e.edges[neuron] = e.edges[neuron][:0]
	}
	for id, left := range s.Nodes {
		e.nodeUntil[id] = s.Until(left)
	}
	e.loadWakefulness(s)
	for id, p := range e.design.Pulses {
		if p.Gate != hw.None {
			e.gatedUntil[p.Gate] = s.Until(s.Pulses[id])
		}
	}

	// A train's past is what its most delayed pulse is doing, followed by the spikes still on their way there.
	free := make([]int, len(e.trains)) // the first bit at which each train can start again
	for i := range e.trains {
		t := &e.trains[i]
		shift := int(e.shift(e.design.Pulses[t.longest]))
		if free[i] = -shift; s.Pulses[t.longest] > 0 {
			free[i] = e.loadPulse(t, int(s.Pulses[t.longest])-1-shift-int(t.length))
		}
	}
	for _, sent := range s.InFlight {
		source, bit := hw.Source(sent.Line()), int(sent.Tick()+1-e.now)
		if bit == 0 && source < e.design.Spiker(0) {
			continue // the next block admits it
		}
		own, shared := e.sources[source], false
		for i := e.firstTrain[source]; i < e.firstTrain[source+1]; i++ {
			if shared = e.trains[i].starts == own; bit >= free[i] {
				free[i] = e.loadPulse(&e.trains[i], bit)
			}
		}
		if !shared && bit >= -64*int(own.past) {
			e.memory.Set(64*int(own.at) + bit)
		}
	}
	e.inlets.Load(e.memory)
}

// loadWakefulness finds the neurons that are not at rest, and those whose spikes still act.
func (e *Engine) loadWakefulness(s *cells.State) {
	clear(e.heardUntil)
	clear(e.liveUntil)
	e.live = e.live[:0]
	for neuron, restless := range e.restless {
		if e.awakeUntil[neuron] = slices.Max(e.nodeUntil[e.firstNode[neuron]:e.firstNode[neuron+1]]); restless {
			e.awakeUntil[neuron] = math.MaxInt64 / 2
		}
	}
	hear := func(source hw.Source) {
		if neuron := source - e.design.Spiker(0); neuron >= 0 {
			e.hear(int32(neuron), s.Tick)
		}
	}
	for id, left := range s.Pulses {
		if left > 0 {
			hear(e.source(e.design.Pulses[id]))
		}
	}
	for _, sent := range s.InFlight {
		hear(hw.Source(sent.Line()))
	}
}

// loadPulse enters a pulse that starts at or before bit 0, and returns the bit at which it is over.
func (e *Engine) loadPulse(t *train, start int) int {
	end := start + int(t.length)
	e.memory.Set(64*int(t.starts.at) + start)
	e.memory.Fill(64*int(t.on.at)+max(start, -64*int(t.on.past)), 64*int(t.on.at)+min(end, 0))
	return end
}

// Store writes the state of every cell into s.
func (e *Engine) Store(s *cells.State) {
	e.inlets.Flush(e.memory)
	s.Tick, s.Noise, s.InFlight = e.now, e.noise, s.InFlight[:0]
	for id, until := range e.nodeUntil {
		s.Nodes[id] = s.Left(until)
	}
	for id, p := range e.design.Pulses {
		if p.Gate != hw.None {
			s.Pulses[id] = s.Left(e.gatedUntil[p.Gate])
			continue
		}
		now := 64*int(e.trains[e.trainOf[id]].starts.at) - int(e.shift(p))
		oldest := now - int(p.Length)
		s.Pulses[id] = int32(e.memory.Last(oldest, now) + 1 - oldest)
	}
	reach := make([]int32, e.design.Sources())
	for _, delay := range e.design.Delays {
		reach[delay.Source] = max(reach[delay.Source], delay.Tap)
	}
	for _, sent := range e.inFlight {
		if sent.Tick()+int64(reach[sent.Line()]) >= e.now {
			s.InFlight = append(s.InFlight, sent)
		}
	}
}
