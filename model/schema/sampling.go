package schema

import (
	"github.com/dendra-hw/dendra/model"
)

func samplingNotes(all notesByType) {
	all["Neuron"]["sampling"] = note{description: "Makes the soma fire at random, with odds that its bias and weights give."}
	all["Sampling"] = map[string]note{
		"bias":  {description: "Its log-odds while no pulse is on. Default: 0."},
		"group": {description: "Consecutive neurons with the same name here form a winner-take-all group."},
		"rests": {description: "The group may also have no winner. Default: false."},
		"hold":  {"For how many periods a spike keeps it on. Default: 1.", integer(1, model.MaxDuration)},
		"phase": {"The tick of the period at which it takes its turn. Default: one that no coupled neuron has.", integer(0, model.MaxDuration-1)},
	}
	all["Timetable"] = map[string]note{
		"period":      {description: "The time from one turn to the next. Default: the least that keeps coupled neurons apart."},
		"temperature": {"One, or a list with one for each stage. Default: 1.", oneOrMany(&shape{Type: "number", ExclusiveMinimum: "0"})},
		"stage":       {description: "How long each temperature of a list lasts."},
		"repeat":      {description: "The list starts again after its last stage, which otherwise never ends. Default: false."},
	}
}
