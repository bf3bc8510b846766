package model

import (
	"errors"
	"slices"
	"strconv"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false

// The limits of a sequence memory.
const (
	MaxCells          = 64 // in a column
	MaxSegments       = 64 // of one kind, on a cell
	MaxSegmentSize    = 255
	MaxPermanence     = 255
	MaxMemoryInputs   = 1 << 16 // proximal and apical together
	MaxMemorySegments = 1 << 21
	MaxMemorySynapses = 1<<24 - 1
)

// A Memory is an elaborated HTM. Its cells are all the network's neurons, column by column. Each has its basal
// segments and then its apical ones, which are the network's segments.
type Memory struct {
	Proximal, Feedback Lines // of the inputs
	Cells              int32 // in a column
	Synapses           int32 // on a segment
	Basal, Apical      Zone

	Initial, Connected, Increment, Decrement, Punishment int32

	Dead []int32 // cells, ascending
}

// Lines are some consecutive inputs.
type Lines struct{ First, Count int32 }

// Has reports whether an input is among them.
func (r Lines) Has(input int32) bool { return r.First <= input && input < r.First+r.Count }

func (r Lines) overlaps(other Lines) bool {
	return r.Count > 0 && other.Count > 0 && (r.Has(other.First) || other.Has(r.First))
}

// A Zone is the segments of one kind on a cell.
type Zone struct {
	Segments  int32
	Threshold int32 // connected synapses from spiking sources, for a plateau
	Match     int32 // any synapses from spiking sources, to learn rather than be replaced
}

// Slots returns the number of segments on a cell.
func (m *Memory) Slots() int32 { return m.Basal.Segments + m.Apical.Segments }

// CellCount returns the number of cells in all columns.
func (m *Memory) CellCount() int32 { return m.Proximal.Count * m.Cells }

// SegmentCount returns the number of segments on all cells.
func (m *Memory) SegmentCount() int32 { return m.CellCount() * m.Slots() }

// IsBasal reports whether a segment listens to cells, rather than to feedback.
func (m *Memory) IsBasal(segment int32) bool { return segment%m.Slots() < m.Basal.Segments }

// ZoneOf returns the kind of a segment.
func (m *Memory) ZoneOf(segment int32) Zone {
	if m.IsBasal(segment) {
		return m.Basal
	}
	return m.Apical
}

// IsDead reports whether a cell is switched off.
func (m *Memory) IsDead(cell int32) bool {
	_, dead := slices.BinarySearch(m.Dead, cell)
	return dead
}

// slotNames returns the names of a cell's segments.
func (m *Memory) slotNames() (names []string) {
	add := func(kind string, z Zone) {
		for i := range int(z.Segments) {
			names = append(names, kind+strconv.Itoa(i))
		}
	}
	add("basal", m.Basal)
	add("apical", m.Apical)
	return names
}

func (m *Memory) withinLimits() bool {
	segments := int64(m.Proximal.Count) * int64(m.Cells) * int64(m.Slots())
	return m.Proximal.Count+m.Feedback.Count <= MaxMemoryInputs && segments <= MaxMemorySegments && segments*int64(m.Synapses) <= MaxMemorySynapses
}

func (f *Flat) checkMemory() error {
	m, malformed := f.Memory, errors.New("the network's sequence memory is malformed")
	if m == nil {
		if slices.ContainsFunc(f.Nodes, func(n Node) bool { return n.Kind == MemoryCell }) {
			return malformed
		}
		return nil
	}
	in := func(value, least, most int32) bool { return least <= value && value <= most }
	inputs := func(r Lines) bool { return in(r.Count, 1, f.Spiker(0)) && in(r.First, 0, f.Spiker(0)-r.Count) }
	zone := func(z Zone) bool {
		return in(z.Segments, 1, MaxSegments) && in(z.Threshold, 1, m.Synapses) && in(z.Match, 1, z.Threshold)
	}
	plain := m.Feedback == Lines{} && m.Apical == Zone{}
	if !inputs(m.Proximal) || !zone(m.Basal) || !plain && (!inputs(m.Feedback) || !zone(m.Apical) || m.Feedback.overlaps(m.Proximal)) ||
		!in(m.Cells, 1, MaxCells) || !in(m.Synapses, 1, MaxSegmentSize) || !m.withinLimits() ||
		min(m.Initial-1, m.Connected-1, m.Increment, m.Decrement, m.Punishment) < 0 ||
		max(m.Initial, m.Connected, m.Increment, m.Decrement, m.Punishment) > MaxPermanence ||
		len(f.Neurons) != int(m.CellCount()) || len(f.Synapses) > 0 || !ascendsBelow(m.Dead, m.CellCount()) {
		return malformed
	}
	for cell, n := range f.Neurons {
		if n.Soma != int32(cell+1)*(m.Slots()+1)-1 || f.Nodes[n.Soma].Kind != MemoryCell {
			return malformed
		}
	}
	return nil
}

// ascendsBelow reports whether numbers rise strictly, from 0 or more to less than a bound.
func ascendsBelow(numbers []int32, bound int32) bool {
	last := int32(-1)
	for _, n := range numbers {
		if n <= last {
			return false
		}
		last = n
	}
	return last < bound
}
