// Package event is the emulator's event-driven engine. Cells sleep until a spike or a timer wakes them, so it
// wins when activity is low or feedback is strong, and it serves single steps.
package event

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/emu/internal/leaky"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// An Engine runs a design. Load gives it its first state.
type Engine struct {
	design     *hw.Design
	edges      bool                    // whether traces get edges
	delays     graph.Lists[tap]        // by source
	pulses     graph.Lists[hw.PulseID] // by delay
	readers    graph.Lists[reader]     // by pulse
	outputBits []int32
	spikeCosts []int64 // by source
	leakySomas []leakySoma
	laneOf     []int32      // by neuron, if its soma is leaky
	shortcuts  []hw.PulseID // by source: its only pulse, if that starts in the next tick and only the bank reads it
	isEcho     []bool       // by pulse
	levels     []*level     // by node, or nil
	exposed    []*level     // the gates that hear more than echoes

	now        int64
	noise      noise.State
	noiseTick  int64 // the generator catches up only when a gate needs it
	pulseUntil []int64
	surplus    []int64 // by node: its drive less its threshold
	nodes      []node
	bank       *leaky.Bank // nil without integrators
	wheel      wheel
	agenda     agenda
	due        []alarm
	next       []hw.PulseID // the shortcuts that start in the next tick
	taken      []hw.PulseID // those that started last
	takenUntil int64        // in place of their pulseUntil
	rota       rota
	pack       *pack    // nil unless the levels are few
	flips      []*level // of this tick
	unsettled  []*level // the gates whose drive may have changed
	cost       int64
}

type tap struct {
	delay hw.DelayID
	ticks int32
}

type reader struct {
	node, weight int32
	shunt        bool
}

// What things cost, in about nanoseconds.
const (
	alarmCost = 8
	termCost  = 2
	nodeCost  = 12
)

// New returns an engine for a design. With edges, its traces show the plateaus too. The bank holds the design's
// integrators, if it has any. With vector, arbiters may use vector instructions.
func New(d *hw.Design, edges, vector bool, bank *leaky.Bank) *Engine {
	e := &Engine{
		design: d, edges: edges, bank: bank, outputBits: cells.OutputBits(d), spikeCosts: make([]int64, d.Sources()),
		pulseUntil: make([]int64, len(d.Pulses)), surplus: make([]int64, len(d.Nodes)),
		nodes: make([]node, len(d.Nodes)), agenda: newAgenda(len(d.Nodes)), laneOf: make([]int32, len(d.Neurons)),
	}
	e.readers = graph.Group(len(d.Pulses), func(add func(int32, reader)) {
		for node, t := range d.AllTerms() {
			if d.Nodes[node].Kind != hw.LeakySoma {
				add(int32(t.Pulse), reader{int32(node), t.Weight, t.Shunt})
			}
		}
	})
	e.isEcho = e.findLevels()
	e.pulses = graph.Group(len(d.Delays), func(add func(int32, hw.PulseID)) {
		for i, p := range d.Pulses {
			if !e.isEcho[i] {
				add(int32(p.Delay), hw.PulseID(i))
			}
		}
	})
	e.delays = graph.Group(d.Sources(), func(add func(int32, tap)) {
		for i, delay := range d.Delays {
			if len(e.pulses.Of(int32(i))) > 0 {
				add(int32(delay.Source), tap{hw.DelayID(i), delay.Tap})
			}
		}
	})
	for _, delay := range d.Delays {
		e.spikeCosts[delay.Source] += alarmCost
	}
	for i, p := range d.Pulses {
		e.spikeCosts[d.Delays[p.Delay].Source] += alarmCost + 2*termCost*int64(len(e.readers.Of(int32(i))))
	}
	e.findShortcuts()
	e.listLeakySomas()
	e.listArbiters(vector)
	return e
}

// SpikeCosts estimates, for each source, what one of its spikes costs this engine.
func (e *Engine) SpikeCosts() []int64 { return e.spikeCosts }

// Now returns the tick that comes next.
func (e *Engine) Now() int64 { return e.now }

// NodeUntil returns the first tick at which a node's monoflop is off.
func (e *Engine) NodeUntil(id hw.NodeID) int64 {
	if e.levels != nil && e.levels[id] != nil {
		return e.levels[id].end(e.now)
	}
	if n := &e.design.Nodes[id]; n.Kind == hw.LeakySoma {
		return e.leakySomas[e.laneOf[n.Neuron]].until
	}
	return e.nodes[id].until
}

func (e *Engine) sleeps() bool {
	return e.agenda.size == 0 && len(e.next) == 0 && (e.bank == nil || e.bank.Asleep())
}

// QuietUntil returns a tick before which nothing happens unless an input spikes.
func (e *Engine) QuietUntil() int64 {
	if !e.sleeps() || e.levels != nil {
		return e.now
	}
	return e.wheel.next(e.now, spike.MaxTicks)
}

// Advance runs the batch, or stops early once it has cost more than budget. It returns the cost.
func (e *Engine) Advance(batch spike.Batch, budget int64, trace *spike.Trace) int64 {
	inputs := batch.Spikes
	for e.cost = 0; e.now < batch.Until && e.cost <= budget; e.now++ {
		if e.sleeps() {
			limit := batch.Until
			if len(inputs) > 0 {
				limit = inputs[0].Tick()
			}
			if quiet := e.wheel.next(e.now, limit); e.levels != nil {
				e.sample(quiet, trace)
			} else {
				e.now = quiet
			}
			if e.now == batch.Until {
				break
			}
		}
		if len(e.next) > 0 {
			e.takeShortcuts()
		}
		for ; len(inputs) > 0 && inputs[0].Tick() == e.now; inputs = inputs[1:] {
			e.send(inputs[0].Line())
		}
		e.tick(trace)
	}
	return e.cost
}

func (e *Engine) send(source int32) { e.sendBy(e.shortcuts[source], source) }

func (e *Engine) sendBy(shortcut hw.PulseID, source int32) {
	if shortcut != hw.None {
		e.next = append(e.next, shortcut)
		return
	}
	for _, t := range e.delays.Of(source) {
		e.wheel.set(e.now+int64(t.ticks), arrive|alarm(t.delay))
	}
}

func (e *Engine) tick(trace *spike.Trace) {
	e.due = e.wheel.take(e.now, e.due[:0])
	e.cost += alarmCost * int64(1+len(e.due))
	for _, a := range e.due {
		switch a.action() {
		case arrive:
			for _, pulse := range e.pulses.Of(a.cell()) {
				e.startPulse(pulse)
			}
		case endPulse:
			for _, r := range e.readers.Of(a.cell()) {
				e.drive(r.node, -r.weight)
			}
		case wake:
			e.nodes[a.cell()].waking = false
			e.agenda.add(a.cell())
		}
	}
	first := len(trace.Spikes)
	for e.agenda.size > 0 {
		e.visit(hw.NodeID(e.agenda.pop()), trace)
		e.cost += nodeCost
	}
	if e.bank != nil && !e.bank.Asleep() {
		e.integrate(trace, first)
	}
	if e.levels != nil {
		e.sampleAmongOthers(trace, first)
	}
}

func (e *Engine) startPulse(id hw.PulseID) {
	p := &e.design.Pulses[id]
	e.cost += termCost
	if e.now < e.pulseUntil[id] || p.Gate != hw.None && !e.passes(e.design.Gates[p.Gate]) {
		return
	}
	e.pulseUntil[id] = e.now + int64(p.Length)
	readers := e.readers.Of(int32(id))
	if e.bank != nil {
		e.bank.Add(id)
	}
	if len(readers) > 0 {
		e.wheel.set(e.pulseUntil[id], endPulse|alarm(id))
	}
	e.cost += 2 * termCost * int64(len(readers))
	for _, r := range readers {
		e.drive(r.node, r.weight)
		if r.shunt {
			e.shunt(r.node)
		}
	}
}

func (e *Engine) passes(g hw.Gate) bool {
	e.catchUpNoise()
	return e.noise.Draw(noise.KeyOf(g.Ordinal)) < g.Chance
}

func (e *Engine) catchUpNoise() {
	if e.noiseTick != e.now {
		e.noise.Skip(e.now - e.noiseTick)
		e.noiseTick = e.now
	}
}

// drive changes a node's drive. The changes that stir a node are just those that raise it, and if the drive
// ends the tick at the threshold, it was there after the last of them. No other change need wake the node.
func (e *Engine) drive(node, change int32) {
	if e.surplus[node] += int64(change); change > 0 && e.surplus[node] >= 0 {
		e.nodes[node].stirred = true
		e.agenda.add(node)
	}
}

// Load replaces the state of every cell.
func (e *Engine) Load(s *cells.State) {
	e.now, e.noise, e.noiseTick = s.Tick, s.Noise, s.Tick
	e.wheel.reset(e.now)
	e.next, e.taken = e.next[:0], e.taken[:0]
	e.loadNodes(s)
	if e.levels != nil {
		e.loadLevels(s)
		e.loadArbiters()
	}
	if e.bank != nil {
		e.bank.Load(s)
	}
	for id, left := range s.Pulses {
		if e.pulseUntil[id] = s.Until(left); left > 0 && !e.isEcho[id] {
			e.wheel.set(e.pulseUntil[id], endPulse|alarm(id))
			for _, r := range e.readers.Of(int32(id)) {
				e.surplus[r.node] += int64(r.weight)
			}
		}
	}
	for _, sent := range s.InFlight {
		for _, t := range e.delays.Of(sent.Line()) {
			if due := sent.Tick() + int64(t.ticks); due >= e.now {
				e.wheel.set(due, arrive|alarm(t.delay))
			}
		}
	}
}

// Store writes the state of every cell into s.
func (e *Engine) Store(s *cells.State) {
	if e.design.Draws() {
		e.catchUpNoise()
	}
	s.Tick, s.Noise, s.InFlight = e.now, e.noise, s.InFlight[:0]
	for id, until := range e.pulseUntil {
		s.Pulses[id] = s.Left(until)
	}
	for _, id := range e.taken {
		s.Pulses[id] = s.Left(e.takenUntil)
	}
	for id := range e.nodes {
		s.Nodes[id] = s.Left(e.NodeUntil(hw.NodeID(id)))
	}
	e.storeEchoes(s)
	if e.bank != nil {
		e.bank.Store(s)
	}
	for due, a := range e.wheel.all() {
		if a.action() == arrive {
			delay := &e.design.Delays[a.cell()]
			s.InFlight = append(s.InFlight, spike.At(due-int64(delay.Tap), int32(delay.Source)))
		}
	}
	for _, pulse := range e.next {
		s.InFlight = append(s.InFlight, spike.At(e.now-1, int32(e.design.Delays[e.design.Pulses[pulse].Delay].Source)))
	}
	slices.Sort(s.InFlight)
	s.InFlight = slices.Compact(s.InFlight)
}
