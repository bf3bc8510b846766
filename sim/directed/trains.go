package directed

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model/ref"
)

// A LIF soma answers to its past, so a plan for it is a train of volleys. Trains are found by rehearsal: playing
// them into a copy of the soma alone, from its present state.

// A train is the volleys that arrive at a soma, one for each tick.
type train [][]int32

const longestTrain = 1 << 12

// rehearse plays drives until the soma is done, and returns how many. It is enabled only if it needs no branch.
func (b *builder) rehearse(node int32, ticks int, driveAt func(tick int) int64, done func(*ref.Membrane) bool) (played int, ok bool) {
	state, membrane, n := *b.stateOf(node), b.MembraneOf(node), &b.Nodes[node]
	for tick, awake := 0, 0; tick < ticks; tick++ {
		m := ref.Moment{Drive: driveAt(tick), Enabled: n.Need == 0, Running: tick < awake}
		if state.Integrate(membrane, &m); m.Fired {
			awake = tick + int(n.Length)
		}
		if done(&state) {
			return tick + 1, true
		}
	}
	return ticks, false
}

// pace returns the ticks between volleys that the sources of a node may keep up with.
func (b *builder) pace(node int32) int {
	var slowest int32
	for _, s := range b.SynapsesOf(node) {
		if neuron := s.Source - b.Spiker(0); neuron >= 0 {
			slowest = max(slowest, b.Nodes[b.Neurons[neuron].Soma].Length)
		}
	}
	if slowest == 0 || b.IntN(3) == 0 {
		return 1
	}
	return int(slowest) + b.IntN(1<<b.IntN(6))
}

// A refrain is one volley over and over.
type refrain struct {
	volley      []int32
	pace, ticks int
}

func (r refrain) train() train {
	volleys := make(train, r.ticks)
	for tick := 0; tick < r.ticks; tick += r.pace {
		volleys[tick] = r.volley
	}
	return volleys
}

// repeat rehearses a refrain.
func (b *builder) repeat(node int32, volley []int32, pace int, done func(*ref.Membrane) bool) (refrain, bool) {
	drive := b.driveOf(volley)
	ticks, ok := b.rehearse(node, longestTrain, func(tick int) int64 {
		if tick%pace != 0 {
			return 0
		}
		return drive
	}, done)
	return refrain{volley, pace, ticks}, ok
}

// charge returns a short train whose last tick takes a soma to its threshold.
func (b *builder) charge(node int32) train {
	threshold := int64(b.MembraneOf(node).Threshold)
	volley := b.volleyWithin(node, float64(threshold), math.Inf(1), noSynapse, expected)
	if played, ok := b.repeat(node, volley, b.pace(node), func(state *ref.Membrane) bool { return state.Sum >= threshold }); ok {
		return played.train()
	}
	return train{volley}
}

// flood drives a soma to a limit with all the synapses that pull that way.
func (b *builder) flood(node int32, k kind, pace int) (refrain, bool) {
	m := b.MembraneOf(node)
	var volley []int32
	for i := b.FirstSynapse(node); i < b.Nodes[node].SynapseEnd; i++ {
		if b.Synapses[i].Weight > 0 == (k == overflowed) {
			volley = append(volley, i)
		}
	}
	if len(volley) == 0 && m.Bias == 0 || k == floored && !m.Floored {
		return refrain{}, false
	}
	return b.repeat(node, volley, pace, func(state *ref.Membrane) bool { return atLimit(k, m, state) })
}

// approach tries random trains, and returns those that end closest to the threshold from below and from above.
// Their volleys may all be made to hold one synapse.
func (b *builder) approach(node, with int32, pace int) (closest edge, below, above train) {
	threshold, first, synapses := int64(b.MembraneOf(node).Threshold), b.FirstSynapse(node), b.SynapsesOf(node)
	closest = edge{math.MinInt64, math.MaxInt64}
	ticks := min(longestTrain, 4*len(b.charge(node))+40*pace)
	for effort := min(1<<15, (1<<24)/len(b.Membranes)); effort > 0 && closest != (edge{threshold - 1, threshold}); {
		rate := min(1, 1.2*b.Float64())
		var played train
		b.rehearse(node, ticks, func(tick int) int64 {
			var volley []int32
			effort -= 1 + len(synapses)
			for i := 0; i < len(synapses) && tick%pace == 0; i++ {
				s, id := &synapses[i], first+int32(i)
				if id == with || b.Float64() < rate && (s.Weight > 0 && !b.planning[s.Source] || b.IntN(4) == 0) {
					volley = append(volley, id)
				}
			}
			played = append(played, volley)
			return b.driveOf(volley)
		}, func(state *ref.Membrane) bool {
			if closest.below < state.Sum && state.Sum < threshold {
				closest.below, below = state.Sum, played
			} else if threshold <= state.Sum && state.Sum < closest.above {
				closest.above, above = state.Sum, played
			}
			return state.Sum >= threshold
		})
	}
	return closest, below, above
}

// deliver makes a train arrive, with its last volley at t.
func (p *plan) deliver(volleys train, t int64) {
	for early, volley := range slices.Backward(volleys) {
		if p.effort += 1 + len(volley); p.effort > mostEffort {
			return
		}
		for _, synapse := range volley {
			p.arrive(synapse, t+int64(early+1-len(volleys)))
		}
	}
}
