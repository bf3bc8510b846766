// Package core describes programmable cores: hardware that keeps a network in tables, and is loaded at run time.
// It holds what all kinds of core share, which is all that their links and hosts need to know.
package core

import (
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
)

//go:generate go tool -modfile=../../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Shape Parameter Table Probe

// A Kind says which hardware a core is.
type Kind uint8

// The kinds of core.
const (
	Neurons Kind = iota
	HTM
)

var kindNames = []string{Neurons: "neurons", HTM: "htm"}

func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprint("the kind ", uint8(k))
}

// A Shape is all that is fixed when a core is built. Its kind and parameters decide the rest.
type Shape struct {
	Kind       Kind        `json:"kind"`
	Parameters []Parameter `json:"parameters"` // those of its Verilog module, in order
}

// A Parameter is a capacity, a width, or 1 for a part that is built in. It is below 2^24.
type Parameter struct {
	Name  string `json:"name"`
	Value int32  `json:"value"`
}

// Equal reports whether two shapes are the same hardware.
func (s Shape) Equal(other Shape) bool {
	return s.Kind == other.Kind && slices.Equal(s.Parameters, other.Parameters)
}

// The bounds of a core's tables.
const (
	MaxTables = 31 // the link keeps the next number for itself
	MaxDepth  = 1<<24 - 1
)

// A Role says who writes a table.
type Role uint8

// The roles.
const (
	Loaded   Role = iota // the host, but for parts that a restart clears
	Learned              // the host, and then the core; a restart keeps it
	Fleeting             // the core; a restart clears it
)

// A Table is one memory of a core. One that is left out has no depth.
type Table struct {
	Name         string
	Role         Role
	Width, Depth int32
	Words        []uint64 // the records to load, from index 0
}

// Len returns the number of records to load.
func (t *Table) Len() int { return len(t.Words) / RecordWords(t.Width) }

// At returns one of the records to load.
func (t *Table) At(index int) Record {
	n := RecordWords(t.Width)
	return t.Words[index*n:][:n:n]
}

// Append adds a record of zeros, and returns it.
func (t *Table) Append() Record {
	t.Words = append(t.Words, make([]uint64, RecordWords(t.Width))...)
	return t.At(t.Len() - 1)
}

// An Image is a network as the contents of a core's tables.
type Image struct {
	Shape           Shape
	Tables          []Table // by number
	Inputs, Outputs int32
	Seed            uint64 // that the seed table was filled from
	Plateaus        Probe  // of the segments: a bit. A watched event says that it changed.
	Potentials      Probe  // of the LIF somas: a signed number. A watched event says that it saturated.
	WorstClocks     int64  // the most for which a step keeps the core busy, unwatched and unstalled
}

// RAMBits returns the size of all the core's tables.
func (m *Image) RAMBits() (bits int64) {
	for _, t := range m.Tables {
		bits += int64(t.Width) * int64(t.Depth)
	}
	return bits
}

// A Probe says where a core keeps one kind of state.
type Probe struct {
	Table    uint8
	At, Bits int32   // within a record
	Indices  []int32 // each member's record, which is also its number in watched events; ascending
}

// An Event is an output spike, or something watched.
type Event struct {
	Clock   int64 // how many of the step's busy clocks come before the one that offers it, if none is stalled
	Index   int32
	Watched bool
}

// SeedTable is the number of the table from which a restart fills the noise, in every core that has any.
const SeedTable = 0

// SeedRecords is that table's depth.
const SeedRecords, seedBits = 16, 16

// NoiseOf returns the state that its records hold.
func NoiseOf(records []uint64) (state noise.State) {
	for i, record := range records {
		Record(state[:]).SetBits(int32(i)*seedBits, seedBits, record)
	}
	return state
}

// NoiseTable returns that table, holding a state.
func NoiseTable(state noise.State) Table {
	t := Table{Name: "seed", Width: seedBits, Depth: SeedRecords}
	for i := range t.Depth {
		t.Words = append(t.Words, Record(state[:]).Bits(i*t.Width, t.Width))
	}
	return t
}

// WithNoise returns the image with another state of the noise for tick 0.
func (m *Image) WithNoise(state noise.State) *Image {
	other := *m
	if m.Tables[SeedTable].Depth > 0 {
		other.Tables = slices.Clone(m.Tables)
		other.Tables[SeedTable] = NoiseTable(state)
	}
	return &other
}
