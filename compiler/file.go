package compiler

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/model"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:replace Level with:uint8

// Compiled is a design with the network that it came from, which lets the reference run beside it.
type Compiled struct {
	Network *model.Flat
	Design  *hw.Design  // nil for a core
	Image   *core.Image // nil for a fabric
	Level   Level
}

var designFormat = container.Format{Name: "design", Tag: "dsgn", Version: 1}

// Encode returns the design file.
func (c *Compiled) Encode() ([]byte, error) { return designFormat.Encode(c) }

// Decode reads and validates a design file.
func Decode(data []byte) (*Compiled, error) {
	c := new(Compiled)
	if err := designFormat.Decode(data, c); err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("the design file is malformed: %w", err)
	}
	return c, nil
}

func (c *Compiled) check() error {
	n, d := c.Network, c.Design
	if n == nil || (d == nil) == (c.Image == nil) {
		return errors.New("it lacks its network or its cells")
	}
	if d == nil {
		if err := n.Check(); err != nil {
			return err
		}
		return checkImage(n, c.Image)
	}
	if len(n.Inputs) != len(d.Inputs) || len(n.Outputs) != len(d.Outputs) ||
		len(n.Neurons) != len(d.Neurons) || len(n.Nodes) != len(d.Nodes) || len(n.Membranes) != len(d.Integrators) ||
		len(n.Arbiters) != len(d.Arbiters) {
		return errors.New("its network and its cells have different ports")
	}
	return cmp.Or(n.Check(), d.Check())
}
