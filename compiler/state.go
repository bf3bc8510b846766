package compiler

import (
	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
)

// Save reads the state of a core that has run the image for so many ticks since its restart. The result counts only
// those ticks.
func (c *Compiled) Save(seed uint64, ticks int64, fetch place.Fetcher) (*model.State, error) {
	state := c.Network.NewState(seed)
	state.Tick = ticks
	return state, coreKinds[c.Image.Shape.Kind].save(c, fetch, state)
}

// Resume returns the records that put a state into a core, just after a restart with the image and the state's noise.
func (c *Compiled) Resume(state *model.State) ([]core.Table, error) {
	return coreKinds[c.Image.Shape.Kind].resume(c, state)
}
