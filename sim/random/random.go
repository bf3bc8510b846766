// Package random makes small networks that use every feature of the model, with inputs that make them fire.
package random

import (
	"fmt"
	"math/rand/v2"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Case is a network with an input.
type Case struct {
	Network  *model.Network
	Spikes   []spike.Event
	Ticks    int64
	Switches []int64 // of learning, as in a sim.Job
}

type generator struct {
	*rand.Rand
	sources  []string
	inputs   int // how many of the sources are inputs
	scale    int // of the longer durations
	feedback float64
	noise    float64
	segments int
}

// New returns the case with the given number.
func New(number uint64) Case {
	g := generator{Rand: rand.New(rand.NewPCG(number, 0x64656e647261))}
	g.scale = pick(g.Rand, 3, 8, 8, 20, 70, 300)
	g.feedback, g.noise = pick(g.Rand, 0, 0.1, 0.4), pick(g.Rand, 0, 0, 0.2, 0.8)
	n := &model.Network{Seed: new(g.Uint64())}
	lines := 0
	for i := range 1 + g.IntN(5) {
		input := model.Input{Name: fmt.Sprint("i", i), Size: g.size(pick(g.Rand, 3, 3, 12, 70))}
		n.Inputs = append(n.Inputs, input)
		lines += g.declare(input.Name, input.Size)
	}
	g.inputs = len(g.sources)
	for i := range 1 + g.IntN(4) {
		n.Neurons = append(n.Neurons, model.Neuron{Name: fmt.Sprint("n", i), Size: g.size(3)})
		g.declare(n.Neurons[i].Name, n.Neurons[i].Size)
	}
	for i := range n.Neurons {
		g.segments = 0
		neuron, tree := &n.Neurons[i], g.node(g.IntN(5), true)
		neuron.Threshold, neuron.Need, neuron.Synapses, neuron.Branches = tree.Threshold, tree.Need, tree.Synapses, tree.Branches
		neuron.Refractory, neuron.Spread = g.duration(1), new(g.chance(0.5))
	}
	if g.chance(0.2) {
		n.Outputs = model.Sources{pick(g.Rand, g.sources[g.inputs:]...)}
	}
	g.addKinds(n, number)
	ticks := int64(pick(g.Rand, 200, 700, 1024, 2500) + g.IntN(2)*g.IntN(100))
	return Case{Network: n, Spikes: Spikes(g.Rand, lines, ticks), Ticks: ticks}
}

// Spikes returns ordered input that wanders between silence, a trickle and a flood.
func Spikes(r *rand.Rand, lines int, ticks int64) (spikes []spike.Event) {
	var rate float64
	for t := range ticks {
		if t == 0 || r.IntN(60) == 0 {
			rate = pick(r, 0, 0.003, 0.02, 0.05, 0.15, 0.6)
		}
		for line := range int32(lines) {
			if r.Float64() < rate {
				spikes = append(spikes, spike.At(t, line))
			}
		}
	}
	return spikes
}

func pick[T int | float64 | string](r *rand.Rand, choices ...T) T {
	return choices[r.IntN(len(choices))]
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

func (g *generator) size(largest int) *int {
	if g.chance(0.6) {
		return nil
	}
	return new(1 + g.IntN(largest))
}

// declare adds the ways to name a group, and returns its size.
func (g *generator) declare(name string, size *int) int {
	g.sources = append(g.sources, name)
	if size == nil {
		return 1
	}
	low := g.IntN(*size)
	g.sources = append(g.sources, fmt.Sprintf("%s.%d", name, g.IntN(*size)), fmt.Sprintf("%s.%d-%d", name, low, low+g.IntN(*size-low)))
	return *size
}

// duration favours short lengths, and those at which a counter or a word is just full.
func (g *generator) duration(stretch int) model.Duration {
	switch {
	case g.chance(0.02):
		return model.Ticks(pick(g.Rand, 16, 17, 32, 63, 64, 65, 128, 1023, 1024, 1025))
	case g.chance(0.4):
		return model.Ticks(1 + g.IntN(3*stretch))
	}
	return model.Ticks(1 + g.IntN(g.scale*stretch))
}

func (g *generator) node(depth int, soma bool) model.Segment {
	var s model.Segment
	if depth > 0 {
		for range pick(g.Rand, 1, 1, 1, 2, 2, 3, 0) {
			s.Branches = append(s.Branches, g.node(depth-pick(g.Rand, 1, 1, 2), false))
		}
	}
	if g.chance(0.6) {
		s.Need = new(g.IntN(len(s.Branches) + 1))
	}
	unit := pick(g.Rand, 1, 1, 1, 1, 1, 7, 400_000_000)
	for range pick(g.Rand, 0, 1, 1, 2, 3, 4, 6) {
		s.Synapses = append(s.Synapses, g.synapse(unit, soma))
	}
	s.Threshold = new(unit * pick(g.Rand, -1, 0, 1, 1, 1, 2, 2, 3, 5, 9))
	if !soma {
		g.segments++
		s.Name, s.Plateau, s.Retrigger = fmt.Sprint("s", g.segments), g.duration(4), new(g.chance(0.6))
	}
	return s
}

func (g *generator) synapse(unit int, soma bool) model.Synapse {
	from := g.sources[:g.inputs]
	if g.chance(g.feedback) {
		from = g.sources[g.inputs:]
	}
	s := model.Synapse{From: model.Sources{pick(g.Rand, from...)}, Weight: new(float64(unit*pick(g.Rand, 1, 1, 1, 1, 2, 3, 4, -1, -3) + g.IntN(unit)))}
	if g.chance(0.5) {
		s.Delay = g.duration(1)
	}
	if g.chance(0.6) {
		s.Pulse = g.duration(1)
	}
	if g.chance(g.noise) {
		s.Probability = new(pick(g.Rand, 0.5, 0.5, 0.25, 0.9, 0, float64(1+g.IntN(999))/1000))
	}
	if !soma && g.chance(0.15) {
		s.Shunt = new(g.chance(0.5))
	}
	return s
}
