package model

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// A Discrepancy is a part of a network in which two states differ.
type Discrepancy struct {
	Kind, Name string
	Values     [2]string
}

// Discrepancy returns the first difference between two states of the network, or nil. What was learned comes first.
func (f *Flat) Discrepancy(a, b *State) *Discrepancy {
	return cmp.Or(
		f.memoryDiscrepancy(a.Memory, b.Memory),
		discrepancy(a.Plastic, b.Plastic, "synapse", f.plasticName, func(p PlasticState) string {
			return fmt.Sprintf("the weight %d and %s", p.Weight, aged("arrival", p.Age))
		}),
		discrepancy(a.Membranes, b.Membranes, "neuron", func(i int32) string { return f.MembraneNames()[i] }, func(m MembraneState) string {
			return fmt.Sprintf("the potential %d, the current %d and %s", m.Potential, m.Current, aged("spike", m.Age))
		}),
		discrepancy(a.Nodes, b.Nodes, "node", f.NodeName, func(left int32) string { return fmt.Sprint(left, " ticks left") }),
		discrepancy(a.Pulses, b.Pulses, "synapse", f.SynapseName, func(left int32) string { return fmt.Sprint(left, " ticks of its pulse left") }),
		discrepancy(a.Flights, b.Flights, "state", func(int32) string { return "of the delays" }, func(flight Flight) string {
			return fmt.Sprintf("a spike of %s of age %d", f.SourceName(flight.Source), flight.Age)
		}),
	)
}

func discrepancy[T comparable](a, b []T, kind string, name func(int32) string, show func(T) string) *Discrepancy {
	if slices.Equal(a, b) {
		return nil
	}
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	d := &Discrepancy{kind, name(int32(i)), [2]string{"none", "none"}}
	for side, items := range [][]T{a, b} {
		if i < len(items) {
			d.Values[side] = show(items[i])
		}
	}
	return d
}

func aged(what string, age int32) string {
	if age == 0 {
		return "no " + what + " to pair"
	}
	return fmt.Sprintf("its last %s of age %d", what, age)
}

// SynapseName returns the names of a synapse's source and node.
func (f *Flat) SynapseName(synapse int32) string {
	node := sort.Search(len(f.Nodes), func(node int) bool { return synapse < f.Nodes[node].SynapseEnd })
	return f.SourceName(f.Synapses[synapse].Source) + " to " + f.NodeName(int32(node))
}

func (f *Flat) plasticName(plastic int32) string {
	for _, synapse := range f.PlasticSynapses() {
		if plastic--; plastic < 0 {
			return f.SynapseName(synapse)
		}
	}
	return "past the last"
}
