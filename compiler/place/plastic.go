package place

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A slot is where a plastic synapse lies. They keep the network's order, so that each soma's are side by side.
type slot struct{ learner, number int32 }

func (p *plan) planLearners() {
	if len(p.network.Rules) == 0 {
		return
	}
	p.slots = make([]slot, len(p.network.Synapses))
	next := int32(neuron.FirstPlastic)
	for _, m := range p.network.Membranes {
		if m.Rule == 0 {
			continue
		}
		soma := p.network.Neurons[m.Neuron].Soma
		for i := p.network.FirstSynapse(soma); i < p.network.Nodes[soma].SynapseEnd; i++ {
			if p.network.Synapses[i].Plastic {
				p.slots[i], next = slot{int32(len(p.learners)), next}, next+1
			}
		}
		p.learners = append(p.learners, neuron.Learner{Soma: p.seats[soma], End: next, Max: p.network.RuleOf(soma).Max, Rule: m.Rule - 1})
	}
	p.need.Plastic, p.need.Learners, p.need.Rules = next, int32(len(p.learners)), int32(len(p.network.Rules))
	for _, r := range p.network.Rules {
		raise(&p.need.PlasticBits, core.IndexBits(r.Max+1))
		raise(&p.need.StepBits, core.IndexBits(slices.Max(slices.Concat(r.Potentiation, r.Depression, []int32{0}))+1))
		raise(&p.need.WindowBits, core.IndexBits(r.Window()))
	}
}

// stepAt returns a point of a rule's curves.
func stepAt(r *model.Rule, ticks int32) (step neuron.Step) {
	if int(ticks) < len(r.Potentiation) {
		step.Gain = r.Potentiation[ticks]
	}
	if 0 < ticks && int(ticks) < len(r.Depression) {
		step.Loss = r.Depression[ticks]
	}
	return step
}

// writeLearners gives a core that can learn at least one learner and one rule, if need be of no effect.
func (p *plan) writeLearners(w writer) {
	if w.shape.Plastic == 0 {
		return
	}
	learners, rules := p.learners, p.network.Rules
	if len(learners) == 0 {
		learners, rules = []neuron.Learner{{End: neuron.FirstPlastic}}, make([]model.Rule, 1)
	}
	for i, l := range learners {
		l.Last = i == len(learners)-1
		w.add(neuron.LearnerTable, &l)
	}
	for i := range rules {
		for ticks := range w.shape.Epoch() {
			w.add(neuron.CurveTable, new(stepAt(&rules[i], ticks)))
		}
	}
	w.add(neuron.PlasticTable, new(neuron.Plastic))
	for _, synapse := range p.network.PlasticSynapses() {
		w.add(neuron.PlasticTable, &neuron.Plastic{Weight: p.network.Synapses[synapse].Weight})
		w.WorstClocks += neuron.WalkClocks
	}
	w.WorstClocks += neuron.PlasticityClocks + int64(len(learners))*neuron.LearnerClocks
}

func (r *reader) learned() {
	var recency neuron.Recency
	for learner, membrane := range r.learningMembranes {
		r.read(neuron.RecencyTable, learner, &recency)
		r.state.Membranes[membrane].Age = r.network.Rules[r.learners[learner].Rule].PairingAge(int64(recency.Age))
	}
	var s neuron.Plastic
	epoch := r.shape.Epoch()
	for soma, synapse := range r.network.PlasticSynapses() {
		number := r.slots[synapse].number
		r.read(neuron.PlasticTable, number, &s)
		age := r.ticks%int64(epoch) + int64(core.Bit(s.Old)*epoch-s.Stamp)
		r.state.Plastic[number-neuron.FirstPlastic] = model.PlasticState{Weight: s.Weight, Age: core.Bit(s.Stamped) * r.network.RuleOf(soma).PairingAge(age)}
	}
}

// learningMembranes yields the number of each learner, and that of its membrane.
func (p *plan) learningMembranes(yield func(learner int32, membrane int) bool) {
	var learner int32
	for i, m := range p.network.Membranes {
		if m.Rule > 0 && !yield(learner, i) {
			return
		}
		learner += core.Bit(m.Rule > 0)
	}
}

func (p *plan) resumeLearners(w writer, state *model.State) {
	for learner, membrane := range p.learningMembranes {
		age, rule := state.Membranes[membrane].Age, &p.network.Rules[p.learners[learner].Rule]
		w.set(neuron.RecencyTable, learner, &neuron.Recency{Age: age, Loss: stepAt(rule, age).Loss})
	}
	for i, s := range state.Plastic {
		w.set(neuron.PlasticTable, neuron.FirstPlastic+int32(i), &neuron.Plastic{Weight: s.Weight, Stamp: w.shape.Epoch() - s.Age, Old: true, Stamped: s.Age > 0})
	}
}
