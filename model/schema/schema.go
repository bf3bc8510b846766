// Package schema describes the network file as a JSON Schema, with which editors complete and check it.
// The keys come from the types of package model. What takes more than one value to see is left to elaboration.
package schema

import (
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/dendra-hw/dendra/model"
)

type shape = jsonschema.Schema

// JSON returns the schema.
func JSON() ([]byte, error) {
	reflector := jsonschema.Reflector{FieldNameTag: "yaml", Anonymous: true, Mapper: shapeOf}
	root := reflector.Reflect(&model.Network{})
	notes := notes()
	for part, definition := range root.Definitions {
		for key, property := range definition.Properties.FromOldest() {
			note := notes[part][key]
			if note.shape != nil {
				*property = *note.shape
			} else if !slices.Contains(definition.Required, key) && mayBeEmpty(root, part, property) {
				*property = *anyOf(new(*property), &shape{Type: "null"}) // as a key with nothing under it is
			}
			property.Description = note.description
		}
	}
	addConflicts(root.Definitions["Neuron"], model.Conflicts.Neuron)
	addConflicts(root.Definitions["LIF"], model.Conflicts.LIF)
	addConflicts(root.Definitions["Synapse"], model.Conflicts.Synapse)
	network := root.Definitions["Network"]
	network.Properties.Value("neurons").MinItems = new(uint64(1))
	root.Title = "dendra network"
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

// mayBeEmpty reports whether the value of an optional key is a list, or a section of settings that all have defaults.
func mayBeEmpty(root *shape, part string, value *shape) bool {
	section, isSection := root.Definitions[path.Base(value.Ref)]
	return value.Type == "array" || isSection && len(section.Required) == 0 && (part == "Network" || part == "Neuron")
}

func addConflicts(part *shape, conflicts [][2]string) {
	for _, keys := range conflicts {
		part.AllOf = append(part.AllOf, &shape{Not: &shape{Required: keys[:]}})
	}
}

const timeWithUnit = `^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)? *(s|ms|us|µs|μs|ns)$`

// shapeOf covers the types that the file writes in more than one way.
func shapeOf(t reflect.Type) *shape {
	switch t {
	case reflect.TypeFor[model.Duration]():
		return anyOf(integer(1, model.MaxDuration), matching(timeWithUnit), matching(`^\d+$`))
	case reflect.TypeFor[model.Sources]():
		return oneOrMany(matching(`^[^.]+(\.\d+(-\d+)?)?$`))
	case reflect.TypeFor[model.Each[model.Duration]]():
		return oneOrMany(timeConstant())
	case reflect.TypeFor[model.Each[float64]]():
		return oneOrMany(&shape{Type: "number"})
	case reflect.TypeFor[model.Matrix]():
		return &shape{Type: "array", Items: &shape{Type: "array", Items: &shape{Type: "number"}}}
	case reflect.TypeFor[model.Reset]():
		return anyOf(oneOrMany(&shape{Type: "number"}), oneOf("subtract"))
	case reflect.TypeFor[model.Range]():
		return anyOf(&shape{Type: "integer", Minimum: "0"}, matching(`^\d+(-\d+)?$`))
	}
	return nil
}

func timeConstant() *shape {
	return anyOf(&shape{Type: "number", ExclusiveMinimum: "0"}, matching(timeWithUnit))
}

func anyOf(shapes ...*shape) *shape { return &shape{AnyOf: shapes} }

func oneOrMany(item *shape) *shape { return anyOf(item, &shape{Type: "array", Items: item}) }

func matching(pattern string) *shape { return &shape{Type: "string", Pattern: pattern} }

func integer(least, most int) *shape {
	return &shape{Type: "integer", Minimum: json.Number(strconv.Itoa(least)), Maximum: json.Number(strconv.Itoa(most))}
}

func oneOf(words ...string) *shape {
	s := &shape{Type: "string"}
	for _, word := range words {
		s.Enum = append(s.Enum, word)
	}
	return s
}
