package htm

import "github.com/dendra-hw/dendra/hw/core"

// Fields is a pointer to the contents of a record.
type Fields[T any] interface {
	*T
	fields(c *core.Cursor, g Geometry)
}

// Pack writes a value into a record.
func Pack[T any, P Fields[T]](g Geometry, value T, record core.Record) {
	P(&value).fields(&core.Cursor{Record: record, Packs: true}, g)
}

// Unpack reads a value from a record.
func Unpack[T any, P Fields[T]](g Geometry, record core.Record) (value T) {
	P(&value).fields(&core.Cursor{Record: record}, g)
	return value
}

func width[T any, P Fields[T]](g Geometry) int32 {
	var c core.Cursor
	P(new(T)).fields(&c, g)
	return c.At
}

// Settings are the numbers of the rule.
type Settings struct {
	Initial, Connected, Increment, Decrement, Punishment int32
	Basal, Apical                                        Thresholds
}

// Thresholds say how many synapses from spiking sources a segment needs.
type Thresholds struct {
	Plateau int32 // connected ones
	Match   int32 // any
}

func (s *Settings) fields(c *core.Cursor, g Geometry) {
	for _, step := range []*int32{&s.Initial, &s.Connected, &s.Increment, &s.Decrement, &s.Punishment} {
		core.Unsigned(c, step, PermanenceBits)
	}
	for _, count := range []*int32{&s.Basal.Plateau, &s.Basal.Match, &s.Apical.Plateau, &s.Apical.Match} {
		core.Unsigned(c, count, core.IndexBits(g.Synapses+1))
	}
}

// A Column has a bit for each of its cells in each mask.
type Column struct {
	Alive, Shown uint64
	FirstOutput  int32 // the number of its first shown cell
}

func (r *Column) fields(c *core.Cursor, g Geometry) {
	core.Unsigned(c, &r.Alive, g.Cells)
	core.Unsigned(c, &r.Shown, g.Cells)
	core.Unsigned(c, &r.FirstOutput, core.IndexBits(g.Columns*g.Cells+1))
}

// A Segment heads its synapses.
type Segment struct {
	Age  int32
	Ripe bool // it has a connected synapse, without which it need not be counted
}

func (r *Segment) fields(c *core.Cursor, _ Geometry) {
	core.Unsigned(c, &r.Age, AgeBits)
	core.Flag(c, &r.Ripe, true)
}

// A Synapse is a permanence, and above it a source: a cell, and above that its line. A free synapse is 0.
// It is a number because a core has millions.
type Synapse uint32

// MakeSynapse returns a synapse that is not free.
func MakeSynapse(source, permanence int32) Synapse {
	return Synapse(source)<<PermanenceBits | Synapse(permanence)
}

// Source returns what Geometry.Source made.
func (s Synapse) Source() int32 { return int32(s >> PermanenceBits) }

// Permanence returns the synapse's strength.
func (s Synapse) Permanence() int32 { return int32(uint8(s)) }

// Source returns the number by which synapses know a cell of a line.
func (g Geometry) Source(line, cell int32) int32 { return line<<g.CellBits() | cell }

// SourceBits returns the width of that number.
func (g Geometry) SourceBits() int32 { return g.LineBits() + g.CellBits() }

// A Line is what a column or a feedback input did in the last tick.
type Line struct {
	Fired  uint64 // a bit for each cell
	Winner int32
}

func (r *Line) fields(c *core.Cursor, g Geometry) {
	core.Unsigned(c, &r.Fired, g.Cells)
	core.Unsigned(c, &r.Winner, g.CellBits())
}

// Registers are the rest of what a tick leaves.
type Registers struct {
	Ties              uint64 // 32 bits
	Winners, Feedback int32  // how many lines of each kind fired; 0 if learning was off
}

func (r *Registers) fields(c *core.Cursor, g Geometry) {
	core.Unsigned(c, &r.Ties, 32)
	core.Unsigned(c, &r.Winners, core.IndexBits(g.Lines()+1))
	core.Unsigned(c, &r.Feedback, core.IndexBits(g.Lines()+1))
}
