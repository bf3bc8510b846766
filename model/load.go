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
