package model

import (
	"bytes"

	"go.yaml.in/yaml/v4"

	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// Load reads and elaborates a network file, whose path is name; tables are found from its folder. The error, if any,
// is Problems.
func Load(data []byte, name string) (flat *Flat, warnings Problems, err error) {
	network, problems := parse(data, name)
	if network == nil {
		return nil, nil, problems
	}
	return newElaborator(network, problems).network(network)
}

// Parse reads a network file, which a program can then change before it calls Elaborate. The error, if any, is
// Problems.
func Parse(data []byte, name string) (*Network, error) {
	network, problems := parse(data, name)
	if len(problems) > 0 {
		return nil, inFileOrder(problems)
	}
	return network, nil
}

// parse returns as much of the network as it can make out.
func parse(data []byte, name string) (*Network, Problems) {
	if bytes.HasPrefix(data, []byte("\x89HDF")) {
		return nil, Problems{{File: name, Message: "this looks like a NIR graph", Fix: `translate it with "dendra import"`}}
	}
	reader, root := yamlfile.Open(data, name)
	d := &decoder{reader}
	if root == nil {
		return nil, d.Problems
	}
	if root.Kind == yaml.ScalarNode {
		d.fail(root, "this is not a network file", `a network has "inputs:" and "neurons:"; a file of spikes comes after it on the command line`)
		return nil, d.Problems
	}
	d.Advise = adviseOnKey
	first := origin{root}.key("neurons").item(0).node
	if id := yamlfile.Value(first, "id"); id != nil && yamlfile.Value(root, "synapses") != nil {
		d.fail(id, "this looks like a network of DPC.jl", `translate it with "dendra import"`)
		return nil, d.Problems
	}
	network := &Network{at: origin{root}, file: d.File}
	if mapping(d, entry{Node: root}, "a network", networkFields, network); root.Kind != yaml.MappingNode {
		return nil, d.Problems
	}
	return network, d.Problems
}

var networkFields = map[string]field[Network]{
	"$schema":     func(d *decoder, n *Network, e entry) { n.Schema = d.text(e) },
	"tick":        func(d *decoder, n *Network, e entry) { n.Tick = Duration(d.text(e)) },
	"seed":        func(d *decoder, n *Network, e entry) { n.Seed = d.seed(e) },
	"wiring_seed": func(d *decoder, n *Network, e entry) { n.WiringSeed = d.seed(e) },
	"outputs":     func(d *decoder, n *Network, e entry) { n.Outputs = d.sources(e) },
	"schedule":    decodeTimetable,
	"sensor":      decodeSensor,
	"encoding":    decodeEncoding,
	"defaults": func(d *decoder, n *Network, e entry) {
		if n.Defaults.at = (origin{e.Node}); !yamlfile.IsEmpty(e.Node) {
			mapping(d, e, "defaults", defaultsFields, &n.Defaults)
		}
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

var neuronFields = map[string]field[Neuron]{
	"name":       func(d *decoder, n *Neuron, e entry) { n.Name = d.text(e) },
	"size":       func(d *decoder, n *Neuron, e entry) { n.Size = d.integer(e) },
	"pattern":    func(d *decoder, n *Neuron, e entry) { n.Pattern = d.text(e) },
	"lif":        decodeLIF,
	"sampling":   decodeSampling,
	"htm":        decodeHTM,
	"stdp":       decodeSTDP,
	"threshold":  func(d *decoder, n *Neuron, e entry) { n.Threshold = d.integer(e) },
	"need":       func(d *decoder, n *Neuron, e entry) { n.Need = d.integer(e) },
	"refractory": func(d *decoder, n *Neuron, e entry) { n.Refractory = Duration(d.text(e)) },
	"spread":     func(d *decoder, n *Neuron, e entry) { n.Spread = d.boolean(e) },
	"synapses":   func(d *decoder, n *Neuron, e entry) { n.Synapses = d.synapses(e) },
	"branches":   func(d *decoder, n *Neuron, e entry) { n.Branches = d.branches(e) },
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
