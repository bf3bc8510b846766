package directed

import (
	"context"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

// A soma that learns first gets lessons. In each, most of its synapses fire it, and so rise to the top of their range.
// The others follow the spike, and sink to 0. Stray arrivals come at all distances before it, also beyond the window.

const lessonsInARow = 8

// noteWeights has the plans reckon with what has been learned so far.
func (b *builder) noteWeights() {
	for _, i := range b.PlasticSynapses() {
		b.Synapses[i].Weight = b.network.Plastic[i].Weight
	}
}

// teach gives the somas lessons in turn, until a tick or until every point of learning is reached.
func (b *builder) teach(ctx context.Context, until int64) {
	const leastRows, mostRows = 4, 64
	for row := 0; row < mostRows; row++ {
		for _, m := range b.Membranes {
			soma := b.Neurons[m.Neuron].Soma
			isOpen := slices.ContainsFunc(b.open[soma], func(id int32) bool { return b.points[id].isOfLearning() })
			if m.Rule > 0 && (isOpen || row < leastRows) && b.Ticks < until && ctx.Err() == nil {
				b.play(ctx, b.planLessons(soma, row), new(twin))
			}
		}
	}
}

func (b *builder) planLessons(soma int32, row int) []timed {
	p := plan{builder: b}
	b.planning[b.Spiker(b.Nodes[soma].Neuron)] = true
	defer func() { b.planning[b.Spiker(b.Nodes[soma].Neuron)] = false }()
	var leaders, followers []int32
	plastic := 0
	for i := b.FirstSynapse(soma); i < b.Nodes[soma].SynapseEnd; i++ {
		if b.Synapses[i].Plastic {
			plastic++
		}
		if s := &b.Synapses[i]; s.Plastic && plastic%4 == 2 {
			followers = append(followers, i)
		} else if s.Plastic || s.Weight > 0 {
			leaders = append(leaders, i)
		}
	}
	threshold, window := int64(b.MembraneOf(soma).Threshold), int64(b.RuleOf(soma).Window())
	leading, fires := b.repeat(soma, leaders, b.pace(soma), func(state *ref.Membrane) bool { return state.Sum >= threshold })
	charge := leading.train()
	if !fires {
		charge = b.charge(soma)
	}
	var t int64
	for lesson := range lessonsInARow {
		t += int64(len(charge)) + int64(b.Nodes[soma].Length) + 1
		if lesson == 0 && len(followers) > 0 {
			p.deliver(train{followers[:1]}, t-b.Int64N(window<<(row%3)))
		}
		p.deliver(charge, t)
		p.enable(soma, t, noChild, true)
		t += 1 + b.Int64N(1+window>>b.IntN(8))
		p.deliver(train{followers}, t)
		t += window / 4
	}
	return p.spikes
}

func (p *point) isOfLearning() bool { return potentiated <= p.kind && p.kind <= emptied }

func (b *builder) listLearningPoints(rule *model.Rule, add func(k kind, synapse int32)) {
	if len(rule.Potentiation) > 0 {
		add(potentiated, 0)
		add(filled, 0)
	}
	if len(rule.Depression) > 1 {
		add(depressed, 0)
		add(emptied, 0)
	}
}

// showsLearning compares the weights of a soma with those before the last tick.
func (b *builder) showsLearning(p *point) bool {
	for i := b.FirstSynapse(p.node); i < b.Nodes[p.node].SynapseEnd; i++ {
		before, now := b.plasticBefore[i].Weight, b.network.Plastic[i].Weight
		if now > before && (p.kind == potentiated || p.kind == filled && now == b.RuleOf(p.node).Max) ||
			now < before && (p.kind == depressed || p.kind == emptied && now == 0) {
			return true
		}
	}
	return false
}
