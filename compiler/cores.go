package compiler

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/compiler/htm"
	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	hwhtm "github.com/dendra-hw/dendra/hw/core/htm"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A coreKind is what the compiler does in its own way for one kind of core.
type coreKind struct {
	blank  core.Shape                             // which names the parameters
	tables func(core.Shape) ([]core.Table, error) // without records; it checks the parameters' values
	size   func(f *model.Flat, headroom float64) (core.Shape, error)
	fit    func(*model.Flat, core.Shape) (*core.Image, error) // its error names the resource and the amount
}

var coreKinds = map[core.Kind]coreKind{
	core.Neurons: {
		blank: neuron.Shape{}.Named(),
		tables: func(named core.Shape) ([]core.Table, error) {
			shape, err := neuron.ShapeOf(named)
			if err != nil {
				return nil, err
			}
			return shape.Tables(), nil
		},
		size: func(f *model.Flat, headroom float64) (core.Shape, error) {
			shape, err := place.Size(f)
			return shape.Grown(1 + headroom).Named(), err
		},
		fit: func(f *model.Flat, named core.Shape) (*core.Image, error) {
			shape, err := neuron.ShapeOf(named)
			if err != nil {
				return nil, err
			}
			return place.Onto(f, shape)
		},
	},
	core.HTM: {
		blank: hwhtm.Geometry{}.Shape(),
		tables: func(shape core.Shape) ([]core.Table, error) {
			g, err := hwhtm.GeometryOf(shape)
			if err != nil {
				return nil, err
			}
			return g.Tables(), nil
		},
		size: func(f *model.Flat, headroom float64) (_ core.Shape, err error) {
			if headroom > 0 {
				err = errors.New("an HTM core has no headroom: its shape is its memory's")
			}
			return htm.Geometry(f.Memory).Shape(), err
		},
		fit: func(f *model.Flat, shape core.Shape) (*core.Image, error) {
			if err := htm.Fits(f.Memory, shape); err != nil {
				return nil, err
			}
			return htm.Map(f), nil
		},
	},
}

func kindFor(network *model.Flat) core.Kind {
	if network.Memory != nil {
		return core.HTM
	}
	return core.Neurons
}

// CoreShape returns the shape whose parameters have some values, as a core's registers give them.
func CoreShape(kind core.Kind, values []uint32) (core.Shape, error) {
	shape := core.Shape{Kind: kind, Parameters: slices.Clone(coreKinds[kind].blank.Parameters)}
	if len(values) != len(shape.Parameters) {
		return shape, fmt.Errorf("no core for %v has %d parameters", kind, len(values))
	}
	for i, value := range values {
		shape.Parameters[i].Value = int32(value)
	}
	return shape, checkShape(shape)
}

// Needs returns the smallest core for a network.
func Needs(network *model.Flat) (core.Shape, error) { return Target{}.shape(network) }

func parameterNames(shape core.Shape) (names []string) {
	for _, p := range shape.Parameters {
		names = append(names, p.Name)
	}
	return names
}

func checkShape(shape core.Shape) error {
	_, err := emptyTables(shape)
	return err
}

func emptyTables(shape core.Shape) ([]core.Table, error) {
	kind, known := coreKinds[shape.Kind]
	if !known || !slices.Equal(parameterNames(shape), parameterNames(kind.blank)) {
		return nil, errors.New("the core is of no known kind, or has other parameters than its kind")
	}
	return kind.tables(shape)
}

// checkImage validates an image from a file, as far as a host relies on it.
func checkImage(n *model.Flat, image *core.Image) error {
	want, err := emptyTables(image.Shape)
	if err == nil {
		err = image.Check(want)
	}
	if err != nil {
		return err
	}
	holds := func(p core.Probe, members int) bool {
		return len(p.Indices) == members && (members == 0 || int(p.Table) < len(want) && slices.IsSorted(p.Indices) &&
			p.Indices[0] >= 0 && p.Indices[members-1] < want[p.Table].Depth && p.At >= 0 && p.Bits > 0 && p.Bits <= min(32, want[p.Table].Width-p.At))
	}
	if image.Shape.Kind != kindFor(n) || int(image.Inputs) != len(n.Inputs) || int(image.Outputs) != len(n.Outputs) || image.WorstClocks < 1 ||
		!holds(image.Plateaus, len(n.Nodes)-len(n.Neurons)) || !holds(image.Potentials, len(n.Membranes)) {
		return errors.New("its network and its image have different ports")
	}
	return nil
}
