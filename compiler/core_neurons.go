package compiler

import (
	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

type neuronCore struct{}

func (neuronCore) blank() core.Shape { return neuron.Shape{}.Named() }

func (neuronCore) check(shape core.Shape) error {
	_, err := neuron.ShapeOf(shape)
	return err
}

func (neuronCore) size(f *model.Flat, headroom float64) (core.Shape, error) {
	shape, err := place.Size(f)
	return shape.Grown(1 + headroom).Named(), err
}

func (neuronCore) fit(f *model.Flat, named core.Shape) (*core.Image, error) {
	shape, _ := neuron.ShapeOf(named)
	return place.Onto(f, shape)
}

func (neuronCore) save(c *Compiled, fetch place.Fetcher, state *model.State) error {
	shape, err := neuron.ShapeOf(c.Image.Shape)
	if err == nil {
		err = place.Save(c.Network, shape, state.Tick, fetch, state)
	}
	state.Tidy(c.Network)
	return err
}

func (neuronCore) resume(c *Compiled, state *model.State) ([]core.Table, error) {
	shape, err := neuron.ShapeOf(c.Image.Shape)
	if err != nil {
		return nil, err
	}
	return place.Resume(c.Network, shape, c.Image, state)
}
