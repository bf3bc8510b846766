package experiment

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/tsp"
	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const (
	widestJump = 25 // temperatures
	nobody     = -1
)

// A course is what both contenders share: the energy of one elaborated network, and the lengths to reach.
type course struct {
	instance      *tsp.Instance
	design        *dendra.Design
	cities, steps int
	targets       []float64
	fanOut        graph.Lists[coupling] // by neuron
	bias          int32                 // of every neuron
}

type coupling struct{ neuron, weight int32 }

func newCourse(in *tsp.Instance, design *dendra.Design, targets []float64) course {
	flat := design.Network
	c := course{instance: in, design: design, cities: len(in.Cities), steps: len(flat.Arbiters), targets: targets}
	c.fanOut = graph.Group(len(flat.Neurons), func(add func(int32, coupling)) {
		for neuron, tree := range flat.Neurons {
			for _, s := range flat.SynapsesOf(tree.Soma) {
				add(s.Source-flat.Spiker(0), coupling{int32(neuron), s.Weight})
			}
		}
	})
	return c
}

// biased sets the bias, which is in the unit of the network's weights.
func (c course) biased(bias float64) course {
	c.bias = int32(math.Round(bias * c.design.Network.Schedule.Scale))
	return c
}

// A trial follows one run from the state with every neuron off. At most one neuron of a step is on.
type trial struct {
	course
	on         []int   // by step: its city, or nobody
	potentials []int32 // by neuron: by how much the energy falls if it goes on
	walk       *tsp.Walk
	changes    int
	reached    []int // by target: after how many changes, or 0
	jumps      [2*widestJump + 1]int
}

func (c course) start() *trial {
	return &trial{
		course: c, on: slices.Repeat([]int{nobody}, c.steps), potentials: slices.Repeat([]int32{c.bias}, c.steps*c.cities),
		walk: tsp.NewWalk(c.cities, c.steps), reached: make([]int, len(c.targets)),
	}
}

func (t *trial) goesOn(limit int) bool { return t.changes < limit && slices.Contains(t.reached, 0) }

// flip makes one state change: on with sign 1, off with sign -1.
func (t *trial) flip(neuron int, sign int32) {
	jump := math.Round(float64(-sign*t.potentials[neuron]) / noise.Nat)
	t.jumps[widestJump+int(min(max(jump, -widestJump), widestJump))]++
	t.changes++
	for _, c := range t.fanOut.Of(int32(neuron)) {
		t.potentials[c.neuron] += sign * c.weight
	}
}

func (t *trial) turnOff(step int) {
	t.flip(step*t.cities+t.on[step], -1)
	t.on[step] = nobody
}

func (t *trial) turnOn(step, city int) {
	t.flip(step*t.cities+city, 1)
	if t.on[step] = city; !t.walk.Move(step, city) {
		return
	}
	length := t.instance.Length(t.walk.Steps())
	for i, target := range t.targets {
		if t.reached[i] == 0 && length <= target {
			t.reached[i] = t.changes
		}
	}
}

// spiking follows the emulator. A neuron that spikes again stays on, which is no change unless everySpike counts it as
// going off and on.
func (c course) spiking(ctx context.Context, seed uint64, limit int, everySpike bool) (*trial, error) {
	const patience = 10 // ticks for each change allowed, in case the network freezes
	t := c.start()
	run := tsp.Run{Backend: sim.Emulator{}, Ticks: patience * int64(limit), Seed: seed}
	return t, run.Watch(ctx, c.design, func(_ int64, spikes []spike.Event) bool {
		for _, e := range spikes {
			step, city := int(e.Line())/c.cities, int(e.Line())%c.cities
			if t.on[step] == city && !everySpike {
				continue
			}
			if t.on[step] != nobody {
				t.turnOff(step)
			}
			if t.turnOn(step, city); !t.goesOn(limit) {
				return false
			}
		}
		return true
	})
}

// boltzmann runs a Gibbs sampler that updates one neuron at a time, in random order.
func (c course) boltzmann(seed uint64, limit int) *trial {
	t, machine := c.start(), gibbs{source: rand.New(rand.NewPCG(seed, 0))}
	for t.goesOn(limit) && machine.change(t) {
		continue
	}
	return t
}

// gibbs skips the updates that change nothing, by choosing among the possible changes in proportion to their chances.
type gibbs struct {
	source  *rand.Rand
	neurons []int
	chances []float64 // summed up to each of the neurons
}

// change makes the next state change, unless every chance is too small to represent.
func (g *gibbs) change(t *trial) bool {
	total := 0.0
	g.neurons, g.chances = g.neurons[:0], g.chances[:0]
	offer := func(neuron int, gain int32) {
		total += 1 / (1 + math.Exp(-float64(gain)/noise.Nat))
		g.neurons, g.chances = append(g.neurons, neuron), append(g.chances, total)
	}
	for step, city := range t.on {
		first := step * t.cities
		if city != nobody {
			offer(first+city, -t.potentials[first+city])
			continue
		}
		for neuron := first; neuron < first+t.cities; neuron++ {
			offer(neuron, t.potentials[neuron])
		}
	}
	if total == 0 {
		return false
	}
	chosen, _ := slices.BinarySearch(g.chances, total*(1-g.source.Float64()))
	if step := g.neurons[chosen] / t.cities; t.on[step] == nobody {
		t.turnOn(step, g.neurons[chosen]%t.cities)
	} else {
		t.turnOff(step)
	}
	return true
}
