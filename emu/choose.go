package emu

import (
	"math"

	"github.com/dendra-hw/dendra/emu/internal/sliced"
	"github.com/dendra-hw/dendra/model/spike"
)

// A chooser decides which engine runs. Each engine counts its work in about nanoseconds. The chooser sums what
// the other engine would have saved, and changes over once that would have paid for the change, so a wrong
// guess costs at most a small multiple of the right one. It reads no clock: a run always chooses alike.
type chooser struct {
	onlySliced bool
	changeCost int64
	blockCost  int64 // what the sliced engine is expected to spend on a block
	regret     int64
}

func newChooser(m *Machine, wanted Engine) chooser {
	if m.sliced == nil {
		return chooser{}
	}
	d := m.design
	return chooser{
		onlySliced: wanted == BitSliced,
		changeCost: m.sliced.LeastCost() + 5*int64(len(d.Pulses)+len(d.Nodes)) + 5000,
		blockCost:  m.sliced.LeastCost(),
	}
}

// regrets records a saving that the other engine would have made, and reports whether to change over.
func (c *chooser) regrets(saving int64) bool {
	c.regret = max(0, c.regret+saving)
	return c.regret > c.changeCost
}

// advance takes the engine through a checked batch, whose spikes follow the held ones.
func (m *Machine) advance(batch spike.Batch, trace *spike.Trace) {
	if m.sliced == nil {
		m.releaseHeld(trace)
		m.event.Advance(batch, math.MaxInt64, trace)
		return
	}
	blockTicks := min(batch.Until-m.active.Now(), sliced.BlockTicks) // a short batch costs a whole block
	for m.active.Now() < batch.Until {
		if m.active == engine(m.event) {
			m.advanceByEvents(batch, blockTicks, trace)
			_, batch.Spikes = spike.Split(batch.Spikes, m.active.Now())
			continue
		}
		block := spike.Batch{Until: min(batch.Until, m.active.Now()+sliced.BlockTicks)}
		if block.Spikes, _ = spike.Split(batch.Spikes, block.Until); m.advanceByBlock(block, trace) {
			m.held, batch.Spikes = m.held[:0], batch.Spikes[len(block.Spikes):]
		}
	}
}

// releaseHeld takes the event-driven engine through the tick of the held spikes.
func (m *Machine) releaseHeld(trace *spike.Trace) {
	if len(m.held) > 0 {
		m.event.Advance(spike.Batch{Spikes: m.held, Until: m.event.Now() + 1}, math.MaxInt64, trace)
		m.held = m.held[:0]
	}
}

func (m *Machine) advanceByEvents(batch spike.Batch, blockTicks int64, trace *spike.Trace) {
	c, start := &m.chooser, m.active.Now()
	m.releaseHeld(trace)
	cost := m.event.Advance(batch, c.blockCost, trace)
	blocks := float64(m.active.Now()-start) / float64(blockTicks)
	if c.regrets(cost - int64(min(blocks*float64(c.blockCost), math.MaxInt64/2))) {
		m.changeTo(m.sliced)
	}
	// What made blocks dear may have passed.
	c.blockCost = max(m.sliced.LeastCost(), c.blockCost-cost/64)
}

func (m *Machine) advanceByBlock(block spike.Batch, trace *spike.Trace) (done bool) {
	c := &m.chooser
	if c.onlySliced {
		_, done = m.sliced.Advance(m.held, block, math.MaxInt64, trace)
		return done
	}
	byEvents := m.costByEvents(block.Spikes)
	cost, done := m.sliced.Advance(m.held, block, max(byEvents, 2*c.blockCost), trace)
	if c.blockCost = cost; !done {
		c.blockCost *= 2
	}
	if !done || c.regrets(cost-byEvents-m.costByEvents(m.sliced.SomaSpikes())) {
		m.changeTo(m.event)
	}
	return done
}

// costByEvents estimates from a sample what spikes would cost the event-driven engine.
func (m *Machine) costByEvents(spikes []spike.Event) int64 {
	var sum int64
	costs, stride := m.event.SpikeCosts(), len(spikes)/4+1
	for i := 0; i < len(spikes); i += stride {
		sum += costs[spikes[i].Line()]
	}
	return sum * int64(stride)
}

func (m *Machine) changeTo(next engine) {
	m.active.Store(m.handover)
	next.Load(m.handover)
	m.active, m.chooser.regret = next, 0
}
