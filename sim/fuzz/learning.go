package fuzz

import (
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/model"
)

// ruleAtScaleOne returns the STDP of a node as its network gives it, but in its membrane's integers. The curves of a
// Flat no longer tell their time constants.
func (t trial) ruleAtScaleOne(node int32) model.STDP {
	if t.source == nil || t.RuleOf(node) == nil {
		return model.STDP{}
	}
	name, _, _ := strings.Cut(t.NodeName(node), ".")
	rule := *t.source.Neurons[slices.IndexFunc(t.source.Neurons, func(n model.Neuron) bool { return n.Name == name })].STDP
	for _, number := range []**float64{&rule.Max, &rule.APlus, &rule.AMinus} {
		*number = new(**number * t.MembraneOf(node).Scale) // a random network gives all three
	}
	return rule
}

// describeLearning makes a neuron learn, if any of its soma's synapses still does.
func describeLearning(neuron *model.Neuron, rule model.STDP, links []model.Link) {
	if !slices.ContainsFunc(links, func(link model.Link) bool { return link.Plastic }) {
		return
	}
	neuron.STDP = &rule
	for i, link := range links {
		if !link.Plastic {
			neuron.Synapses[i].Plastic = new(false)
		}
	}
}

// simplifyLearning drops each half of a soma's rule, and fixes its synapses one by one.
func (s *shrinker) simplifyLearning(id int, own func(*sketch) *membrane) {
	s.try(func(k *sketch) { own(k).rule.APlus = new(0.0) })
	s.try(func(k *sketch) { own(k).rule.AMinus = new(0.0) })
	for i := range s.sketch.nodes[id].synapses {
		s.try(func(k *sketch) { k.nodes[id].synapses[i].Plastic = false })
	}
}

func (s *shrinker) removeSwitches() {
	s.removeRuns(func() int { return len(s.sketch.switches) }, func(k *sketch, from, to int) {
		k.switches = slices.Delete(k.switches, from, to)
	})
}
