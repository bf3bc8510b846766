package compiler

import (
	"errors"

	"github.com/dendra-hw/dendra/compiler/htm"
	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	hwhtm "github.com/dendra-hw/dendra/hw/core/htm"
	"github.com/dendra-hw/dendra/model"
)

type memoryCore struct{}

func (memoryCore) blank() core.Shape { return hwhtm.Geometry{}.Shape() }

func (memoryCore) check(shape core.Shape) error {
	_, err := hwhtm.GeometryOf(shape)
	return err
}

func (memoryCore) size(f *model.Flat, headroom float64) (_ core.Shape, err error) {
	if headroom > 0 {
		err = errors.New("an HTM core has no headroom: its shape is its memory's")
	}
	return htm.Geometry(f.Memory).Shape(), err
}

func (memoryCore) fit(f *model.Flat, shape core.Shape) (*core.Image, error) {
	if err := htm.Fits(f.Memory, shape); err != nil {
		return nil, err
	}
	return htm.Map(f), nil
}

func (memoryCore) save(c *Compiled, fetch place.Fetcher, state *model.State) (err error) {
	tables := make([]core.Table, len(c.Image.Tables))
	for i, t := range c.Image.Tables {
		if t.Role == core.Loaded {
			continue
		}
		if tables[i], err = fetch(uint8(i), int(t.Depth)); err != nil {
			return err
		}
	}
	state.Memory = htm.State(c.Network, tables)
	return nil
}

func (memoryCore) resume(c *Compiled, state *model.State) ([]core.Table, error) {
	return htm.Tables(c.Network, state.Memory), nil
}
