package link

import (
	emucore "github.com/dendra-hw/dendra/emu/core"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
)

const partBits = 24

// tables are a host's place in a core's tables, the record that it is making, and the label.
type tables struct {
	core      emucore.Core
	shapes    []core.Table
	inputBits int

	table, index uint32
	parts        []uint32 // the lowest first
	record       core.Record
	label        [link.LabelDepth]uint32
	loaded       bool
}

func newTables(c *link.Core, inner emucore.Core) tables {
	parts := link.Parts(c.RecordBits())
	return tables{
		core: inner, shapes: c.Tables, inputBits: c.InputBits(), table: link.MaxValue,
		parts: make([]uint32, parts), record: make(core.Record, core.RecordWords(int32(parts*partBits))),
	}
}

func (t *tables) inCore() bool {
	return int(t.table) < len(t.shapes) && int32(t.index) < t.shapes[t.table].Depth
}

// room returns how many records lie ahead in one of the core's tables.
func (t *tables) room() int { return int(t.shapes[t.table].Depth) - int(t.index) }

func (t *tables) inLabel() bool { return t.table == link.Label && t.index < link.LabelDepth }

// write carries out a Table, a Seek or a Put, or that part of a Store.
func (t *tables) write(code link.Code, value uint32) {
	switch code {
	case link.Table:
		t.table, t.index = value, 0
		clear(t.parts)
	case link.Seek:
		t.index = value
	default:
		copy(t.parts[1:], t.parts)
		t.parts[0] = value
	}
}

// blank returns a record of the current table.
func (t *tables) blank() core.Record {
	clear(t.record)
	return t.record[:core.RecordWords(t.shapes[t.table].Width)]
}

// store writes the record so many times, if there is such a place, and reports whether that is in the label.
func (t *tables) store(times int32) (labelled bool) {
	defer clear(t.parts)
	switch labelled = t.inLabel(); {
	case labelled:
		t.label[t.index], t.loaded = t.parts[0], t.index == link.LabelInputs
		t.label[link.LabelInputs] &= 1<<t.inputBits - 1
	case t.inCore():
		record, width := t.blank(), t.shapes[t.table].Width
		for at := int32(0); at < width; at += partBits {
			record.SetBits(at, min(partBits, width-at), uint64(t.parts[at/partBits]))
		}
		t.core.Fill(uint8(t.table), int32(t.index), times, record)
	default:
		return false
	}
	t.index += uint32(times)
	return labelled
}

// isFetch reports whether a word asks for a part that the widest table has.
func (t *tables) isFetch(w link.Word) bool {
	return w.Code() == link.Fetch && int(w.Value()/2) < len(t.parts)
}

// fetch carries out a Fetch within the core's tables.
func (t *tables) fetch(value uint32) link.Word {
	record := t.blank()
	t.core.Fetch(uint8(t.table), int32(t.index), record)
	t.index += value % 2
	return link.Fetch.Of(uint32(record.Bits(int32(value/2*partBits), partBits)))
}

func (t *tables) inputs() uint32 { return t.label[link.LabelInputs] }

func (t *tables) period() link.Period { return link.Period(link.Join(t.label[link.LabelPeriod:][:2])) }

func (t *tables) show(r *registers) {
	r[link.Fingerprint], r[link.Fingerprint+1] = t.label[link.LabelFingerprint], t.label[link.LabelFingerprint+1]
	r[link.Inputs], r[link.Loaded] = t.inputs(), level(t.loaded)
}
