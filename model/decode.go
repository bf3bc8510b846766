package model

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// A decoder turns YAML nodes into values. It goes on after a mistake, leaving the value at its default.
type decoder struct{ *yamlfile.Reader }

func (d *decoder) fail(at *yaml.Node, message, fix string) { d.Fail(at, message, fix) }

// A part is something that the file writes as a mapping.
type part interface {
	Network | Defaults | Input | Neuron | STDP | Apical | Timetable | Segment | Synapse | somaPart | sensorPart | encodingPart
}

// A field decodes the value of one key into a T.
type field[T part] func(*decoder, *T, entry)

// An entry is a value with the key that it stands under, for messages.
type entry struct {
	key string
	*yaml.Node
}

var resolve, oneOrMany = yamlfile.Resolve, yamlfile.OneOrMany

// mapping decodes the keys of e into a T, which messages call what.
func mapping[T part](d *decoder, e entry, what string, fields map[string]field[T], into *T) {
	yamlfile.Mapping(d.Reader, e.Node, what, fields, func(decode field[T], key string, value *yaml.Node) {
		decode(d, into, entry{key, value})
	})
}

// section decodes a mapping whose keys may all be left out.
func section[T part](d *decoder, e entry, what string, fields map[string]field[T]) *T {
	into := new(T)
	if !yamlfile.IsEmpty(e.Node) {
		mapping(d, e, what, fields, into)
	}
	return into
}

// list decodes a list of mappings. It leaves out entries that are no mappings.
func list[T part](d *decoder, e entry, what string, fields map[string]field[T], at func(*T) *origin) (items []T) {
	nodes := d.List(e.key, e.Node)
	items = slices.Grow(items, len(nodes))
	for _, node := range nodes {
		var item T
		node = resolve(node)
		if mapping(d, entry{e.key, node}, what, fields, &item); node.Kind == yaml.MappingNode {
			*at(&item) = origin{node}
			items = append(items, item)
		}
	}
	return items
}

func (d *decoder) text(e entry) string { return d.Text(e.key, e.Node) }

func (d *decoder) boolean(e entry) *bool { return d.Boolean(e.key, e.Node) }

// path returns the name of a table. It catches "weights: 2" and "weights: [1, 2]", which are easy to write.
func (d *decoder) path(e entry) string {
	if e.Kind == yaml.ScalarNode && !decimalNumber.MatchString(strings.TrimRight(e.Value, "mnus")) {
		return d.text(e)
	}
	d.fail(e.Node, e.key+" takes the path of a CSV or .npy file", `for values, give each synapse a "weight" and a "delay", or write a "matrix"`)
	return ""
}

func (d *decoder) sources(e entry) Sources {
	names := Sources{}
	for _, node := range oneOrMany(e.Node) {
		if name := d.text(entry{e.key, resolve(node)}); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// scalar parses a value, which is to be what want says.
func scalar[T int | uint64 | float64](d *decoder, e entry, want string, parse func(string) (T, error)) *T {
	text := d.text(e)
	value, err := parse(text)
	if err == nil {
		return &value
	}
	if errors.Is(err, strconv.ErrRange) {
		d.fail(e.Node, fmt.Sprintf("%s %s is out of range", e.key, text), "docs/formats.md lists the limits")
	} else if text != "" {
		d.fail(e.Node, fmt.Sprintf("%s cannot be %q", e.key, text), "write "+want)
	}
	return nil
}

func (d *decoder) integer(e entry) *int {
	return scalar(d, e, "a whole number in decimal digits, such as 4", func(text string) (int, error) {
		return strconv.Atoi(strings.TrimSuffix(text, ".0")) // as Python writes a whole float
	})
}

func (d *decoder) seed(e entry) *uint64 {
	return scalar(d, e, "a whole number from 0 to 18446744073709551615", func(text string) (uint64, error) {
		return strconv.ParseUint(text, 10, 64)
	})
}

var decimalNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$`)

func parseReal(text string) (float64, error) {
	if !decimalNumber.MatchString(text) {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(text, 64)
}

func (d *decoder) real(e entry) *float64 {
	return scalar(d, e, "a number in decimal digits, such as 2", parseReal)
}

func (d *decoder) probability(e entry) *float64 {
	return scalar(d, e, "a number from 0 to 1, such as 0.5", parseReal)
}

func (d *decoder) duration(e entry) *Duration {
	if text := d.text(e); text != "" {
		return new(Duration(text))
	}
	return nil
}
