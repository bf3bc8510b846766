package directed

import (
	"context"

	"github.com/dendra-hw/dendra/model"
)

// A sampling soma meets the edge of its rule only by chance, when two scores come within a unit. So a plan for it keeps
// some pulses on, and waits for many turns.

// mostTurns is how long a last attempt waits. At even odds, about one turn in a thousand is that close.
const mostTurns = 1 << 12

type sampling struct{ counting }

// leader returns a node's neuron or, since a mistake in one member of a group shows in all, the first of its arbiter.
func (b *builder) leader(node int32) int32 {
	neuron := b.Nodes[node].Neuron
	if a := b.ArbiterOf(b.Neurons[neuron].Soma); a != nil {
		return a.First
	}
	return neuron
}

func (sampling) listPoints(b *builder, node int32, add func(k kind, synapse int32)) {
	add(won, 0)
	if a := b.ArbiterOf(node); a.Rests || a.Size > 1 {
		add(lost, 0)
	}
	for i := b.FirstSynapse(node); i < b.Nodes[node].SynapseEnd; i++ {
		add(weighed, i)
	}
}

func (sampling) pressed(b *builder, node int32) bool { return b.network.Moments[node].Turn }

func (sampling) shows(b *builder, p *point, t int64) bool {
	switch m := &b.network.Moments[p.node]; p.kind {
	case won:
		return m.Fired
	case lost:
		return m.Turn && m.Enabled && !m.Fired
	default:
		return m.Turn && m.Enabled && b.network.Pulses[p.synapse].On(t)
	}
}

// aim keeps a soma enabled, with the pulse that it aims at and a random choice of others on.
func (sampling) aim(p *plan, target point) {
	n := &p.Nodes[target.node]
	end := min(int64(n.Length)*min(mostTurns, int64(16)<<(2*min(target.attempts, 8))), p.longestWait)
	for i := p.FirstSynapse(target.node); i < n.SynapseEnd; i++ {
		if aimed := target.kind == weighed && i == target.synapse; !aimed && (target.attempts == 0 || p.IntN(3) > 0) {
			continue
		}
		for t := int64(0); t < end && p.effort < mostEffort; t += int64(p.Synapses[i].Pulse) {
			p.arrive(i, t)
		}
	}
	for t := int64(0); t < end && n.Need > 0 && p.effort < mostEffort; t += 1 + p.Int64N(p.settling) {
		p.enable(target.node, t, noChild, true)
	}
	p.wait = max(p.wait, end)
}

// press sends a sampling soma the inputs that make it likelier to be on at t. Other neurons are left to chance.
func (sampling) press(p *plan, node int32, t int64, volley []int32) bool {
	for i := p.FirstSynapse(node); i < p.Nodes[node].SynapseEnd; i++ {
		if s := &p.Synapses[i]; s.Weight > 0 && s.Source < p.Spiker(0) {
			p.arrive(i, t)
		}
	}
	return len(volley) > 0
}

func (sampling) mistake(_ *builder, wrong *model.Flat, p *point) {
	switch p.kind {
	case won:
		wrong.Nodes[p.node].Threshold++
	case lost:
		wrong.Nodes[p.node].Threshold--
	default:
		wrong.Synapses[p.synapse].Weight = 0
	}
}

// outlastSchedule waits until the schedule has been through its stages twice, or for as long as there is time.
func (b *builder) outlastSchedule(ctx context.Context, until int64) {
	if s := &b.Schedule; len(s.Heats) > 1 {
		b.wait = min(2*int64(len(s.Heats))*int64(s.Stage), until) - b.Ticks
		b.play(ctx, nil, new(twin))
	}
}
