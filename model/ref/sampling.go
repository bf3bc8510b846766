package ref

import (
	"math"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

type samplingSoma struct{ stateless }

func (samplingSoma) fire(n *Network, soma int32) {
	if a := n.flat.ArbiterOf(soma); n.flat.Nodes[soma].Neuron == a.First+a.Size-1 { // all its members are ready
		n.arbitrate(a)
	}
}

// arbitrate applies the rule of docs/sampling.md to sampling somas that know their drive, and whether they are enabled
// and running.
func (n *Network) arbitrate(a *model.Arbiter) {
	members, schedule := n.flat.Neurons[a.First:a.First+a.Size], &n.flat.Schedule
	if n.Now%int64(schedule.Period) != int64(a.Phase) {
		return
	}
	for _, member := range members {
		if n.Moments[member.Soma].Running {
			return
		}
	}
	heat := int64(schedule.Heat(n.Now))
	gumbel := func(i int32) int64 { return int64(noise.Gumbel(n.noise.Draw(noise.KeyOf(a.Ordinal + i)))) }

	const nobody = -1
	winner, best := int32(nobody), int64(math.MinInt64)
	if a.Rests {
		best = heat * (gumbel(a.Size) + int64(a.Reluctance)) >> model.HeatBits
	}
	for i, member := range members {
		if m := &n.Moments[member.Soma]; m.Enabled {
			bias := -n.flat.Nodes[member.Soma].Threshold
			if m.Score = m.Drive + bias + heat*gumbel(int32(i))>>model.HeatBits; m.Score > best {
				winner, best = member.Soma, m.Score
			}
		}
	}
	for _, member := range members {
		m := &n.Moments[member.Soma]
		if m.Turn, m.Best, m.Fired = true, best, member.Soma == winner; m.Fired {
			n.start(winner)
		}
	}
}
