// Package htm describes the core that is a sequence memory: its shape, and the records of its tables.
// docs/htm.md has its rule and its timing.
package htm

import (
	"errors"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/noise"
)

// The tables of the core.
const (
	SeedTable uint8 = iota
	SettingsTable
	ColumnTable
	SegmentTable
	SynapseTable
	LineTable
	PredictionTable // by column: a bit for each cell that will fire if the column gets input
	PlateauTable    // by segment: a bit
	RegisterTable
)

// The fixed widths, and the age of a segment that has never learned.
const (
	PermanenceBits = 8
	AgeBits        = 11
	UnusedAge      = 1<<AgeBits - 1
)

// A Geometry is the shape of the core. Its lines are its columns, and then its feedback inputs, each of which counts
// as a column of one cell.
type Geometry struct {
	Columns, FirstColumn    int32 // the proximal inputs
	Feedback, FirstFeedback int32 // the apical inputs
	Cells                   int32 // in a column
	Basal, Apical           int32 // segments on a cell
	Synapses                int32 // on a segment
}

var parameterNames = [...]string{"COLUMNS", "FIRST_COLUMN", "FEEDBACK", "FIRST_FEEDBACK", "CELLS", "BASAL", "APICAL", "SYNAPSES"}

func (g *Geometry) parameters() [len(parameterNames)]*int32 {
	return [...]*int32{&g.Columns, &g.FirstColumn, &g.Feedback, &g.FirstFeedback, &g.Cells, &g.Basal, &g.Apical, &g.Synapses}
}

// Shape returns the geometry as links and files hold it.
func (g Geometry) Shape() core.Shape {
	shape := core.Shape{Kind: core.HTM}
	for i, value := range g.parameters() {
		shape.Parameters = append(shape.Parameters, core.Parameter{Name: parameterNames[i], Value: *value})
	}
	return shape
}

// GeometryOf is the inverse of Shape. It reads the parameters by position.
func GeometryOf(shape core.Shape) (g Geometry, err error) {
	err = errors.New("the shape is not that of an HTM core")
	if shape.Kind != core.HTM || len(shape.Parameters) != len(parameterNames) {
		return g, err
	}
	for i, value := range g.parameters() {
		if *value = shape.Parameters[i].Value; *value < 0 || *value > core.MaxDepth {
			return g, err
		}
	}
	if min(g.Columns, g.Cells, g.Basal, g.Synapses) < 1 || max(g.Cells, g.Basal, g.Apical) > 64 || g.Synapses > 255 ||
		(g.Feedback == 0) != (g.Apical == 0) || g.SourceBits() > 24 ||
		int64(g.Columns)*int64(g.Cells*g.Slots()*g.Synapses) > core.MaxDepth {
		return g, err
	}
	return g, nil
}

// Lines returns the number of columns and feedback inputs.
func (g Geometry) Lines() int32 { return g.Columns + g.Feedback }

// Slots returns the number of segments on a cell.
func (g Geometry) Slots() int32 { return g.Basal + g.Apical }

// Segments returns the number of segments in the core.
func (g Geometry) Segments() int32 { return g.Columns * g.Cells * g.Slots() }

// CellBits returns the width of a cell's number within its line.
func (g Geometry) CellBits() int32 { return max(1, core.IndexBits(g.Cells)) }

// LineBits returns the width of a line's number.
func (g Geometry) LineBits() int32 { return max(1, core.IndexBits(g.Lines())) }

// Tables returns the core's tables, without records.
func (g Geometry) Tables() []core.Table {
	seed := core.NoiseTable(noise.State{})
	seed.Words = nil
	return []core.Table{
		SeedTable:       seed,
		SettingsTable:   {Name: "settings", Width: width[Settings](g), Depth: 1},
		ColumnTable:     {Name: "columns", Width: width[Column](g), Depth: g.Columns},
		SegmentTable:    {Name: "segments", Role: core.Learned, Width: width[Segment](g), Depth: g.Segments()},
		SynapseTable:    {Name: "synapses", Role: core.Learned, Width: PermanenceBits + g.SourceBits(), Depth: g.Segments() * g.Synapses},
		LineTable:       {Name: "lines", Role: core.Fleeting, Width: width[Line](g), Depth: g.Lines()},
		PredictionTable: {Name: "predictions", Role: core.Fleeting, Width: g.Cells, Depth: g.Columns},
		PlateauTable:    {Name: "plateaus", Role: core.Fleeting, Width: 1, Depth: g.Segments()},
		RegisterTable:   {Name: "registers", Role: core.Fleeting, Width: width[Registers](g), Depth: 1},
	}
}

// ScanClocks returns what it takes to count a segment's synapses and act on the result.
func (g Geometry) ScanClocks() int64 { return int64(g.Synapses) + 3 }

// AdaptClocks returns what it takes to rewrite a segment's synapses and scan them again.
func (g Geometry) AdaptClocks() int64 { return 3*int64(g.Synapses) + 1 + g.ScanClocks() }

// WorstClocks bounds the clocks of a step.
func (g Geometry) WorstClocks() int64 {
	each := 1 + g.ScanClocks()
	teach := func(rivals, lines int32) int64 { return int64(rivals+lines)*each + 1 + g.AdaptClocks() }
	learn := teach(g.Cells*g.Basal, g.Columns) + teach(g.Apical, g.Feedback)
	punish := int64(g.Cells*g.Basal) * (1 + g.AdaptClocks())
	return int64(g.Columns)*(2+max(learn, punish)+int64(g.Cells)) + int64(g.Lines()) + int64(g.Segments())*each + 1
}
