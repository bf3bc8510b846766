package compiler

import (
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
)

// addArbiters moves the biases from the thresholds of the sampling somas to their arbiters.
func addArbiters(network *model.Flat, d *hw.Design) {
	s := network.Schedule
	d.Schedule = hw.Schedule{Period: s.Period, Heats: s.Heats, Stage: s.Stage, Repeat: s.Repeat}
	for _, a := range network.Arbiters {
		c := hw.Arbiter{First: a.First, Phase: a.Phase, Ordinal: a.Ordinal, Rests: a.Rests, Reluctance: a.Reluctance}
		for i, member := range network.Neurons[a.First : a.First+a.Size] {
			c.Biases = append(c.Biases, int32(-network.Nodes[member.Soma].Threshold))
			d.Neurons[a.First+int32(i)].Arbiter = member.Arbiter
		}
		d.Arbiters = append(d.Arbiters, c)
	}
}
