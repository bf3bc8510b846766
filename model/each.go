package model

import (
	"go.yaml.in/yaml/v4"
)

// Each is one value for all members of an ensemble, or one for each.
type Each[T Duration | float64] []T

func (v Each[T]) of(member int, fallback T) T {
	if len(v) == 0 {
		return fallback
	}
	return v[min(member, len(v)-1)]
}

// MarshalYAML writes a single value without brackets.
func (v Each[T]) MarshalYAML() (any, error) {
	var list yaml.Node
	err := list.Encode([]T(v))
	for _, item := range list.Content {
		if item.Value == ".inf" {
			item.Tag, item.Value = "", never
		}
	}
	if list.Style = yaml.FlowStyle; len(list.Content) == 1 {
		return list.Content[0], err
	}
	return &list, err
}

// each decodes one value or a list. After a mistake it returns none.
func each[T Duration | float64](d *decoder, e entry, one func(*decoder, entry) *T) (values Each[T]) {
	nodes := oneOrMany(e.Node)
	if len(nodes) == 0 {
		d.fail(e.Node, e.key+" is empty", "give a value, or remove the key")
	}
	for _, node := range nodes {
		value := one(d, entry{e.key, resolve(node)})
		if value == nil {
			return nil
		}
		values = append(values, *value)
	}
	return values
}
