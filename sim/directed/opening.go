package directed

import (
	"github.com/dendra-hw/dendra/internal/graph"
)

// opening returns the spikes of tick 0, which look for a pulse that a reset has missed. Such a pulse shows if it
// meets a spike, or if it tips a node over its threshold. So as many inputs spike as leave every node below that.
func (b *builder) opening() (spikes []timed) {
	type term struct{ node, weight int32 }
	terms := graph.Group(len(b.Inputs), func(add func(int32, term)) {
		for node, s := range b.AllSynapses() {
			if n := &b.Nodes[node]; s.Source < b.Spiker(0) && n.Need == 0 && n.Kind.Counts() {
				add(s.Source, term{node, s.Weight})
			}
		}
	})
	drives := make([]int64, len(b.Nodes))
	for input := range int32(len(b.Inputs)) {
		hides := false
		for _, t := range terms.Of(input) {
			drives[t.node] += int64(t.weight)
			hides = hides || t.weight < 0 || drives[t.node] >= b.Nodes[t.node].Threshold
		}
		if !hides {
			spikes = append(spikes, timed{0, input})
			continue
		}
		for _, t := range terms.Of(input) {
			drives[t.node] -= int64(t.weight)
		}
	}
	return spikes
}
