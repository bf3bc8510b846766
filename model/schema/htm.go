package schema

import (
	"github.com/dendra-hw/dendra/model"
)

func htmNotes(all notesByType) {
	coincidence := note{"The connected synapses from spiking sources that make a plateau. Default: 15, or three quarters of fewer.", integer(1, model.MaxSegmentSize)}
	match := note{"The synapses from spiking sources with which a segment learns and is not replaced. Default: the threshold.", integer(1, model.MaxSegmentSize)}
	all["Neuron"]["htm"] = note{description: "Makes it a sequence memory, which must be the network's only entry."}
	all["HTM"] = map[string]note{
		"proximal":  {description: "A group or range of inputs, with one for each column."},
		"cells":     {"The cells of a column. Default: 32.", integer(1, model.MaxCells)},
		"segments":  {"The basal segments of a cell. Default: 1.", integer(1, model.MaxSegments)},
		"synapses":  {"The most synapses on a segment. Default: 32.", integer(1, model.MaxSegmentSize)},
		"threshold": coincidence, "match": match,
		"apical":     {description: "Segments that take feedback."},
		"initial":    {"The permanence of a new synapse. Default: 54.", integer(1, model.MaxPermanence)},
		"connected":  {"The permanence from which a synapse counts. Default: 128.", integer(1, model.MaxPermanence)},
		"increment":  {"What a learning segment adds if the source spiked. Default: 26.", integer(0, model.MaxPermanence)},
		"decrement":  {"What it takes off if not. Default: 26.", integer(0, model.MaxPermanence)},
		"punishment": {"What a wrong prediction takes off. Default: 3.", integer(0, model.MaxPermanence)},
		"dead":       {description: "The cells that are switched off."},
		"dead_share": {"The share of the cells that is switched off at random. Default: 0.", &shape{Type: "number", Minimum: "0", Maximum: "1"}},
	}
	all["Apical"] = map[string]note{
		"from":      {description: "A group or range of inputs."},
		"segments":  {"The apical segments of a cell. Default: 1.", integer(1, model.MaxSegments)},
		"threshold": coincidence, "match": match,
	}
}
