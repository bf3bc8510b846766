package schema

import (
	"github.com/dendra-hw/dendra/model"
)

func lifNotes(all notesByType) {
	share := oneOrMany(&shape{Type: "number", Minimum: "0", Maximum: "1"})
	all["Neuron"]["lif"] = note{description: "Makes the soma leaky integrate-and-fire."}
	all["LIF"] = map[string]note{
		"tau":         {description: "The time constant of the potential. Default: no leak."},
		"decay":       {"The share of the potential that a tick leaves. Default: 1.", share},
		"tau_syn":     {description: "The time constant of the synaptic current. Default: no current."},
		"decay_syn":   {"The share of the current that a tick leaves. Default: 0.", share},
		"bias":        {description: "Added to the drive in every tick. Default: 0."},
		"threshold":   {"The potential at which it fires. Default: 1.", oneOrMany(anyOf(&shape{Type: "number", ExclusiveMinimum: "0"}, oneOf("never")))},
		"strict":      {description: "The potential must exceed the threshold. Default: false."},
		"reset":       {description: "The potential after a spike, or subtract. Default: 0."},
		"floor":       {"The lowest potential. Default: none.", oneOrMany(&shape{Type: "number", Maximum: "0"})},
		"bits":        {"The width of the potential and the current. Default: 28.", integer(model.MinBits, model.MaxBits)},
		"scale":       {"The integer that stands for 1. Default: chosen to suit the bits.", &shape{Type: "number", ExclusiveMinimum: "0"}},
		"decay_bits":  {"The fraction bits of the decays. Default: 16, or more for a slow leak.", integer(1, model.DecayBits)},
		"weight_bits": {"The width of a weight, with its sign. Default: all that the scale gives.", integer(2, model.MaxBits)},
	}
	all["STDP"] = map[string]note{
		"max":       {"The largest weight. Default: 1.", &shape{Type: "number", ExclusiveMinimum: "0"}},
		"a_plus":    {"What a weight gains if the soma spikes at an arrival. Default: max / 32.", &shape{Type: "number", Minimum: "0"}},
		"a_minus":   {"What it would lose if an arrival followed a spike at once. Default: 0.85 max / 32.", &shape{Type: "number", Minimum: "0"}},
		"tau_plus":  {"The time constant of the gain. Default: 16.8ms.", timeConstant()},
		"tau_minus": {"The time constant of the loss. Default: 33.7ms.", timeConstant()},
	}
}
