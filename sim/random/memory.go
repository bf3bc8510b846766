package random

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// Memory returns a case that is a sequence memory, small and coarse enough to predict, forget and fill up at once.
func Memory(number uint64) Case {
	g := generator{Rand: rand.New(rand.NewPCG(number, 0x68746d))}
	columns, feedback := pick(g.Rand, 1, 3, 5, 8, 8, 11, 16), pick(g.Rand, 0, 0, 1, 4, 7)
	active, synapses := 1+g.IntN(max(1, columns/3)), pick(g.Rand, 1, 2, 3, 4, 4, 7)
	h := &model.HTM{
		Proximal: "x", Cells: new(pick(g.Rand, 1, 2, 3, 4, 4, 5)), Segments: new(pick(g.Rand, 1, 1, 2, 3)), Synapses: &synapses,
		Initial: new(pick(g.Rand, 1, 54, 100, 128, 255)), Connected: new(pick(g.Rand, 1, 128, 128, 128, 255)),
		Increment: new(pick(g.Rand, 0, 26, 64, 64, 255)), Decrement: new(pick(g.Rand, 0, 26, 64, 64, 255)),
		Punishment: new(pick(g.Rand, 0, 3, 30, 30, 255)), DeadShare: new(pick(g.Rand, 0, 0, 0.2, 0.5)),
	}
	if columns < 5 && g.chance(0.3) {
		h.Cells, h.Segments = new(pick(g.Rand, 33, model.MaxCells)), nil
	}
	h.Threshold, h.Match = g.thresholds(min(active, synapses))
	n := &model.Network{
		Seed: new(g.Uint64()), WiringSeed: new(g.Uint64()),
		Inputs: []model.Input{{Name: "x", Size: &columns}}, Neurons: []model.Neuron{{Name: "m", HTM: h}},
	}
	if feedback > 0 {
		h.Apical = &model.Apical{From: "context", Segments: new(pick(g.Rand, 1, 2, 3))}
		h.Apical.Threshold, h.Apical.Match = g.thresholds(min((feedback+1)/2, synapses))
		n.Inputs = append(n.Inputs, model.Input{Name: "context", Size: &feedback})
	}
	if g.chance(0.3) {
		n.Inputs = append(n.Inputs, model.Input{Name: "spare", Size: new(2)})
	}
	g.Shuffle(len(n.Inputs), func(i, j int) { n.Inputs[i], n.Inputs[j] = n.Inputs[j], n.Inputs[i] })
	for g.chance(0.3) {
		first := g.IntN(columns * *h.Cells)
		n.Outputs = append(n.Outputs, fmt.Sprintf("m.%d-%d", first, first+g.IntN(columns**h.Cells-first)))
	}
	c := Case{Network: n, Ticks: int64(pick(g.Rand, 60, 120, 200))}
	c.Spikes = g.sequences(n.Inputs, active, c.Ticks)
	for g.chance(0.5) {
		c.Switches = append(c.Switches, c.Ticks/2+g.Int64N(c.Ticks/2))
	}
	slices.Sort(c.Switches)
	return c
}

func (g *generator) thresholds(most int) (threshold, match *int) {
	threshold = new(1 + g.IntN(most))
	return threshold, new(1 + g.IntN(*threshold))
}

// sequences plays a few sequences of a few symbols, each with feedback of its own, among silences and stray spikes.
func (g *generator) sequences(inputs []model.Input, active int, ticks int64) (spikes []spike.Event) {
	var lines int
	pattern := map[string]func() []int{"context": func() []int { return nil }}
	for _, input := range inputs {
		first, size := lines, *input.Size
		pattern[input.Name] = func() []int {
			members := g.Perm(size)[:map[string]int{"x": active, "context": (size + 1) / 2}[input.Name]]
			for i := range members {
				members[i] += first
			}
			return members
		}
		lines += size
	}
	symbols, sequences := make([][]int, 2+g.IntN(4)), make([][][]int, 1+g.IntN(4))
	for i := range symbols {
		symbols[i] = pattern["x"]()
	}
	for i := range sequences {
		context := pattern["context"]()
		for range 2 + g.IntN(4) {
			sequences[i] = append(sequences[i], slices.Concat(symbols[g.IntN(len(symbols))], context))
		}
		if g.chance(0.5) {
			sequences[i] = append(sequences[i], nil)
		}
	}
	var playing [][]int
	for t, stray := int64(0), pick(g.Rand, 0, 0.1, 0.6); t < ticks; t, playing = t+1, playing[1:] {
		if len(playing) == 0 {
			playing = sequences[g.IntN(len(sequences))]
		}
		for _, line := range playing[0] {
			if !g.chance(stray / 4) {
				spikes = append(spikes, spike.At(t, int32(line)))
			}
		}
		for g.chance(stray) {
			spikes = append(spikes, spike.At(t, g.Int32N(int32(lines))))
		}
	}
	slices.Sort(spikes)
	return slices.Compact(spikes)
}

// Worn returns a state of a sequence memory as long use leaves it: with synapses of any permanence, and ages up to the last.
func Worn(f *model.Flat, number uint64) *model.State {
	g := generator{Rand: rand.New(rand.NewPCG(number, 0x776f726e))}
	m, state := f.Memory, f.NewState(f.Seed)
	s := state.Memory
	for segment := range m.SegmentCount() {
		s.Ages[segment] = uint16(pick(g.Rand, model.UnusedAge-g.IntN(4), 1<<g.IntN(11)-1, g.IntN(model.UnusedAge)))
		sources := m.Feedback
		if m.IsBasal(segment) {
			sources = model.Lines{First: f.Spiker(0), Count: m.CellCount()}
		}
		for i := segment * m.Synapses; i < (segment+1)*m.Synapses; i++ {
			near := pick(g.Rand, 0, int(m.Connected), int(m.Decrement), int(m.Punishment), model.MaxPermanence-int(m.Increment), g.IntN(256))
			if s.Permanences[i] = byte(near + g.IntN(3) - 1); s.Permanences[i] > 0 {
				s.Sources[i] = sources.First + g.Int32N(sources.Count)
			}
		}
	}
	return state
}
