package directed

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/model"
)

// The points of a kind of segment in a sequence memory.
const (
	firstLesson  = "an unused segment grows"
	evicted      = "a used segment is replaced"
	strengthened = "a permanence rises"
	atMost       = "a permanence is held at its largest"
	weakened     = "a permanence falls"
	freed        = "a synapse fades away"
	regrown      = "a matching segment grows another synapse"
	punished     = "a wrong prediction is punished"
	justOn       = "a plateau at the threshold"
	justOff      = "no plateau, one below the threshold"
	firesFirst   = "its plateau keeps another cell of the column from firing"
)

// memoryPoints tells from a memory's states which points it has reached, for basal and for apical segments.
type memoryPoints struct {
	*model.Memory
	flat    *model.Flat
	zones   [][]string
	reached map[memoryPoint]bool
	spiked  []bool // by source
}

type memoryPoint struct {
	basal bool
	what  string
}

func newMemoryPoints(f *model.Flat) *memoryPoints {
	m := f.Memory
	p := &memoryPoints{Memory: m, flat: f, reached: map[memoryPoint]bool{}, spiked: make([]bool, f.Sources())}
	for i, z := range []model.Zone{m.Basal, m.Apical} {
		partial := m.Decrement > 0 && z.Match < m.Synapses
		possible := map[string]bool{
			strengthened: m.Increment > 0 && m.Initial < model.MaxPermanence, atMost: m.Increment > 0, weakened: partial, freed: partial,
			regrown: partial, punished: i == 0 && m.Punishment > 0, justOff: z.Threshold > 1, firesFirst: m.Cells > 1,
		}
		all := []string{firstLesson, evicted, strengthened, atMost, weakened, freed, regrown, punished, justOn, justOff, firesFirst}
		if z.Segments > 0 {
			p.zones = append(p.zones, slices.DeleteFunc(all, func(what string) bool { can, depends := possible[what]; return depends && !can }))
		}
	}
	return p
}

func (p *memoryPoints) note(segment int32, what string, happened bool) {
	if happened {
		p.reached[memoryPoint{p.IsBasal(segment), what}] = true
	}
}

// watch takes the states on either side of a tick.
func (p *memoryPoints) watch(before, after *model.MemoryState, inputs []int32) {
	for segment := range p.SegmentCount() {
		first, end := segment*p.Synapses, (segment+1)*p.Synapses
		if !bytes.Equal(before.Permanences[first:end], after.Permanences[first:end]) || !slices.Equal(before.Sources[first:end], after.Sources[first:end]) {
			p.watchLearning(segment, before, after, inputs)
		}
	}
	clear(p.spiked)
	for _, source := range after.Spiked {
		p.spiked[source] = true
	}
	for segment, age := range after.Ages {
		if segment := int32(segment); age != model.UnusedAge && !p.IsDead(segment/p.Slots()) {
			margin := p.count(after, segment, p.Connected) - p.ZoneOf(segment).Threshold
			p.note(segment, justOn, margin == 0)
			p.note(segment, justOff, margin == -1)
		}
	}
	fired := func(cell int32) bool { return p.spiked[p.flat.Spiker(cell)] }
	for _, segment := range before.Plateaus {
		cell := segment / p.Slots()
		column := cell / p.Cells
		for other := column * p.Cells; fired(cell) && other < (column+1)*p.Cells; other++ {
			i, _ := slices.BinarySearch(before.Plateaus, other*p.Slots())
			predicted := i < len(before.Plateaus) && before.Plateaus[i] < other*p.Slots()+p.Basal.Segments
			p.note(segment, firesFirst, !fired(other) && !p.IsDead(other) && (p.IsBasal(segment) || predicted))
		}
	}
}

func (p *memoryPoints) count(s *model.MemoryState, segment, least int32) (n int32) {
	for i := segment * p.Synapses; i < (segment+1)*p.Synapses; i++ {
		if int32(s.Permanences[i]) >= least && p.spiked[s.Sources[i]] {
			n++
		}
	}
	return n
}

// watchLearning looks at a segment that has changed, while spiked is still that of the tick before.
func (p *memoryPoints) watchLearning(segment int32, before, after *model.MemoryState, inputs []int32) {
	if !slices.Contains(inputs, p.Proximal.First+segment/p.Slots()/p.Cells) {
		p.note(segment, punished, true)
		return
	}
	if p.count(before, segment, 1) < p.ZoneOf(segment).Match {
		p.note(segment, firstLesson, before.Ages[segment] == model.UnusedAge)
		p.note(segment, evicted, before.Ages[segment] != model.UnusedAge)
		return
	}
	for i := segment * p.Synapses; i < (segment+1)*p.Synapses; i++ {
		was, is, same := int32(before.Permanences[i]), int32(after.Permanences[i]), before.Sources[i] == after.Sources[i]
		kept := was > 0 && is > 0 && same
		p.note(segment, strengthened, kept && is > was)
		p.note(segment, atMost, kept && is >= was && was+p.Increment > model.MaxPermanence)
		p.note(segment, weakened, was > 0 && (!kept || is < was))
		p.note(segment, freed, was > 0 && !kept)
		p.note(segment, regrown, is > 0 && !kept)
	}
}

func (p *memoryPoints) coverage() (zones []Coverage) {
	name, _, _ := strings.Cut(p.flat.Neurons[0].Name, ".")
	for i, points := range p.zones {
		missed := slices.DeleteFunc(slices.Clone(points), func(what string) bool { return p.reached[memoryPoint{i == 0, what}] })
		zones = append(zones, Coverage{Node: name + []string{", basal", ", apical"}[i], Points: len(points), Reached: len(points) - len(missed), Missed: missed})
	}
	return zones
}

func (p *memoryPoints) complete() bool {
	return !slices.ContainsFunc(p.coverage(), func(c Coverage) bool { return c.Reached < c.Points })
}
