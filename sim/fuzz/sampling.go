package fuzz

import (
	"fmt"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A contestant is what a sampling soma has in common with the other members of its arbiter.
type contestant struct {
	arbiter, phase, hold int32 // the hold counts periods
	rests                bool
}

func newContestant(t trial, node int32) soma {
	a := t.ArbiterOf(node)
	return &contestant{a.First, a.Phase, t.Nodes[node].Length / t.Schedule.Period, a.Rests}
}

func (c *contestant) clone() soma { return new(*c) }

// inNats undoes the scale of a network whose lowest temperature is 1, and loses nothing.
func inNats(value int64) float64 { return float64(value) / noise.Nat }

func (c *contestant) describe(k *sketch, own node, neuron *model.Neuron, network *model.Network) {
	neuron.Sampling = &model.Sampling{
		Bias: model.Each[float64]{inNats(-own.Threshold)}, Group: fmt.Sprint("a", c.arbiter), Rests: c.rests,
		Hold: new(int(c.hold)), Phase: new(int(c.phase % k.schedule.Period)),
	}
	neuron.Threshold, neuron.Refractory, network.Schedule = nil, "", timetable(k.schedule)
	for i, link := range own.synapses {
		neuron.Synapses[i].Weight = new(inNats(int64(link.Weight)))
	}
}

func timetable(s model.Schedule) *model.Timetable {
	t := &model.Timetable{Period: model.Ticks(int(s.Period))}
	if len(s.Heats) > 1 {
		for _, heat := range s.Heats {
			t.Temperature = append(t.Temperature, float64(heat)/model.Coldest)
		}
		t.Stage, t.Repeat = model.Ticks(int(s.Stage)), s.Repeat
	}
	return t
}

func (s *shrinker) simplifySchedule() {
	if s.sketch.schedule.Period > 0 {
		s.try(func(k *sketch) { k.schedule.Heats = nil })
		s.try(func(k *sketch) { k.schedule.Repeat = false })
		lower(s, 1, func(k *sketch) *int32 { return &k.schedule.Stage })
		lower(s, 1, func(k *sketch) *int32 { return &k.schedule.Period })
	}
}

func (c *contestant) simplify(s *shrinker, id int) {
	s.try(func(k *sketch) { k.nodes[id].Threshold = 0 })
	for _, change := range []func(*contestant){
		func(c *contestant) { c.hold = 1 },
		func(c *contestant) { c.phase = 0 },
		func(c *contestant) { c.rests = false },
	} {
		s.try(func(k *sketch) {
			for _, n := range k.nodes {
				if rival, samples := n.soma.(*contestant); samples && rival.arbiter == c.arbiter {
					change(rival)
				}
			}
		})
	}
}
