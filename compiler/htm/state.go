package htm

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/htm"
	"github.com/dendra-hw/dendra/model"
)

// A numbering converts between a network's sources and a core's lines and cells.
type numbering struct {
	htm.Geometry
	firstCell int32
}

func (n numbering) place(source int32) (line, cell int32) {
	if source < n.firstCell {
		return n.Columns + source - n.FirstFeedback, 0
	}
	return (source - n.firstCell) / n.Cells, (source - n.firstCell) % n.Cells
}

func (n numbering) source(line, cell int32) int32 {
	if line >= n.Columns {
		return n.FirstFeedback + line - n.Columns + cell
	}
	return n.firstCell + line*n.Cells + cell
}

// Tables returns the core's tables with records in those that hold a state: the learned and the fleeting ones.
func Tables(f *model.Flat, s *model.MemoryState) []core.Table {
	m := f.Memory
	g := Geometry(m)
	n, tables := numbering{g, f.Spiker(0)}, g.Tables()
	for i, t := range tables {
		if t.Role != core.Loaded {
			tables[i].Words = make([]uint64, int(t.Depth)*core.RecordWords(t.Width))
		}
	}
	connected := func(permanence byte) bool { return int32(permanence) >= m.Connected }
	for i, age := range s.Ages {
		ripe := slices.ContainsFunc(s.Permanences[i*int(m.Synapses):][:m.Synapses], connected)
		htm.Pack(g, htm.Segment{Age: int32(age), Ripe: ripe}, tables[htm.SegmentTable].At(i))
	}
	for i, permanence := range s.Permanences {
		if permanence > 0 {
			tables[htm.SynapseTable].Words[i] = uint64(htm.MakeSynapse(g.Source(n.place(s.Sources[i])), int32(permanence)))
		}
	}

	lines, registers := make([]htm.Line, g.Lines()), htm.Registers{Ties: uint64(s.Ties)}
	for _, source := range s.Spiked {
		line, cell := n.place(source)
		lines[line].Fired |= 1 << cell
	}
	for _, source := range s.Teachers {
		if line, cell := n.place(source); line < g.Columns {
			lines[line].Winner = cell
			registers.Winners++
		} else {
			registers.Feedback++
		}
	}
	for i, line := range lines {
		htm.Pack(g, line, tables[htm.LineTable].At(i))
	}
	htm.Pack(g, registers, tables[htm.RegisterTable].At(0))

	basal, apical := tables[htm.PredictionTable].Words, make([]uint64, g.Columns)
	for _, segment := range s.Plateaus {
		tables[htm.PlateauTable].Words[segment] = 1
		cell, zone := segment/m.Slots(), apical
		if m.IsBasal(segment) {
			zone = basal
		}
		if !m.IsDead(cell) { // it may have died since
			zone[cell/m.Cells] |= 1 << (cell % m.Cells)
		}
	}
	for column := range basal {
		if both := basal[column] & apical[column]; both != 0 {
			basal[column] = both
		}
	}
	return tables
}

// State is the inverse of Tables.
func State(f *model.Flat, tables []core.Table) *model.MemoryState {
	g := Geometry(f.Memory)
	n, s := numbering{g, f.Spiker(0)}, f.Memory.Blank(0)
	for segment := range g.Segments() {
		s.Ages[segment] = uint16(htm.Unpack[htm.Segment](g, tables[htm.SegmentTable].At(int(segment))).Age)
		if tables[htm.PlateauTable].Words[segment] != 0 {
			s.Plateaus = append(s.Plateaus, segment)
		}
	}
	for i, word := range tables[htm.SynapseTable].Words {
		if synapse := htm.Synapse(word); synapse != 0 {
			line := synapse.Source() >> g.CellBits()
			s.Sources[i], s.Permanences[i] = n.source(line, synapse.Source()-g.Source(line, 0)), byte(synapse.Permanence())
		}
	}
	registers := htm.Unpack[htm.Registers](g, tables[htm.RegisterTable].At(0))
	s.Ties = uint32(registers.Ties)
	for i := range g.Lines() {
		line := htm.Unpack[htm.Line](g, tables[htm.LineTable].At(int(i)))
		for cells := line.Fired; cells != 0; cells &= cells - 1 {
			s.Spiked = append(s.Spiked, n.source(i, int32(bits.TrailingZeros64(cells))))
		}
		if line.Fired != 0 && registers.Winners+registers.Feedback > 0 {
			s.Teachers = append(s.Teachers, n.source(i, line.Winner))
		}
	}
	slices.Sort(s.Spiked)
	slices.Sort(s.Teachers)
	return s
}
