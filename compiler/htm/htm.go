// Package htm maps a sequence memory onto the tables of its core, and reads its state back from them.
package htm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/htm"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// Geometry returns the shape of the core that runs a memory.
func Geometry(m *model.Memory) htm.Geometry {
	return htm.Geometry{
		Columns: m.Proximal.Count, FirstColumn: m.Proximal.First, Feedback: m.Feedback.Count, FirstFeedback: m.Feedback.First,
		Cells: m.Cells, Basal: m.Basal.Segments, Apical: m.Apical.Segments, Synapses: m.Synapses,
	}
}

// Map returns the image of a network that is a sequence memory, which knows nothing yet.
func Map(f *model.Flat) *core.Image {
	m := f.Memory
	g := Geometry(m)
	tables := g.Tables()
	tables[htm.SeedTable] = core.NoiseTable(noise.Seed(f.Seed))
	htm.Pack(g, htm.Settings{
		Initial: m.Initial, Connected: m.Connected, Increment: m.Increment, Decrement: m.Decrement, Punishment: m.Punishment,
		Basal:  htm.Thresholds{Plateau: m.Basal.Threshold, Match: m.Basal.Match},
		Apical: htm.Thresholds{Plateau: m.Apical.Threshold, Match: m.Apical.Match},
	}, tables[htm.SettingsTable].Append())
	for _, column := range columns(f) {
		htm.Pack(g, column, tables[htm.ColumnTable].Append())
	}
	plateaus := core.Probe{Table: htm.PlateauTable, Bits: 1, Indices: make([]int32, g.Segments())}
	for segment := range g.Segments() {
		plateaus.Indices[segment] = segment
	}
	segments := &tables[htm.SegmentTable]
	htm.Pack(g, htm.Segment{Age: htm.UnusedAge}, segments.Append())
	segments.Words = slices.Repeat(segments.Words, int(g.Segments()))
	tables[htm.SynapseTable].Words = make([]uint64, tables[htm.SynapseTable].Depth)
	return &core.Image{
		Shape: g.Shape(), Tables: tables, Inputs: f.Spiker(0), Outputs: int32(len(f.Outputs)),
		Plateaus: plateaus, WorstClocks: g.WorstClocks(),
	}
}

func columns(f *model.Flat) []htm.Column {
	m := f.Memory
	columns := slices.Repeat([]htm.Column{{Alive: 1<<m.Cells - 1}}, int(m.Proximal.Count))
	for _, cell := range m.Dead {
		columns[cell/m.Cells].Alive &^= 1 << (cell % m.Cells)
	}
	for output, cell := range slices.Backward(f.Outputs) {
		column := &columns[cell/m.Cells]
		column.Shown, column.FirstOutput = column.Shown|1<<(cell%m.Cells), int32(output)
	}
	return columns
}

// Fits returns an error unless a core of the given shape runs the memory.
func Fits(m *model.Memory, shape core.Shape) error {
	own := Geometry(m).Shape()
	if shape.Kind != own.Kind || len(shape.Parameters) != len(own.Parameters) {
		return errors.New("a sequence memory needs an HTM core")
	}
	for i, p := range own.Parameters {
		if built := shape.Parameters[i].Value; built != p.Value {
			return fmt.Errorf("the network needs a core with %s %d, and this one has %d", p.Name, p.Value, built)
		}
	}
	return nil
}
