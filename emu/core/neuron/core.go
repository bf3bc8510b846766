// Package neuron emulates the core for plateau, LIF and sampling neurons. It keeps the core's tables, and adds up
// the clocks of what happens in a tick.
package neuron

import (
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A Core is a neuron core.
type Core struct {
	shape  neuron.Shape
	widths []int32 // by table

	seed       [core.SeedRecords]uint64
	settings   neuron.Settings
	sources    []neuron.Source
	entries    []neuron.Entry
	chances    []uint64
	spiked     []uint64
	history    []uint64
	nodes      []node
	membranes  []neuron.Membrane
	potentials []neuron.Potential
	plasticity
	sampler
	calm

	noise        noise.State
	noiseLag     int64 // ticks; it catches up when it is needed
	now          int32 // modulo the longest pulse
	timeMask     int32
	awakeSources []set // by tick, modulo their number
	awakeNodes   [2]set

	clocks int64 // of this step so far
	watch  bool
	events []core.Event
}

// A node keeps side by side what a synapse touches.
type node struct {
	neuron.State
	neuron.Node
}

// New returns a core with empty tables.
func New(shape neuron.Shape) *Core {
	c := &Core{
		shape: shape, timeMask: 1<<max(shape.PulseBits, 1) - 1,
		sources: make([]neuron.Source, shape.Sources), entries: make([]neuron.Entry, shape.Entries),
		chances: make([]uint64, shape.Chances+1), spiked: make([]uint64, 2*shape.Sources), history: make([]uint64, shape.Sources),
		nodes: make([]node, shape.Nodes), awakeSources: make([]set, shape.Planes()), plasticity: newPlasticity(&shape),
		sampler: newSampler(&shape),
	}
	for _, t := range shape.Tables() {
		c.widths = append(c.widths, t.Width)
	}
	if shape.PotentialBits > 0 {
		c.membranes, c.potentials = make([]neuron.Membrane, shape.Nodes), make([]neuron.Potential, shape.Nodes)
	}
	return c
}

// record returns one of a table's records: a value, or else a plain number.
func (c *Core) record(table uint8, index int32) (neuron.Value, *uint64) {
	switch table {
	case neuron.SettingsTable:
		return &c.settings, nil
	case neuron.SourceTable:
		return &c.sources[index], nil
	case neuron.EntryTable:
		return &c.entries[index], nil
	case neuron.ChanceTable:
		return nil, &c.chances[index]
	case neuron.SpikeTable:
		return nil, &c.spiked[index]
	case neuron.HistoryTable:
		return nil, &c.history[index]
	case neuron.NodeTable:
		return &c.nodes[index].Node, nil
	case neuron.StateTable:
		return &c.nodes[index].State, nil
	case neuron.MembraneTable:
		return &c.membranes[index], nil
	case neuron.PotentialTable:
		return &c.potentials[index], nil
	case neuron.LearnerTable:
		return &c.learners[index], nil
	case neuron.CurveTable:
		return &c.curves[index], nil
	case neuron.PlasticTable:
		return &c.plastic[index], nil
	case neuron.RecencyTable:
		return &c.recencies[index], nil
	case neuron.ArbiterTable:
		return &c.arbiters[index], nil
	case neuron.TurnTable:
		return &c.turns[index], nil
	case neuron.ScheduleTable:
		return &c.schedule, nil
	case neuron.CalendarTable:
		return &c.calendar, nil
	case neuron.HeatTable:
		return nil, &c.heats[index]
	}
	return nil, &c.seed[index]
}

// Store writes one record.
func (c *Core) Store(table uint8, index int32, record core.Record) {
	c.calmSteps = 0
	if value, number := c.record(table, index); value != nil {
		neuron.Unpack(&c.shape, value, record)
	} else {
		*number = record.Bits(0, c.widths[table])
	}
}

// Fill implements core.Core.
func (c *Core) Fill(table uint8, first, count int32, record core.Record) {
	for i := range count {
		c.Store(table, first+i, record)
	}
}

// Fetch implements core.Core.
func (c *Core) Fetch(table uint8, index int32, record core.Record) {
	if value, number := c.record(table, index); value != nil {
		neuron.Pack(&c.shape, value, record)
	} else {
		record[0] = *number
	}
}

// Restart implements core.Core. It wakes everything, so that state which is stored next is not overlooked.
func (c *Core) Restart() int64 {
	wiped := int(c.settings.LastWipedWord+1) * neuron.Word
	for i := range c.entries[:min(wiped, len(c.entries))] {
		c.entries[i].On, c.entries[i].End = false, 0
	}
	for i := range c.nodes[:min(wiped, len(c.nodes))] {
		c.nodes[i].State = neuron.State{}
	}
	clear(c.potentials[:min(wiped, len(c.potentials))])
	clear(c.turns[:min(wiped, len(c.turns))])
	clear(c.history[:min(wiped, len(c.history))])
	clear(c.spiked[:min(2*wiped, len(c.spiked))])
	c.wipeLearners(wiped)
	for plane := range c.awakeSources {
		c.awakeSources[plane] = newSet(c.settings.LastSourceWord+1, plane == 0)
	}
	for plane := range c.awakeNodes {
		c.awakeNodes[plane] = newSet(c.settings.LastNodeWord+1, plane == 0)
	}
	c.now, c.calendar, c.noise, c.noiseLag, c.calmSteps = 0, neuron.Calendar{}, core.NoiseOf(c.seed[:]), 0, 0
	return int64(c.settings.LastWipedWord+1) * neuron.WipeClocks
}

// Spike implements core.Core, for any source.
func (c *Core) Spike(source int32) {
	c.spiked[2*source+(c.now+1)&1] = 1
	c.wake(source, c.now+1)
	c.calmSteps = 0
}

func (c *Core) wake(source, tick int32) {
	c.awakeSources[int(tick)&(len(c.awakeSources)-1)].add(source)
}

// Step implements core.Core.
func (c *Core) Step(watch, learn bool) (int64, []core.Event) {
	c.watch, c.learn, c.events = watch, learn, c.events[:0]
	c.calmSteps++
	c.clocks = neuron.StepClocks - 1 + int64(c.settings.LastSourceWord+1)*neuron.WordClocks
	for source := range c.awakeSources[int(c.now)&(len(c.awakeSources)-1)].drain {
		c.deliver(source)
		c.calmSteps = 0
	}
	c.clocks += int64(neuron.PlasticityClocks * core.Bit(c.shape.Plastic > 0))
	word := int32(-1)
	for index := range c.awakeNodes[c.now&1].drain {
		if next := index / neuron.Word; next != word {
			c.clocks += int64(next-word)*neuron.WordClocks + neuron.PickClocks
			word = next
		}
		c.visit(index)
		c.calmSteps = 0
	}
	c.clocks += int64(c.settings.LastNodeWord-word)*neuron.WordClocks + 1
	if c.shape.Arbiters > 0 {
		c.arbitrate()
		c.calmSteps = 0
	}
	c.sweepLearners()
	c.lastClocks[core.Bit(c.epochTick == 0)] = c.clocks
	c.pass(1)
	return c.clocks, c.events
}

func (c *Core) pass(ticks int64) {
	c.now, c.noiseLag = int32(int64(c.now)+ticks)&c.timeMask, c.noiseLag+ticks
}

func (c *Core) draw(ordinal int32) int32 {
	if c.noiseLag > 0 {
		c.noise.Skip(c.noiseLag)
		c.noiseLag = 0
	}
	return c.noise.Draw(noise.KeyOf(ordinal))
}
