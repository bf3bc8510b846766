package model

// The keys of the network file, but for those of the parts that have files of their own.

var networkFields = map[string]field[Network]{
	"$schema":     func(d *decoder, n *Network, e entry) { n.Schema = d.text(e) },
	"tick":        func(d *decoder, n *Network, e entry) { n.Tick = Duration(d.text(e)) },
	"seed":        func(d *decoder, n *Network, e entry) { n.Seed = d.seed(e) },
	"wiring_seed": func(d *decoder, n *Network, e entry) { n.WiringSeed = d.seed(e) },
	"outputs":     func(d *decoder, n *Network, e entry) { n.Outputs = d.sources(e) },
	"schedule":    func(d *decoder, n *Network, e entry) { n.Schedule = section(d, e, "the schedule", timetableFields) },
	"sensor":      decodeSensor,
	"encoding":    decodeEncoding,
	"defaults": func(d *decoder, n *Network, e entry) {
		n.Defaults = *section(d, e, "defaults", defaultsFields)
		n.Defaults.at = origin{e.Node}
	},
	"inputs": func(d *decoder, n *Network, e entry) {
		n.Inputs = list(d, e, "an input", inputFields, func(i *Input) *origin { return &i.at })
	},
	"neurons": func(d *decoder, n *Network, e entry) {
		n.Neurons = list(d, e, "a neuron", neuronFields, func(n *Neuron) *origin { return &n.at })
	},
}

var defaultsFields = map[string]field[Defaults]{
	"delay":      func(d *decoder, v *Defaults, e entry) { v.Delay = Duration(d.text(e)) },
	"pulse":      func(d *decoder, v *Defaults, e entry) { v.Pulse = Duration(d.text(e)) },
	"plateau":    func(d *decoder, v *Defaults, e entry) { v.Plateau = Duration(d.text(e)) },
	"refractory": func(d *decoder, v *Defaults, e entry) { v.Refractory = Duration(d.text(e)) },
	"retrigger":  func(d *decoder, v *Defaults, e entry) { v.Retrigger = d.boolean(e) },
	"spread":     func(d *decoder, v *Defaults, e entry) { v.Spread = d.boolean(e) },
}

var inputFields = map[string]field[Input]{
	"name": func(d *decoder, i *Input, e entry) { i.Name = d.text(e) },
	"size": func(d *decoder, i *Input, e entry) { i.Size = d.integer(e) },
	"rate": func(d *decoder, i *Input, e entry) { i.Rate = d.text(e) },
}

var neuronFields = withKindKeys(map[string]field[Neuron]{
	"name":       func(d *decoder, n *Neuron, e entry) { n.Name = d.text(e) },
	"size":       func(d *decoder, n *Neuron, e entry) { n.Size = d.integer(e) },
	"pattern":    func(d *decoder, n *Neuron, e entry) { n.Pattern = d.text(e) },
	"stdp":       func(d *decoder, n *Neuron, e entry) { n.STDP = section(d, e, "stdp", stdpFields) },
	"threshold":  func(d *decoder, n *Neuron, e entry) { n.Threshold = d.integer(e) },
	"need":       func(d *decoder, n *Neuron, e entry) { n.Need = d.integer(e) },
	"refractory": func(d *decoder, n *Neuron, e entry) { n.Refractory = Duration(d.text(e)) },
	"spread":     func(d *decoder, n *Neuron, e entry) { n.Spread = d.boolean(e) },
	"synapses":   func(d *decoder, n *Neuron, e entry) { n.Synapses = d.synapses(e) },
	"branches":   func(d *decoder, n *Neuron, e entry) { n.Branches = d.branches(e) },
})

func withKindKeys(fields map[string]field[Neuron]) map[string]field[Neuron] {
	for _, k := range keyedKinds() {
		fields[k.key] = k.decode
	}
	return fields
}

// segmentFields refers to itself through branches, so it cannot be a plain initialiser.
var segmentFields map[string]field[Segment]

func init() {
	segmentFields = map[string]field[Segment]{
		"name":      func(d *decoder, s *Segment, e entry) { s.Name = d.text(e) },
		"threshold": func(d *decoder, s *Segment, e entry) { s.Threshold = d.integer(e) },
		"need":      func(d *decoder, s *Segment, e entry) { s.Need = d.integer(e) },
		"plateau":   func(d *decoder, s *Segment, e entry) { s.Plateau = Duration(d.text(e)) },
		"retrigger": func(d *decoder, s *Segment, e entry) { s.Retrigger = d.boolean(e) },
		"synapses":  func(d *decoder, s *Segment, e entry) { s.Synapses = d.synapses(e) },
		"branches":  func(d *decoder, s *Segment, e entry) { s.Branches = d.branches(e) },
	}
}

var synapseFields = map[string]field[Synapse]{
	"from":        func(d *decoder, s *Synapse, e entry) { s.From = d.sources(e) },
	"weight":      func(d *decoder, s *Synapse, e entry) { s.Weight = d.real(e) },
	"delay":       func(d *decoder, s *Synapse, e entry) { s.Delay = Duration(d.text(e)) },
	"pulse":       func(d *decoder, s *Synapse, e entry) { s.Pulse = Duration(d.text(e)) },
	"probability": func(d *decoder, s *Synapse, e entry) { s.Probability = d.probability(e) },
	"shunt":       func(d *decoder, s *Synapse, e entry) { s.Shunt = d.boolean(e) },
	"clamp":       func(d *decoder, s *Synapse, e entry) { s.Clamp = d.text(e) },
	"matrix":      func(d *decoder, s *Synapse, e entry) { s.Matrix = d.matrix(e) },
	"plastic":     func(d *decoder, s *Synapse, e entry) { s.Plastic = d.boolean(e) },
	"connect":     func(d *decoder, s *Synapse, e entry) { s.Connect = d.text(e) },
	"choose":      func(d *decoder, s *Synapse, e entry) { s.Choose = d.integer(e) },
	"weights":     func(d *decoder, s *Synapse, e entry) { s.Weights = d.path(e) },
	"delays":      func(d *decoder, s *Synapse, e entry) { s.Delays = d.path(e) },
	"edges":       func(d *decoder, s *Synapse, e entry) { s.Edges = d.path(e) },
	"delay_unit":  func(d *decoder, s *Synapse, e entry) { s.DelayUnit = d.text(e) },
}

func (d *decoder) synapses(e entry) []Synapse {
	return list(d, e, "a synapse", synapseFields, func(s *Synapse) *origin { return &s.at })
}

func (d *decoder) branches(e entry) []Segment {
	return list(d, e, "a segment", segmentFields, func(s *Segment) *origin { return &s.at })
}
