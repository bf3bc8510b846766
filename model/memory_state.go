package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false

// The ages of a memory's segments.
const (
	OldestAge = 1<<11 - 2     // at which an age stops
	UnusedAge = OldestAge + 1 // of a segment that has never learned
)

// A MemoryState is a sequence memory between two ticks.
type MemoryState struct {
	Ages        []uint16 // by segment: how often it was passed over since it last learned
	Sources     []int32  // by synapse; 0 for a free one
	Permanences []byte   // by synapse; 0 for a free one

	Spiked   []int32 // the feedback and the cells that spiked in the last tick, as sources; ascending
	Teachers []int32 // of those, the feedback and each column's winner; none if learning was off
	Plateaus []int32 // the segments that were on, ascending
	Ties     uint32  // the generator that breaks ties; never 0
}

// Blank returns the memory before tick 0, when it knows nothing.
func (m *Memory) Blank(seed uint64) *MemoryState {
	synapses := m.SegmentCount() * m.Synapses
	return &MemoryState{
		Ages:    slices.Repeat([]uint16{UnusedAge}, int(m.SegmentCount())),
		Sources: make([]int32, synapses), Permanences: make([]byte, synapses),
		Ties: uint32(noise.Seed(seed)[0]) | 1,
	}
}

// Clone returns a copy that shares nothing.
func (s *MemoryState) Clone() *MemoryState {
	return &MemoryState{
		slices.Clone(s.Ages), slices.Clone(s.Sources), slices.Clone(s.Permanences),
		slices.Clone(s.Spiked), slices.Clone(s.Teachers), slices.Clone(s.Plateaus), s.Ties,
	}
}

// check validates the state against the network that is to go on from it.
func (s *MemoryState) check(f *Flat) error {
	m := f.Memory
	if m == nil && s == nil {
		return nil
	}
	if m == nil || s == nil || len(s.Ages) != int(m.SegmentCount()) ||
		len(s.Sources) != len(s.Ages)*int(m.Synapses) || len(s.Permanences) != len(s.Sources) {
		return errors.New("its sequence memory has another size")
	}
	isCell := func(source int32) bool { return f.Spiker(0) <= source && int(source) < f.Sources() }
	for i, source := range s.Sources {
		fits := source == 0
		if s.Permanences[i] > 0 {
			basal := m.IsBasal(int32(i) / m.Synapses)
			fits = basal && isCell(source) || !basal && m.Feedback.Has(source)
		}
		if !fits {
			return fmt.Errorf("synapse %d of its sequence memory has no such source", i)
		}
	}
	// A column's cells, or a feedback input, make one group, which has one teacher.
	groups := func(sources []int32) (firsts []int32) {
		for _, source := range sources {
			if isCell(source) {
				source -= (source - f.Spiker(0)) % m.Cells
			}
			firsts = append(firsts, source)
		}
		return firsts
	}
	stray := func(source int32) bool { return !isCell(source) && !m.Feedback.Has(source) }
	silent := func(source int32) bool { _, spiked := slices.BinarySearch(s.Spiked, source); return !spiked }
	if s.Ties == 0 || slices.Max(s.Ages) > UnusedAge || !ascendsBelow(s.Plateaus, m.SegmentCount()) ||
		!ascendsBelow(s.Spiked, int32(f.Sources())) || slices.ContainsFunc(s.Spiked, stray) || slices.ContainsFunc(s.Teachers, silent) ||
		len(s.Teachers) > 0 && !slices.Equal(groups(s.Teachers), slices.Compact(groups(s.Spiked))) {
		return errors.New("its sequence memory is malformed")
	}
	return nil
}

func (s *MemoryState) changedSince(earlier *MemoryState) (synapses int) {
	for i, permanence := range s.Permanences {
		if permanence != earlier.Permanences[i] || s.Sources[i] != earlier.Sources[i] {
			synapses++
		}
	}
	return synapses
}

func (f *Flat) memoryDiscrepancy(a, b *MemoryState) *Discrepancy {
	m := f.Memory
	if m == nil {
		return nil
	}
	segment := func(i int32) string { return f.NodeName(i + i/m.Slots()) }
	synapse := func(i int32) string { return fmt.Sprintf("%d of %s", i%m.Synapses, segment(i/m.Synapses)) }
	source := func(i int32) string {
		if i < 0 || int(i) >= f.Sources() { // faulty hardware may hold anything
			return fmt.Sprint("the source ", i)
		}
		return f.SourceName(i)
	}
	of := func(what string) func(int32) string { return func(int32) string { return "of the " + what } }
	return cmp.Or(
		discrepancy(a.Permanences, b.Permanences, "synapse", synapse, func(p byte) string { return fmt.Sprint("the permanence ", p) }),
		discrepancy(a.Sources, b.Sources, "synapse", synapse, source),
		discrepancy(a.Ages, b.Ages, "segment", segment, func(age uint16) string { return fmt.Sprint("the age ", age) }),
		discrepancy(a.Spiked, b.Spiked, "state", of("last spikes"), source),
		discrepancy(a.Teachers, b.Teachers, "state", of("winners"), source),
		discrepancy(a.Plateaus, b.Plateaus, "state", of("plateaus"), segment),
		discrepancy([]uint32{a.Ties}, []uint32{b.Ties}, "state", of("tie breaker"), func(ties uint32) string { return fmt.Sprint(ties) }),
	)
}

func (memoryCell) blank(f *Flat, s *State) {
	if f.Memory != nil {
		s.Memory = f.Memory.Blank(s.Seed)
	}
}

func (memoryCell) checkState(f *Flat, s *State) error { return s.Memory.check(f) }

func (memoryCell) discrepancy(f *Flat, a, b *State) *Discrepancy {
	return f.memoryDiscrepancy(a.Memory, b.Memory)
}
