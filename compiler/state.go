package compiler

import (
	"github.com/dendra-hw/dendra/compiler/htm"
	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// Save reads the state of a core that has run the image for so many ticks since its restart. The result counts only
// those ticks.
func (c *Compiled) Save(seed uint64, ticks int64, fetch place.Fetcher) (state *model.State, err error) {
	state = c.Network.NewState(seed)
	state.Tick = ticks
	if c.Image.Shape.Kind == core.HTM {
		tables := make([]core.Table, len(c.Image.Tables))
		for i, t := range c.Image.Tables {
			if t.Role != core.Loaded && err == nil {
				tables[i], err = fetch(uint8(i), int(t.Depth))
			}
		}
		if err == nil {
			state.Memory = htm.State(c.Network, tables)
		}
		return state, err
	}
	shape, err := neuron.ShapeOf(c.Image.Shape)
	if err == nil {
		err = place.Save(c.Network, shape, ticks, fetch, state)
	}
	state.Tidy(c.Network)
	return state, err
}

// Resume returns the records that put a state into a core, just after a restart with the image and the state's noise.
func (c *Compiled) Resume(state *model.State) ([]core.Table, error) {
	if c.Image.Shape.Kind == core.HTM {
		return htm.Tables(c.Network, state.Memory), nil
	}
	shape, err := neuron.ShapeOf(c.Image.Shape)
	if err != nil {
		return nil, err
	}
	return place.Resume(c.Network, shape, c.Image, state)
}
