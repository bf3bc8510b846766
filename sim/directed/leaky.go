package directed

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

type leaky struct{ counting }

// attempts are more, as its plans are rougher guesses.
func (leaky) attempts() int16 { return 30 }

func (leaky) fadingTime(f *model.Flat, node int32) int32 { return fadingTime(f.MembraneOf(node)) }

// fadingTime is how long a membrane takes to forget, as far as that is worth waiting for.
func fadingTime(m *model.Membrane) (ticks int32) {
	for _, decay := range []int32{m.Decay, m.CurrentDecay} {
		if 0 < decay && decay < model.NoDecay {
			ticks += int32(min(500, float64(m.Bits)/-math.Log2(float64(decay)/model.NoDecay)))
		}
	}
	return ticks
}

func (b *builder) stateOf(node int32) *ref.Membrane {
	return &b.network.Membranes[b.Neurons[b.Nodes[node].Neuron].Membrane]
}

// atLimit reports whether a soma's last tick met the limit that a kind names.
func atLimit(k kind, m *model.Membrane, state *ref.Membrane) bool {
	if k == floored {
		return m.Floored && state.Sum < int64(m.Floor)
	}
	high := int64(m.Limit())
	if k == overflowed {
		return state.Saturated && (state.Current == high || state.Potential == high)
	}
	return state.Saturated && (state.Current == ^high || state.Potential == ^high)
}

// findEdge is as close as a soma was found to come to its threshold from rest, less a margin for other states.
func (leaky) findEdge(b *builder, node int32) edge {
	const margin = 4
	threshold := int64(b.MembraneOf(node).Threshold)
	if rule := b.RuleOf(node); rule != nil { // no one train can be counted on while the weights move
		near := int64(rule.Max)/64 + 1
		return edge{threshold - near, min(threshold+near, model.Never-1)}
	}
	closest, below, above := b.approach(node, noSynapse, 1)
	if below == nil {
		closest.below = threshold - 1
	}
	if above == nil {
		closest.above = threshold
	}
	if m := b.MembraneOf(node); fadingTime(m) > 0 {
		return edge{threshold - 1 - margin*(threshold-1-closest.below), min(threshold+margin*(closest.above-threshold), model.Never-1)}
	}
	return closest
}

func (leaky) listPoints(b *builder, node int32, add func(k kind, synapse int32)) {
	if b.MembraneOf(node).Threshold != model.Never {
		for k := atThreshold; k <= nextTick; k++ {
			add(k, 0)
		}
	}
	for k := floored; k <= underflowed; k++ {
		if _, reachable := b.flood(node, k, 1); reachable {
			add(k, 0)
		}
	}
	for i := b.FirstSynapse(node); i < b.Nodes[node].SynapseEnd; i++ {
		add(counted, i)
	}
	if rule := b.RuleOf(node); rule != nil {
		b.listLearningPoints(rule, add)
	}
}

func (leaky) pressed(b *builder, node int32) bool {
	return !b.network.Moments[node].Running && b.stateOf(node).Sum >= int64(b.MembraneOf(node).Threshold)
}

func (leaky) shows(b *builder, p *point, t int64) bool {
	if p.isOfLearning() {
		return b.showsLearning(p)
	}
	m, state, before := &b.network.Moments[p.node], b.stateOf(p.node), b.nodesBefore[p.node]
	driven := m.Drive+int64(b.MembraneOf(p.node).Bias) != 0 || state.Current != 0
	switch p.kind {
	case atThreshold:
		return m.Fired && state.Sum <= b.edges[p.node].above
	case belowThreshold:
		return m.Enabled && !m.On() && state.Sum >= b.edges[p.node].below
	case lastTick:
		return m.On() && driven && b.network.Nodes[p.node].RunsOut(t+1)
	case nextTick:
		return driven && before.RunsOut(t)
	case counted:
		return b.network.Pulses[p.synapse].On(t) && (!m.Running || b.MembraneOf(p.node).CurrentDecay > 0)
	}
	return (!m.Running || p.kind != floored) && atLimit(p.kind, b.MembraneOf(p.node), state)
}

func (leaky) aim(p *plan, target point) {
	node, pace := target.node, p.pace(target.node)
	switch target.kind {
	case lastTick, nextTick: // a second spike comes as much earlier or later as the soma wakes
		p.fire(node, 0)
		again := p.charge(node)
		again = slices.Concat(again, again[:1], again)
		end := int64(p.Nodes[node].Length) - 1 + int64(len(again)) - 1
		p.deliver(again, end)
		p.enable(node, end-int64(len(again)/2), noChild, true)
	case floored, overflowed, underflowed: // what was cut shows in the spikes that follow
		flooding, _ := p.flood(node, target.kind, pace)
		flood := flooding.train()
		p.deliver(slices.Concat(flood, flood[:min(len(flood), 8*pace)]), 0)
		p.enable(node, 1, noChild, true)
		for again, end := p.charge(node), int64(0); target.kind != overflowed && end < int64(2*len(flood)); {
			end += int64(len(again))
			p.deliver(again, end)
		}
	default:
		with, low := int32(noSynapse), target.kind == belowThreshold
		if target.kind == counted {
			with, low = target.synapse, p.Synapses[target.synapse].Weight < 0
		}
		_, below, above := p.approach(node, with, pace)
		if low || above == nil {
			above = below
		}
		p.deliver(above, 0)
		p.enable(node, 0, noChild, true)
	}
}

func (leaky) press(p *plan, node int32, t int64, _ []int32) bool {
	p.deliver(p.charge(node), t)
	return true
}

func (leaky) detach(wrong *model.Flat) { wrong.Membranes = slices.Clone(wrong.Membranes) }

func (l leaky) mistake(b *builder, wrong *model.Flat, p *point) {
	switch m := wrong.MembraneOf(p.node); p.kind {
	case atThreshold:
		m.Threshold = int32(b.edges[p.node].above + 1)
	case belowThreshold:
		m.Threshold = int32(b.edges[p.node].below)
	case floored:
		m.Floored = false
	case overflowed, underflowed:
		m.Bits++
	case counted:
		wrong.Synapses[p.synapse].Weight = 0
	default:
		l.counting.mistake(b, wrong, p)
	}
}
