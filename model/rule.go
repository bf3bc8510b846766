package model

import (
	"fmt"
	"iter"
	"slices"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Rule

// MaxWindow is the most ticks over which two spikes can pair.
const MaxWindow = 1 << 16

// A Rule is the integers of STDP, in the scale of its somas.
type Rule struct {
	Max int32 // weights stay from 0 to this
	// The steps by the ticks between an arrival and a spike of the soma. Past their ends they are 0.
	Potentiation, Depression []int32
}

// Window returns the age from which a spike or an arrival pairs with nothing.
func (r *Rule) Window() int32 { return int32(max(len(r.Potentiation), len(r.Depression), 1)) }

func (r *Rule) equal(other Rule) bool {
	return r.Max == other.Max && slices.Equal(r.Potentiation, other.Potentiation) && slices.Equal(r.Depression, other.Depression)
}

// Learns reports whether a run can change the network.
func (f *Flat) Learns() bool { return len(f.Rules) > 0 || f.Memory != nil }

// RuleOf returns the rule of a node, or nil if its synapses are fixed.
func (f *Flat) RuleOf(node int32) *Rule {
	if m := f.MembraneOf(node); m != nil && m.Rule > 0 {
		return &f.Rules[m.Rule-1]
	}
	return nil
}

// PlasticSynapses yields the node and the number of each synapse that learns, in order.
func (f *Flat) PlasticSynapses() iter.Seq2[int32, int32] {
	return func(yield func(int32, int32) bool) {
		for _, m := range f.Membranes {
			soma := f.Neurons[m.Neuron].Soma
			for i := f.FirstSynapse(soma); m.Rule > 0 && i < f.Nodes[soma].SynapseEnd; i++ {
				if f.Synapses[i].Plastic && !yield(soma, i) {
					return
				}
			}
		}
	}
}

// StrongestSynapsesOf returns the synapses of a node, with the largest weights that they can learn.
func (f *Flat) StrongestSynapsesOf(node int32) []Link {
	links, rule := f.SynapsesOf(node), f.RuleOf(node)
	if rule == nil {
		return links
	}
	links = slices.Clone(links)
	for i := range links {
		if links[i].Plastic {
			links[i].Weight = rule.Max
		}
	}
	return links
}

func (f *Flat) checkRules() error {
	for i, r := range f.Rules {
		isOutside := func(step int32) bool { return step < 0 || step > r.Max }
		if r.Max < 1 || r.Window() > MaxWindow || slices.ContainsFunc(r.Potentiation, isOutside) || slices.ContainsFunc(r.Depression, isOutside) {
			return fmt.Errorf("learning rule %d is malformed", i)
		}
	}
	for node, s := range f.AllSynapses() {
		if !s.Plastic {
			continue
		}
		if r := f.RuleOf(node); r == nil || s.Weight < 0 || s.Weight > r.Max || s.Chance != Certain {
			return fmt.Errorf("a plastic synapse of node %d is malformed", node)
		}
	}
	return nil
}

// PairingAge returns how a State writes the age of a spike or an arrival.
func (r *Rule) PairingAge(age int64) int32 {
	if age >= int64(r.Window()) {
		return 0
	}
	return int32(age)
}
