package rtl

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/hw"
)

func TestCountersKeepTheirSumsAcrossRegions(t *testing.T) {
	const pulses, each = 500, 10
	r, d := rand.New(rand.NewPCG(1, 2)), new(hw.Design)
	var levels []int64 // by summand
	for range pulses {
		d.Pulses, levels = append(d.Pulses, hw.Pulse{Gate: hw.None}), append(levels, r.Int64N(2))
	}
	for len(d.Terms) < regionTerms+regionTerms/8 {
		for i := range each {
			d.Terms = append(d.Terms, hw.Term{Pulse: hw.PulseID(i*pulses/each + r.IntN(pulses/each)), Weight: 1})
		}
		d.Nodes = append(d.Nodes, hw.Node{Twin: hw.None, Counter: hw.Counter{TermEnd: int32(len(d.Terms)), Threshold: each / 2}})
	}
	s := shareSums(d)
	for _, inputs := range s.adders {
		sum := levels[inputs[0]] + levels[inputs[1]] + levels[inputs[2]]
		levels = append(levels, sum%2, sum/2)
	}
	shared := map[bool]bool{} // by whether a node lies in the first region
	for node := range hw.NodeID(len(d.Nodes)) {
		var want, got int64
		for _, term := range d.TermsOf(node) {
			want += levels[term.Pulse]
		}
		for _, c := range s.byNode[node] {
			for _, bit := range s.columns[c].summands {
				got += s.columns[c].weight * levels[bit]
			}
			for _, bit := range s.columns[c].spent {
				got -= s.columns[c].weight * levels[bit]
				shared[d.Nodes[node].Counter.TermEnd < regionTerms+each] = true
			}
		}
		require.Equal(t, want, got, "node %d", node)
	}
	require.Len(t, shared, 2)
}
