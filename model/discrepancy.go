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
	for _, k := range kinds {
		if d := k.discrepancy(f, a, b); d != nil {
			return d
		}
	}
	return cmp.Or(
		discrepancy(a.Nodes, b.Nodes, "node", f.NodeName, func(left int32) string { return fmt.Sprint(left, " ticks left") }),
		discrepancy(a.Pulses, b.Pulses, "synapse", f.synapseName, func(left int32) string { return fmt.Sprint(left, " ticks of its pulse left") }),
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

// synapseName returns the names of a synapse's source and node.
func (f *Flat) synapseName(synapse int32) string {
	node := sort.Search(len(f.Nodes), func(node int) bool { return synapse < f.Nodes[node].SynapseEnd })
	return f.SourceName(f.Synapses[synapse].Source) + " to " + f.NodeName(int32(node))
}
