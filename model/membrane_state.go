package model

import (
	"cmp"
	"fmt"
)

func (lifSoma) blank(f *Flat, s *State) {
	s.Membranes = make([]MembraneState, len(f.Membranes))
	for _, i := range f.PlasticSynapses() {
		s.Plastic = append(s.Plastic, PlasticState{Weight: f.Synapses[i].Weight})
	}
}

func (l lifSoma) checkState(f *Flat, s *State) error {
	var first State
	if l.blank(f, &first); len(s.Membranes) != len(first.Membranes) || len(s.Plastic) != len(first.Plastic) {
		return errStateSizes
	}
	for i, m := range s.Membranes {
		c, oldest := &f.Membranes[i], int32(0)
		if c.Rule > 0 {
			oldest = f.Rules[c.Rule-1].Window() - 1
		}
		if outside(m.Potential, ^c.Limit(), c.Limit()) || outside(m.Current, ^c.Limit(), c.Limit()) ||
			c.CurrentDecay == 0 && m.Current != 0 || outside(m.Age, 0, oldest) {
			return fmt.Errorf("membrane %d is out of range", i)
		}
	}
	i := 0
	for node := range f.PlasticSynapses() {
		p, r := s.Plastic[i], f.RuleOf(node)
		lastSpike := cmp.Or(s.Membranes[f.Neurons[f.Nodes[node].Neuron].Membrane].Age, r.Window())
		if outside(p.Weight, 0, r.Max) || outside(p.Age, 0, lastSpike-1) {
			return fmt.Errorf("plastic synapse %d is out of range", i)
		}
		i++
	}
	return nil
}

func (lifSoma) discrepancy(f *Flat, a, b *State) *Discrepancy {
	return cmp.Or(
		discrepancy(a.Plastic, b.Plastic, "synapse", f.plasticName, func(p PlasticState) string {
			return fmt.Sprintf("the weight %d and %s", p.Weight, aged("arrival", p.Age))
		}),
		discrepancy(a.Membranes, b.Membranes, "neuron", func(i int32) string { return f.MembraneNames()[i] }, func(m MembraneState) string {
			return fmt.Sprintf("the potential %d, the current %d and %s", m.Potential, m.Current, aged("spike", m.Age))
		}),
	)
}

func aged(what string, age int32) string {
	if age == 0 {
		return "no " + what + " to pair"
	}
	return fmt.Sprintf("its last %s of age %d", what, age)
}

func (f *Flat) plasticName(plastic int32) string {
	for _, synapse := range f.PlasticSynapses() {
		if plastic--; plastic < 0 {
			return f.synapseName(synapse)
		}
	}
	return "past the last"
}
