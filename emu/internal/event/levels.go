package event

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/model/spike"
)

// A sampling neuron that stays on spikes again and again, and so does a logic gate between such neurons. But a pulse
// that starts one tick after each spike, and is as long as the soma's monoflop, just echoes that monoflop. The engine
// sets no alarms for echoes. It treats their soma as a level, which costs only when it flips.

// A level is a sampling soma, or a gate: a soma of one tick that is heard only by sampling somas, through echoes.
type level struct {
	node      hw.NodeID
	on        bool
	flipped   int64  // the last tick in which it went on or off
	until     *int64 // its arbiter's; nil for a gate
	followers []follower
	gates     []*level // those among its followers
	echoes    []hw.PulseID
}

// end returns the first tick at which the soma's monoflop is off, or some past tick if it is off already.
func (l *level) end(now int64) int64 {
	switch {
	case !l.on:
		return now - 1
	case l.until == nil:
		return now
	}
	return *l.until
}

// A follower is a term on an echo.
type follower struct{ node, weight int32 }

// findLevels fills in the levels, and returns which pulses are their echoes.
func (e *Engine) findLevels() (isEcho []bool) {
	d := e.design
	isEcho = make([]bool, len(d.Pulses))
	if len(d.Arbiters) == 0 {
		return isEcho
	}
	sent := graph.Group(d.Sources(), func(add func(int32, hw.PulseID)) {
		for id, p := range d.Pulses {
			add(int32(d.Delays[p.Delay].Source), hw.PulseID(id))
		}
	})
	integrated := make([]bool, len(d.Pulses)) // the bank's terms are not among the readers
	for _, c := range d.Integrators {
		for _, t := range d.TermsOf(c.Soma) {
			integrated[t.Pulse] = true
		}
	}
	samples := func(node int32) bool { return d.Nodes[node].Kind == hw.SamplingSoma }
	echoes := func(id hw.PulseID, soma *hw.Node, canFollow func(int32) bool) bool {
		p := &d.Pulses[id]
		return p.Gate == hw.None && p.Length == soma.Length && d.Delays[p.Delay].Tap == 1 && !integrated[id] &&
			!slices.ContainsFunc(e.readers.Of(int32(id)), func(r reader) bool { return !canFollow(r.node) })
	}
	e.levels = make([]*level, len(d.Nodes))
	for i, n := range d.Neurons {
		soma, pulses := &d.Nodes[n.Soma], sent.Of(int32(d.Spiker(int32(i))))
		isGate := soma.Kind == hw.Soma && soma.Length == 1 && soma.Need == 0 && e.outputBits[i] == hw.None &&
			!slices.ContainsFunc(pulses, func(id hw.PulseID) bool { return !echoes(id, soma, samples) })
		if isGate || soma.Kind == hw.SamplingSoma {
			e.levels[n.Soma] = &level{node: n.Soma}
		}
	}
	for i, n := range d.Neurons {
		for _, id := range sent.Of(int32(d.Spiker(int32(i)))) {
			if l := e.levels[n.Soma]; l != nil && echoes(id, &d.Nodes[n.Soma], func(node int32) bool { return e.levels[node] != nil }) {
				isEcho[id] = true
				e.addEcho(l, id)
			}
		}
	}
	for node, l := range e.levels {
		if l != nil && !samples(int32(node)) && slices.ContainsFunc(d.TermsOf(l.node), func(t hw.Term) bool { return !isEcho[t.Pulse] }) {
			e.exposed = append(e.exposed, l)
		}
	}
	return isEcho
}

func (e *Engine) addEcho(l *level, id hw.PulseID) {
	l.echoes = append(l.echoes, id)
	for _, r := range e.readers.Of(int32(id)) {
		if l.followers = append(l.followers, follower{r.node, r.weight}); e.design.Nodes[r.node].Kind == hw.Soma {
			l.gates = append(l.gates, e.levels[r.node])
		}
	}
}

// flip turns a level on or off in this tick.
func (e *Engine) flip(l *level) {
	l.on, l.flipped = !l.on, e.now
	e.flips = append(e.flips, l)
}

// settleGates flips the gates whose drive has crossed their threshold.
func (e *Engine) settleGates() {
	for _, gate := range e.unsettled {
		if gate.on != (e.surplus[gate.node] >= 0) {
			e.flip(gate)
		}
	}
	e.unsettled = e.unsettled[:0]
}

// echo ends a tick by giving the followers of its flips the drive of the next.
func (e *Engine) echo() {
	surplus := e.surplus
	for _, l := range e.flips {
		sign := int64(-1)
		if l.on {
			sign = 1
		}
		for _, f := range l.followers {
			surplus[f.node] += sign * int64(f.weight)
		}
		if len(l.gates) > 0 {
			e.unsettled = append(e.unsettled, l.gates...)
		}
	}
	e.flips = e.flips[:0]
}

// loadLevels follows loadNodes. It leaves the gates out of the agenda's work.
func (e *Engine) loadLevels(s *cells.State) {
	e.unsettled = e.unsettled[:0]
	for node, l := range e.levels {
		if l == nil {
			continue
		}
		if l.on, l.flipped = s.Nodes[node] > 0, math.MinInt64; l.on {
			e.flips = append(e.flips, l)
		}
		if len(l.echoes) > 0 && l.on != (s.Pulses[l.echoes[0]] > 0) {
			l.flipped = s.Tick - 1
		}
		if e.design.Nodes[node].Kind == hw.Soma {
			e.nodes[node].isGate, e.unsettled = true, append(e.unsettled, l)
		}
	}
	e.echo()
}

// storeEchoes works out the echoes from the monoflops that s already holds.
func (e *Engine) storeEchoes(s *cells.State) {
	for node, l := range e.levels {
		if l == nil || len(l.echoes) == 0 {
			continue
		}
		soma, left := &e.design.Nodes[node], s.Nodes[node]+1
		fired := s.Nodes[node] == soma.Length
		if fired {
			s.InFlight = append(s.InFlight, spike.At(e.now-1, int32(e.design.Spiker(soma.Neuron))))
		}
		if wasOn := l.on != (l.flipped == e.now-1); !wasOn {
			left = 0
		} else if fired {
			left = 1
		}
		for _, id := range l.echoes {
			s.Pulses[id] = left
		}
	}
}
