package schema_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/schema"
)

// validator returns what an editor would find wrong with a network file.
func validator(t *testing.T) func(network string) error {
	t.Helper()
	text, err := schema.JSON()
	require.NoError(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("network.json", document))
	compiled, err := compiler.Compile("network.json")
	require.NoError(t, err)
	return func(network string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(network), &value))
		return compiled.Validate(value)
	}
}

func TestNetworksInTheProjectAreValid(t *testing.T) {
	validate := validator(t)
	for _, pattern := range []string{"fixtures/examples/*.yaml", "fixtures/conformance/*/0?/network.yaml", "docs/formats.md", "docs/patterns.md"} {
		paths, err := filepath.Glob("../../" + pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			if filepath.Ext(path) == ".yaml" {
				require.NoError(t, validate(string(data)), path)
			}
			for _, block := range regexp.MustCompile("(?s)```yaml[^\n]*(.*?)```").FindAllSubmatch(data, -1) {
				assert.NoError(t, validate(string(block[1])), path)
			}
		}
	}
}

const everyPart = `
tick: 0.5 ms
seed: 18446744073709551615
defaults:
inputs: [{name: pixel, size: 8}, {name: größe, size: 2}, {name: _go}]
neurons:
  - {name: pair, size: 2, refractory: 3, synapses: [{from: größe, connect: one-to-one, weight: -1, probability: 0.5}, {from: [pixel.0-3]}]}
  - {name: one, pattern: pair then _go}
  - {name: tree, threshold: 0, branches: [{name: tip, plateau: 1e1ms, synapses: [{from: pixel, choose: 2}], branches: }]}
sensor: {input: pixel, address: {x: 1-2, y: 3, polarity: 0}, crop: {x: 0-3}, pool: {x: 2}, polarity: apart}
encoding:
  label: 2020
  strobe: _go
  features: [{column: size, input: größe, edges: [1, 2.5], missing: 1}]
  classes: [{label: 0, neurons: pair}, {label: other}]
`

func TestTheSchemaAndTheLoaderRefuseAlike(t *testing.T) {
	validate := validator(t)
	load := func(network string) error {
		_, _, err := model.Load([]byte(network), "net.yaml")
		return err
	}
	require.NoError(t, validate(everyPart))
	require.NoError(t, load(everyPart))
	for _, change := range [][2]string{
		{"0.5 ms", "1"}, {"seed: 1", "seed: -1"}, {"defaults:", "defaults: {weight: 2}"}, {"name: pixel", "name: pix.el"},
		{"{name: _go}", "{name: _go}, {name: 2nd}"}, {"{name: _go}", "_go"}, {"size: 8", "size: 0"}, {"name: tree, ", ""},
		{"refractory: 3", "refractory: 2.5"}, {"refractory: 3", "refractory: 3min"}, {"refractory", "plateau"},
		{"one-to-one", "some"}, {"weight: -1", "weight: heavy"}, {"weight: -1", "choose: 1"}, {"probability: 0.5", "probability: 50"},
		{"pixel.0-3", "pixel.x"}, {"from: pixel, ", ""}, {"pattern:", "need: 0, pattern:"}, {"threshold: 0", "threshold: 0.5"},
		{"plateau:", "retrigger: 2, plateau:"}, {"apart", "both"}, {"x: 1-2", "z: 1-2"}, {"x: 2", "x: 0"}, {"2.5]", "high]"},
		{"column: size, ", ""}, {"{label: other}", "{}"}, {"neurons:\n", "cells:\n"},
	} {
		network := strings.Replace(everyPart, change[0], change[1], 1)
		require.Error(t, validate(network), "%q", change)
		assert.Error(t, load(network), "%q", change)
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	text, err := schema.JSON()
	require.NoError(t, err)
	var root struct {
		Parts map[string]struct {
			Properties map[string]struct{ Description string }
		} `json:"$defs"`
	}
	require.NoError(t, json.Unmarshal(text, &root))
	manual, err := os.ReadFile("../../docs/formats.md")
	require.NoError(t, err)
	for name, part := range root.Parts {
		for key, property := range part.Properties {
			assert.NotEmpty(t, property.Description, "notes.go lacks %s of %s", key, name)
		}
	}
	for _, name := range []string{"Network", "Defaults", "Input", "Neuron", "Segment", "Synapse"} {
		require.NotEmpty(t, root.Parts[name].Properties)
		for key := range root.Parts[name].Properties {
			assert.Regexp(t, "`"+regexp.QuoteMeta(key)+"[`:]", string(manual))
		}
	}
}
