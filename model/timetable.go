package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
)

// A Timetable says how often the sampling neurons of a network take their turns, and at which temperatures.
type Timetable struct {
	Period      Duration      `yaml:"period,omitempty"`      // empty for the shortest that keeps coupled neurons apart
	Temperature Each[float64] `yaml:"temperature,omitempty"` // one, or one for each stage
	Stage       Duration      `yaml:"stage,omitempty"`
	Repeat      bool          `yaml:"repeat,omitempty"`
}

var timetableFields = map[string]field[Timetable]{
	"period":      func(d *decoder, t *Timetable, e entry) { t.Period = Duration(d.text(e)) },
	"temperature": func(d *decoder, t *Timetable, e entry) { t.Temperature = each(d, e, (*decoder).real) },
	"stage":       func(d *decoder, t *Timetable, e entry) { t.Stage = Duration(d.text(e)) },
	"repeat":      func(d *decoder, t *Timetable, e entry) { t.Repeat = valueOr(d.boolean(e), false) },
}

// schedule elaborates a timetable, which may be nil. The period stays 0 unless it is given.
func (e *elaborator) schedule(t *Timetable, at place) Schedule {
	if e.scheduleAt = at; e.samples == nil {
		if t != nil {
			e.fail(at, "no neuron follows the schedule", `remove it, or give a neuron the key "sampling"`)
		}
		return Schedule{}
	}
	s := Schedule{Heats: []int32{Coldest}, Stage: 1, Scale: noise.Nat}
	if t == nil {
		return s
	}
	s.Period = e.ticks(t.Period, 0, at, "period")
	if staged := len(t.Temperature) > 1; staged && t.Stage == "" {
		e.fail(at.key("temperature"), "the schedule does not say how long each temperature lasts", `add "stage: 100ms" or the like`)
	} else if !staged && (t.Stage != "" || t.Repeat) {
		e.fail(at, "stage and repeat apply to a list of temperatures", `give one, as in "temperature: [4, 2, 1]"`)
	}
	if len(t.Temperature) == 0 || !e.checkTemperatures(t.Temperature, at.key("temperature")) {
		return s
	}
	coldest := slices.Min(t.Temperature)
	s.Heats, s.Stage, s.Repeat, s.Scale = nil, e.ticks(t.Stage, 1, at, "stage"), t.Repeat, noise.Nat/coldest
	for _, temperature := range t.Temperature {
		s.Heats = append(s.Heats, int32(min(math.Round(Coldest*temperature/coldest), MaxHeat)))
	}
	return s
}

func (e *elaborator) checkTemperatures(list []float64, at place) bool {
	const least, most = 1e-30, 1e30
	switch wrong := slices.IndexFunc(list, func(t float64) bool { return !(least <= t && t <= most) }); {
	case wrong >= 0:
		e.fail(place{at.item(wrong), at.path}, fmt.Sprintf("temperature %v is out of range", list[wrong]), "give a number above 0")
	case len(list) > MaxStages:
		e.fail(at, fmt.Sprintf("the schedule has %d stages", len(list)), fmt.Sprintf("stay within %d", MaxStages))
	case slices.Max(list) > slices.Min(list)*(MaxHeat+1)/Coldest:
		e.fail(at, fmt.Sprintf("the temperatures span a factor of %.4g", slices.Max(list)/slices.Min(list)),
			fmt.Sprintf("stay within a factor of %d", (MaxHeat+1)/Coldest))
	default:
		return true
	}
	return false
}
