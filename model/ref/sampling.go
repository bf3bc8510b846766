package ref

import (
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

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
	winner, best := int32(nobody), int64(0)
	for i, member := range members {
		m := &n.Moments[member.Soma]
		score := m.Drive - n.flat.Nodes[member.Soma].Threshold + heat*gumbel(int32(i))>>model.HeatBits
		if m.Enabled && (winner == nobody || score > best) {
			winner, best = member.Soma, score
		}
	}
	if winner == nobody || a.Rests && best <= heat*(gumbel(a.Size)+int64(a.Reluctance))>>model.HeatBits {
		return
	}
	n.Moments[winner].Fired = true
	n.start(winner)
}
