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

func newContestant(f *model.Flat, node int32) contestant {
	a := f.ArbiterOf(node)
	if a == nil {
		return contestant{}
	}
	return contestant{a.First, a.Phase, f.Nodes[node].Length / f.Schedule.Period, a.Rests}
}

// inNats undoes the scale of a network whose lowest temperature is 1, and loses nothing.
func inNats(value int64) float64 { return float64(value) / noise.Nat }

func (c contestant) describe(threshold int64, period int32) *model.Sampling {
	return &model.Sampling{
		Bias: model.Each[float64]{inNats(-threshold)}, Group: fmt.Sprint("a", c.arbiter), Rests: c.rests,
		Hold: new(int(c.hold)), Phase: new(int(c.phase % period)),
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

// simplifyContestant drops each feature of a sampling soma, and at best its arbiter.
func (s *shrinker) simplifyContestant(id int) {
	if s.sketch.nodes[id].Kind != model.SamplingSoma || s.try(func(k *sketch) { k.nodes[id].Kind = model.PlateauSoma }) {
		return
	}
	s.try(func(k *sketch) { k.nodes[id].Threshold = 0 })
	for _, change := range []func(*contestant){
		func(c *contestant) { c.hold = 1 },
		func(c *contestant) { c.phase = 0 },
		func(c *contestant) { c.rests = false },
	} {
		s.try(func(k *sketch) {
			for i := range k.nodes {
				if n := &k.nodes[i]; n.Kind == model.SamplingSoma && n.contestant.arbiter == k.nodes[id].contestant.arbiter {
					change(&n.contestant)
				}
			}
		})
	}
}
