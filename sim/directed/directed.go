// Package directed makes a stimulus that takes a network to the edges of its rules: every node to its threshold
// and one below, every pulse and plateau to its last tick and the next, and so on. It plans input for each such
// point, plays it on the reference to see what it really reaches, and tries again where it missed. It then goes on
// until a network that is wrong at the point spikes differently, and last does so again with the timers disturbed.
package directed

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Stimulus is an input with what it reaches.
type Stimulus struct {
	Spikes   []spike.Event
	Ticks    int64
	Coverage []Coverage // by node
	CutShort bool       // it ran out of ticks before it had tried to reach and see every point
}

// Coverage says how many of a node's points a stimulus reaches.
type Coverage struct {
	Node    string   `json:"node"`
	Points  int      `json:"points"`
	Reached int      `json:"reached"`
	Seen    int      `json:"seen"` // a mistake there changes the neuron's spikes
	Missed  []string `json:"missed,omitempty"`
	Unseen  []string `json:"unseen,omitempty"` // reached, but not seen
}

// An Effort bounds a stimulus by its ticks times the network's synapses and nodes, which is what it costs to
// simulate.
type Effort int64

// The usual efforts.
const (
	Quick    Effort = 1 << 21
	Thorough Effort = 1 << 29
)

// Ticks returns how long a stimulus may be. However large the network, there is room for a few plans.
func (e Effort) Ticks(f *model.Flat) int64 {
	return max(int64(e)/int64(len(f.Synapses)+len(f.Nodes)+len(f.Inputs)+100), 4*settlingTime(f))
}

type builder struct {
	*model.Flat
	*rand.Rand
	Stimulus
	children     graph.Lists[int32]
	edges        []edge
	noisy        []bool  // by node: it has a probabilistic synapse
	longestPulse []int32 // by node
	planning     []bool  // by source: a plan is working back from it
	settling     int64
	wait         int64 // the tick up to which the present plans want to be played, even if they have no spike so late
	longestWait  int64
	round

	points                    []point
	open                      [][]int32          // by node: its own points not yet reached
	atSynapses                graph.Lists[int32] // the other points
	fellows                   map[role][]*point
	network                   *ref.Network
	pulsesBefore, nodesBefore []ref.Monoflop
	plasticBefore             []ref.Plastic
}

// Options say what a stimulus is for.
type Options struct {
	Seed      uint64 // of the run's noise
	Ticks     int64  // about the most that it may last
	Variation uint64 // each gives other plans
}

// Build returns a stimulus for a network.
func Build(ctx context.Context, f *model.Flat, options Options) (*Stimulus, error) {
	if f.Memory != nil {
		return buildForMemory(ctx, f, options)
	}
	b, ticks := newBuilder(f, options), options.Ticks
	b.listPoints()
	planned := ticks - ticks/5
	if planned > 4*b.settling { // a short stimulus has no time for it
		b.play(ctx, b.opening(), new(twin))
	}
	b.teach(ctx, planned/2)
	b.CutShort = !b.pursue(ctx, reaching, planned) || !b.pursue(ctx, seeing, planned)
	for r := following; r < rounds; r++ {
		b.pursue(ctx, r, planned)
	}
	b.outlastSchedule(ctx, planned)
	// Random input finds the combinations that nobody planned.
	b.playNoise(ctx, b.noise(min(ticks/5, b.Ticks/8+20*b.settling)))
	b.summarise()
	return &b.Stimulus, context.Cause(ctx)
}

func newBuilder(f *model.Flat, options Options) *builder {
	b := &builder{
		Flat: f, Rand: rand.New(rand.NewPCG(options.Seed, options.Variation)), settling: settlingTime(f), longestWait: options.Ticks / 16,
		network: ref.New(f, options.Seed),
		noisy:   make([]bool, len(f.Nodes)), longestPulse: make([]int32, len(f.Nodes)), planning: make([]bool, f.Sources()),
		open: make([][]int32, len(f.Nodes)), nodesBefore: make([]ref.Monoflop, len(f.Nodes)),
	}
	b.pulsesBefore = slices.Clone(b.network.Pulses)
	if len(f.Rules) > 0 { // its own copy follows the weights
		b.Flat, b.plasticBefore = new(*f), slices.Clone(b.network.Plastic)
		b.Synapses = slices.Clone(f.Synapses)
	}
	b.children = graph.Group(len(f.Nodes), func(add func(int32, int32)) {
		for i, n := range f.Nodes {
			if n.Parent != model.NoParent {
				add(n.Parent, int32(i))
			}
		}
	})
	for node, s := range f.AllSynapses() {
		b.noisy[node] = b.noisy[node] || s.Chance < model.Certain
		b.longestPulse[node] = max(b.longestPulse[node], s.Pulse)
	}
	for node := range int32(len(f.Nodes)) {
		b.edges = append(b.edges, b.tactic(node).findEdge(b, node))
	}
	return b
}

// settlingTime is how long a neuron takes to come to rest after its last input.
func settlingTime(f *model.Flat) int64 {
	var synapse, node, fading int32
	for _, s := range f.Synapses {
		synapse = max(synapse, s.Delay+s.Pulse)
	}
	for i, n := range f.Nodes {
		node, fading = max(node, n.Length), max(fading, tactics[n.Kind].fadingTime(f, int32(i)))
	}
	return int64(synapse+node+fading) + 1
}

// queue orders the points that are due by kind, with somas first: firing those takes in their whole tree.
func (b *builder) queue() (queue []int32) {
	for i := range b.points {
		p := &b.points[i]
		if p.due, p.attempts = b.isDue(p), 0; p.due {
			queue = append(queue, int32(i))
		}
	}
	rank := func(id int32) int {
		if p := b.points[id]; p.kind != atThreshold || !b.isSoma(p.node) {
			return 1 + int(p.kind)
		}
		return 0
	}
	slices.SortStableFunc(queue, func(x, y int32) int { return rank(x) - rank(y) })
	return queue
}

// nextPlans plans for the first point in the queue and, beside it, for following ones that are due their first
// attempt and use other inputs and neurons. A point that may deserve another attempt goes to the back.
func (b *builder) nextPlans(queue []int32) (spikes []timed, aims []*point, rest []int32) {
	const mostClashes = 8
	taken := map[int32]bool{} // sources
	var clashed []int32
	for ; len(queue) > 0 && len(clashed) < mostClashes; queue = queue[1:] {
		p := &b.points[queue[0]]
		if !p.due || p.attempts >= b.attemptsFor(p.node) {
			continue
		}
		if len(aims) > 0 && p.attempts > 0 {
			break
		}
		soma, plan := b.Spiker(b.leader(p.node)), []timed(nil)
		if !taken[soma] {
			plan = b.planFor(*p)
		}
		if taken[soma] || slices.ContainsFunc(plan, func(s timed) bool { return taken[s.input] }) {
			clashed = append(clashed, queue[0])
			continue
		}
		taken[soma] = true
		for _, s := range plan {
			taken[s.input] = true
		}
		spikes, aims, queue = append(spikes, plan...), append(aims, p), append(queue, queue[0])
		p.attempts++
	}
	return spikes, aims, append(clashed, queue...)
}

func (b *builder) attemptsFor(node int32) int16 {
	neuron := b.Nodes[node].Neuron
	soma := b.Neurons[neuron].Soma
	if slices.Contains(b.noisy[b.FirstNode(neuron):soma+1], true) {
		return 60
	}
	return b.tactic(soma).attempts()
}

// play appends spikes to the stimulus, and waits until the network has settled.
func (b *builder) play(ctx context.Context, spikes []timed, twin *twin) {
	slices.SortFunc(spikes, func(x, y timed) int { return cmp.Or(cmp.Compare(x.tick, y.tick), cmp.Compare(x.input, y.input)) })
	spikes = slices.Compact(spikes)
	var t, last int64
	if len(spikes) > 0 {
		t, last = spikes[0].tick, max(0, spikes[len(spikes)-1].tick)
	}
	last, b.wait = max(last, b.wait), 0
	var inputs []int32
	for ; t <= last+b.settling && ctx.Err() == nil; t++ {
		for inputs = inputs[:0]; len(spikes) > 0 && spikes[0].tick == t; spikes = spikes[1:] {
			inputs, b.Spikes = append(inputs, spikes[0].input), append(b.Spikes, spike.At(b.Ticks, spikes[0].input))
		}
		b.step(inputs)
		b.follow(twin, inputs)
		b.Ticks++
		next := last + b.settling + 1
		if len(spikes) > 0 {
			next = spikes[0].tick
		}
		t += b.skip(twin, next-t-1)
	}
	b.noteWeights()
}

// skip passes ticks that can show nothing new, at most so many, and returns their number. It stops one short of the next
// event, since some points lie in a monoflop's last tick.
func (b *builder) skip(t *twin, most int64) int64 {
	now := b.network.Now
	until := b.network.SteadyUntil(now + most + 1)
	if len(t.watched) > 0 {
		until = t.SteadyUntil(until)
	}
	if until = max(until-1, now); len(t.watched) > 0 {
		t.MoveTo(until)
	}
	b.network.MoveTo(until)
	b.Ticks += until - now
	return until - now
}

func (b *builder) summarise() {
	const mostListed = 20
	b.Coverage = make([]Coverage, len(b.Nodes))
	for node := range b.Coverage {
		b.Coverage[node].Node = b.NodeName(int32(node))
	}
	for _, p := range b.points {
		c := &b.Coverage[p.node]
		c.Points++
		if p.reached {
			c.Reached++
		} else if len(c.Missed) < mostListed {
			c.Missed = append(c.Missed, b.describe(p))
		}
		if p.seen {
			c.Seen++
		} else if p.reached && len(c.Unseen) < mostListed {
			c.Unseen = append(c.Unseen, b.describe(p))
		}
	}
}
