package ref

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// A Memory is a sequence memory in motion: the rules of docs/htm.md. It counts every segment on every tick.
type Memory struct {
	model.MemoryState

	rule      *model.Memory
	firstCell int32  // among the sources
	spiked    []bool // by source: Spiked
}

// NewMemory returns a network's memory in a state, which it leaves alone.
func NewMemory(flat *model.Flat, state *model.MemoryState) *Memory {
	m := &Memory{MemoryState: *state.Clone(), rule: flat.Memory, firstCell: flat.Spiker(0), spiked: make([]bool, flat.Sources())}
	m.mark(true)
	return m
}

func (m *Memory) mark(spiked bool) {
	for _, source := range m.Spiked {
		m.spiked[source] = spiked
	}
}

// Step takes one tick, in which the given inputs spike.
func (m *Memory) Step(inputs []int32, learning bool) {
	inputs = slices.Compact(slices.Sorted(slices.Values(inputs)))
	feedback := slices.DeleteFunc(slices.Clone(inputs), func(input int32) bool { return !m.rule.Feedback.Has(input) })
	spiked, teachers := slices.Clone(feedback), feedback
	silent := !slices.ContainsFunc(inputs, m.rule.Proximal.Has)
	for column := range m.rule.Proximal.Count {
		if _, active := slices.BinarySearch(inputs, m.rule.Proximal.First+column); !active {
			if learning && !silent {
				m.punish(column)
			}
			continue
		}
		firing, burst := m.fire(column)
		for _, cell := range firing {
			spiked = append(spiked, m.firstCell+cell)
		}
		if learning && len(firing) > 0 {
			teachers = append(teachers, m.firstCell+m.learn(column, firing, burst))
		}
	}
	if !learning {
		teachers = nil
	}
	m.mark(false)
	m.Spiked, m.Teachers = spiked, teachers
	m.mark(true)
	m.predict()
}

func (m *Memory) livingCells(column int32) []int32 {
	return slices.DeleteFunc(span(column*m.rule.Cells, m.rule.Cells), m.rule.IsDead)
}

func (m *Memory) basal(cell int32) []int32 { return span(cell*m.rule.Slots(), m.rule.Basal.Segments) }

func (m *Memory) apical(cell int32) []int32 {
	return span(cell*m.rule.Slots()+m.rule.Basal.Segments, m.rule.Apical.Segments)
}

func (m *Memory) synapses(segment int32) (sources []int32, permanences []byte) {
	first, end := segment*m.rule.Synapses, (segment+1)*m.rule.Synapses
	return m.Sources[first:end], m.Permanences[first:end]
}

func span(first, count int32) []int32 {
	numbers := make([]int32, count)
	for i := range count {
		numbers[i] = first + i
	}
	return numbers
}

func (m *Memory) on(segment int32) bool {
	_, on := slices.BinarySearch(m.Plateaus, segment)
	return on
}

// count returns how many synapses of a segment have at least a permanence, and a source that spiked.
func (m *Memory) count(segment, least int32) (n int32) {
	sources, permanences := m.synapses(segment)
	for i, source := range sources {
		if m.spiked[source] && int32(permanences[i]) >= least {
			n++
		}
	}
	return n
}

// fire applies rule 1 to an active column.
func (m *Memory) fire(column int32) (cells []int32, burst bool) {
	having := func(cells []int32, segments func(cell int32) []int32) []int32 {
		return slices.DeleteFunc(slices.Clone(cells), func(cell int32) bool { return !slices.ContainsFunc(segments(cell), m.on) })
	}
	living := m.livingCells(column)
	predicted := having(living, m.basal)
	if expected := having(predicted, m.apical); len(expected) > 0 {
		return expected, false
	}
	if len(predicted) > 0 {
		return predicted, false
	}
	return living, true
}

// learn applies rule 2 to a column that fired, and returns its winner.
func (m *Memory) learn(column int32, firing []int32, burst bool) (winner int32) {
	m.Ties ^= m.Ties << 13
	m.Ties ^= m.Ties >> 17
	m.Ties ^= m.Ties << 5
	split, _ := slices.BinarySearch(m.Teachers, m.firstCell)
	feedback, cells := m.Teachers[:split], m.Teachers[split:]

	var rivals []int32
	for _, cell := range firing {
		rivals = append(rivals, m.basal(cell)...)
	}
	best := m.choose(rivals, burst)
	m.teach(best, startingAt(cells, m.firstCell+(column+1)*m.rule.Cells))
	if winner = best / m.rule.Slots(); len(feedback) > 0 {
		lines := m.rule.Feedback
		m.teach(m.choose(m.apical(winner), true), startingAt(feedback, lines.First+column%lines.Count+1))
	}
	return winner
}

// startingAt goes round ascending sources, from the first that is not below a given one.
func startingAt(sources []int32, first int32) []int32 {
	i, _ := slices.BinarySearch(sources, first)
	return slices.Concat(sources[i:], sources[:i])
}

func (m *Memory) matches(segment int32) bool {
	return m.count(segment, 1) >= m.rule.ZoneOf(segment).Match
}

// choose returns the segment of highest rank.
func (m *Memory) choose(rivals []int32, ageing bool) int32 {
	shuffle := int32(m.Ties % model.MaxCells)
	rank := func(segment int32) []int32 {
		var on, matches int32
		merit, cell, slot := int32(m.Ages[segment]), segment/m.rule.Slots()%m.rule.Cells, segment%m.rule.Slots()
		if m.on(segment) {
			on = 1
		}
		if m.matches(segment) {
			matches, merit = 1, m.count(segment, 1)
		}
		return []int32{on, matches, merit, -slot, cell ^ shuffle}
	}
	best := slices.MaxFunc(rivals, func(a, b int32) int { return slices.Compare(rank(a), rank(b)) })
	for _, segment := range rivals {
		if ageing && m.Ages[segment] < model.OldestAge {
			m.Ages[segment]++
		}
	}
	return best
}

// teach reinforces or replaces a segment, and grows it towards the teachers, in their order.
func (m *Memory) teach(segment int32, teachers []int32) {
	if len(teachers) == 0 {
		return
	}
	if m.Ages[segment] = 0; m.matches(segment) {
		m.adapt(segment, m.rule.Increment, -m.rule.Decrement)
	} else {
		m.adapt(segment, -model.MaxPermanence, -model.MaxPermanence)
	}
	sources, permanences := m.synapses(segment)
	for _, teacher := range teachers {
		free, known := slices.Index(permanences, 0), false
		for i, source := range sources {
			known = known || source == teacher && permanences[i] > 0
		}
		if free >= 0 && !known && int(m.count(segment, 1)) < len(teachers) {
			sources[free], permanences[free] = teacher, byte(m.rule.Initial)
		}
	}
}

// adapt moves a segment's permanences, by whether their sources spiked.
func (m *Memory) adapt(segment, ifSpiked, ifNot int32) {
	sources, permanences := m.synapses(segment)
	for i, permanence := range permanences {
		change := ifNot
		if m.spiked[sources[i]] {
			change = ifSpiked
		}
		if permanence > 0 {
			permanences[i] = byte(min(max(int32(permanence)+change, 0), model.MaxPermanence))
		}
		if permanences[i] == 0 {
			sources[i] = 0
		}
	}
}

// punish applies rule 3 to a column that got no input.
func (m *Memory) punish(column int32) {
	for _, cell := range m.livingCells(column) {
		for _, segment := range m.basal(cell) {
			if m.on(segment) {
				m.adapt(segment, -m.rule.Punishment, 0)
			}
		}
	}
}

// predict applies rule 4.
func (m *Memory) predict() {
	m.Plateaus = nil
	for segment := range m.rule.SegmentCount() {
		if m.count(segment, m.rule.Connected) >= m.rule.ZoneOf(segment).Threshold && !m.rule.IsDead(segment/m.rule.Slots()) {
			m.Plateaus = append(m.Plateaus, segment)
		}
	}
}

// stepMemory takes the tick of a network that is a sequence memory.
func (n *Network) stepMemory(inputs []int32) {
	n.Memory.Step(inputs, !n.Frozen)
	clear(n.Moments)
	for _, source := range n.Memory.Spiked {
		if cell := source - n.flat.Spiker(0); cell >= 0 {
			n.Moments[n.flat.Neurons[cell].Soma].Fired = true
		}
	}
	for _, segment := range n.Memory.Plateaus {
		n.Moments[segment+segment/n.flat.Memory.Slots()].Fired = true
	}
	n.Now++
}

type memoryCell struct{}

// fire has nothing to do: stepMemory takes the tick of all cells together.
func (memoryCell) fire(*Network, int32) {}

func (memoryCell) reset(n *Network) {
	if n.flat.Memory != nil {
		n.Memory = NewMemory(n.flat, n.flat.Memory.Blank(n.seed))
	}
}

func (memoryCell) detach(n *Network) {
	if n.Memory != nil {
		n.Memory = NewMemory(n.flat, &n.Memory.MemoryState)
	}
}

func (memoryCell) save(n *Network, s *model.State) {
	if n.Memory != nil {
		s.Memory = n.Memory.Clone()
	}
}

func (memoryCell) resume(n *Network, s *model.State) {
	if s.Memory != nil {
		n.Memory = NewMemory(n.flat, s.Memory)
	}
}
