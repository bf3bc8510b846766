package fuzz

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/random"
)

// A sketch that did not start as its case would lose the failure before anything was cut.
func TestASketchKeepsEveryMembraneAndArbiter(t *testing.T) {
	var compared int
	for number := range uint64(150) {
		c := random.New(number)
		if number%4 == 1 {
			c = random.Learning(number)
		}
		want, _, err := c.Network.Elaborate()
		require.NoError(t, err)
		s := newSketch(trial{Flat: want, source: c.Network})
		network, _ := s.network()
		got, _, err := network.Elaborate()
		require.NoError(t, err, "case %d", number)
		for i := range want.Membranes {
			want.Membranes[i].Scale = 1
			compared++
		}
		require.Equal(t, want.Membranes, got.Membranes, "case %d", number)
		require.Equal(t, want.Rules, got.Rules, "case %d", number)
		require.Equal(t, want.Arbiters, got.Arbiters, "case %d", number)
		want.Schedule.Scale = got.Schedule.Scale
		require.Equal(t, want.Schedule, got.Schedule, "case %d", number)
		for _, a := range want.Arbiters {
			soma := want.Neurons[a.First].Soma
			require.Equal(t, want.Nodes[soma], got.Nodes[soma], "case %d", number)
			require.True(t, slices.EqualFunc(want.SynapsesOf(soma), got.SynapsesOf(soma), func(a, b model.Link) bool {
				return a.Weight == b.Weight && a.Pulse == b.Pulse
			}), "case %d", number)
		}
	}
	require.Greater(t, compared, 100)
}
