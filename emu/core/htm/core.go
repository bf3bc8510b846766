// Package htm emulates the core that is a sequence memory. The hardware visits every segment in every step. The
// emulator follows only the spikes, and works out the hardware's clocks by the timing in docs/htm.md.
package htm

import (
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/htm"
)

// A Core holds the hardware's tables, and indices into them.
type Core struct {
	g       htm.Geometry
	sources int32 // for each line

	seed        [16]uint64
	settings    htm.Settings
	columns     []htm.Column
	ages        []uint16
	ripe        set // of segments
	synapses    []htm.Synapse
	wired       bool // some synapse may not be free; until then their memory stays untouched
	lines       []htm.Line
	predictions []uint64
	plateaus    set // of segments
	registers   htm.Registers

	spiking set // the lines with input for the next step
	index
	indexed bool // no record was stored since the index was made

	calm   int   // the steps in a row that had no input
	clock  int64 // within the step
	events []core.Event
}

// New returns a core of a shape, with empty tables.
func New(shape core.Shape) (*Core, error) {
	g, err := htm.GeometryOf(shape)
	if err != nil {
		return nil, err
	}
	return &Core{
		g: g, sources: g.Source(1, 0), columns: make([]htm.Column, g.Columns), predictions: make([]uint64, g.Columns),
		ages: make([]uint16, g.Segments()), ripe: newSet(g.Segments()), plateaus: newSet(g.Segments()),
		synapses: make([]htm.Synapse, g.Segments()*g.Synapses),
		lines:    make([]htm.Line, g.Lines()), spiking: newSet(g.Lines()),
	}, nil
}

// Store writes one record.
func (c *Core) Store(table uint8, i int32, record core.Record) {
	c.indexed = false
	switch table {
	case htm.SeedTable:
		c.seed[i] = record.Bits(0, 16)
	case htm.SettingsTable:
		c.settings = htm.Unpack[htm.Settings](c.g, record)
	case htm.ColumnTable:
		c.columns[i] = htm.Unpack[htm.Column](c.g, record)
	case htm.SegmentTable:
		segment := htm.Unpack[htm.Segment](c.g, record)
		c.ages[i] = uint16(segment.Age)
		c.ripe.put(i, segment.Ripe)
	case htm.SynapseTable:
		c.synapses[i] = htm.Synapse(record.Bits(0, htm.PermanenceBits+c.g.SourceBits()))
		c.wired = c.wired || c.synapses[i] != 0
	case htm.LineTable:
		c.lines[i] = htm.Unpack[htm.Line](c.g, record)
	case htm.PredictionTable:
		c.predictions[i] = record.Bits(0, c.g.Cells)
	case htm.PlateauTable:
		c.plateaus.put(i, record.Bits(0, 1) != 0)
	case htm.RegisterTable:
		c.registers = htm.Unpack[htm.Registers](c.g, record)
	}
}

// Fill implements core.Core.
func (c *Core) Fill(table uint8, first, count int32, record core.Record) {
	switch c.Store(table, first, record); table {
	case htm.SynapseTable:
		synapses := c.synapses[first:][:count]
		for i := 0; i < len(synapses) && c.wired; i++ {
			synapses[i] = synapses[0]
		}
	case htm.SegmentTable:
		for i := range count {
			c.ages[first+i] = c.ages[first]
			c.ripe.put(first+i, c.ripe.has(first))
		}
	default:
		for i := range count - 1 {
			c.Store(table, first+1+i, record)
		}
	}
}

// Fetch implements core.Core.
func (c *Core) Fetch(table uint8, i int32, record core.Record) {
	switch table {
	case htm.SeedTable:
		record[0] = c.seed[i]
	case htm.SettingsTable:
		htm.Pack(c.g, c.settings, record)
	case htm.ColumnTable:
		htm.Pack(c.g, c.columns[i], record)
	case htm.SegmentTable:
		htm.Pack(c.g, htm.Segment{Age: int32(c.ages[i]), Ripe: c.ripe.has(i)}, record)
	case htm.SynapseTable:
		record[0] = uint64(c.synapses[i])
	case htm.LineTable:
		htm.Pack(c.g, c.lines[i], record)
	case htm.PredictionTable:
		record[0] = c.predictions[i]
	case htm.PlateauTable:
		record[0] = uint64(core.Bit(c.plateaus.has(i)))
	case htm.RegisterTable:
		htm.Pack(c.g, c.registers, record)
	}
}

// Restart implements core.Core.
func (c *Core) Restart() int64 {
	clear(c.lines)
	clear(c.predictions)
	clear(c.plateaus)
	clear(c.spiking)
	c.registers, c.indexed = htm.Registers{Ties: c.seed[1]<<16 | c.seed[0] | 1}, false
	return 1 + int64(c.g.Lines()+c.g.Segments())
}

// Spike implements core.Core.
func (c *Core) Spike(input int32) {
	c.calm = -1
	if column := input - c.g.FirstColumn; 0 <= column && column < c.g.Columns {
		c.spiking.put(column, true)
	} else if line := input - c.g.FirstFeedback; 0 <= line && line < c.g.Feedback {
		c.spiking.put(c.g.Columns+line, true)
	}
}

// Step implements core.Core.
func (c *Core) Step(watch, learn bool) (int64, []core.Event) {
	if !c.indexed {
		c.makeIndex()
		c.calm = -1
	}
	c.calm, c.clock, c.events = c.calm+1, 0, c.events[:0]
	c.active = c.spiking.drain(c.active[:0])
	if learn && len(c.active) > 0 && c.active[0] < c.g.Columns {
		c.wired = true
		c.learn()
	}
	c.fire(learn)
	c.predict(watch)
	if n := len(c.events); n > 0 {
		c.clock = max(c.clock, c.events[n-1].Clock+1)
	}
	return c.clock, c.events
}

// Rest implements core.Core. The first step without input ends all plateaus, and each later one is like the second.
func (c *Core) Rest(ticks int64) (clocks int64, atRest bool) {
	return ticks * c.clock, c.indexed && c.calm >= 2
}

func (c *Core) synapsesOf(segment int32) []htm.Synapse {
	return c.synapses[segment*c.g.Synapses:][:c.g.Synapses]
}

func (c *Core) firstSegment(column, cell int32) int32 { return (column*c.g.Cells + cell) * c.g.Slots() }

// firing returns the cells that input to a column fires, and whether they are a burst.
func (c *Core) firing(column int32) (cells uint64, burst bool) {
	alive := c.columns[column].Alive
	if predicted := c.predictions[column] & alive; predicted != 0 {
		return predicted, false
	}
	return alive, true
}
