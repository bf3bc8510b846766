package fuzz

import (
	"math"

	"github.com/dendra-hw/dendra/model"
)

// A membrane is a LIF soma as a network file gives it at scale 1, where every number stays as it is written.
type membrane struct {
	model.Membrane
	strict bool       // and Threshold is one lower
	rule   model.STDP // if it learns
}

func newMembrane(t trial, node int32) soma {
	m := t.MembraneOf(node)
	own := &membrane{*m, m.Threshold != model.Never && (m.Threshold > m.Limit() || m.Subtract && m.Reset < m.Threshold), t.ruleAtScaleOne(node)}
	if own.strict {
		own.Threshold--
	}
	return own
}

func (m *membrane) clone() soma { return new(*m) }

func (m *membrane) describe(_ *sketch, own node, neuron *model.Neuron, _ *model.Network) {
	neuron.LIF, neuron.Threshold = m.keys(), nil
	for i := range neuron.Synapses {
		neuron.Synapses[i].Pulse = ""
	}
	describeLearning(neuron, m.rule, own.synapses)
}

// keys leaves out what goes without saying.
func (m *membrane) keys() *model.LIF {
	unless := func(usual, value float64) model.Each[float64] {
		if value == usual {
			return nil
		}
		return model.Each[float64]{value}
	}
	lif := &model.LIF{
		Decay: unless(1, float64(m.Decay)/model.NoDecay), DecaySyn: unless(0, float64(m.CurrentDecay)/model.NoDecay),
		Bias: unless(0, float64(m.Bias)), Threshold: model.Each[float64]{float64(m.Threshold)}, Strict: m.strict,
		Reset: model.Reset{Subtract: m.Subtract}, Bits: new(int(m.Bits)), Scale: new(1.0), DecayBits: new(model.DecayBits),
	}
	if m.Threshold == model.Never {
		lif.Threshold[0] = math.Inf(1)
	}
	if !m.Subtract {
		lif.Reset.To = unless(0, float64(m.Reset))
	}
	if m.Floored {
		lif.Floor = model.Each[float64]{float64(m.Floor)}
	}
	return lif
}

func (m *membrane) simplify(s *shrinker, id int) {
	own := func(k *sketch) *membrane { return k.nodes[id].soma.(*membrane) }
	if m.rule.Max != nil {
		s.simplifyLearning(id, own)
	}
	for _, change := range []func(*membrane){
		func(m *membrane) { m.Decay = model.NoDecay },
		func(m *membrane) { m.CurrentDecay = 0 },
		func(m *membrane) { m.Bias = 0 },
		func(m *membrane) { m.Floored = false },
		func(m *membrane) { m.strict = false },
		func(m *membrane) { m.Subtract, m.Reset = false, 0 },
	} {
		s.try(func(k *sketch) { change(own(k)) })
	}
	lower(s, 1, func(k *sketch) *int32 { return &own(k).Threshold })
	lower(s, model.MinBits, func(k *sketch) *uint8 { return &own(k).Bits })
}
