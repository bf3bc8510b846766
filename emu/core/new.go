package core

import (
	"fmt"

	"github.com/dendra-hw/dendra/emu/core/htm"
	"github.com/dendra-hw/dendra/emu/core/neuron"
	"github.com/dendra-hw/dendra/hw/core"
	hwneuron "github.com/dendra-hw/dendra/hw/core/neuron"
)

// New returns a core of a shape, with nothing loaded.
func New(shape core.Shape) (Core, error) {
	switch shape.Kind {
	case core.Neurons:
		parsed, err := hwneuron.ShapeOf(shape)
		if err != nil {
			return nil, err
		}
		return neuron.New(parsed), nil
	case core.HTM:
		return htm.New(shape)
	}
	return nil, fmt.Errorf("there is no core for %v", shape.Kind)
}
