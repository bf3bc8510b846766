package core

import (
	"fmt"

	"github.com/dendra-hw/dendra/emu/core/htm"
	"github.com/dendra-hw/dendra/hw/core"
)

// New returns a core of a shape, with nothing loaded.
func New(shape core.Shape) (Core, error) {
	if shape.Kind == core.HTM {
		return htm.New(shape)
	}
	return nil, fmt.Errorf("there is no core for %v", shape.Kind)
}
