package model

import (
	"bytes"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML returns the network file that describes n.
func (n *Network) YAML() ([]byte, error) {
	var root yaml.Node
	if err := root.Encode(n); err != nil {
		return nil, err
	}
	tidy(&root)
	for i, neuron := range n.Neurons {
		origin{&root}.key("neurons").item(i).node.HeadComment = strings.Join(strings.Fields(neuron.pattern), " ")
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&root); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return text.Bytes(), err
}

// tidy writes the file as a person would: a line for each input and synapse, and tick counts without quotes.
func tidy(node *yaml.Node) {
	for i, child := range node.Content {
		if _, err := strconv.Atoi(child.Value); err == nil {
			child.Tag, child.Style = "", 0
		}
		if node.Kind == yaml.MappingNode && i%2 == 0 && (child.Value == "inputs" || child.Value == "synapses") {
			for _, item := range node.Content[i+1].Content {
				item.Style = yaml.FlowStyle
			}
		}
		tidy(child)
	}
}
