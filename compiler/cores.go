package compiler

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
)

// A coreKind is what the compiler does in its own way for one kind of core.
type coreKind interface {
	// blank returns a shape that names the parameters, and check validates their values.
	blank() core.Shape
	check(core.Shape) error
	size(f *model.Flat, headroom float64) (core.Shape, error)
	// fit takes a shape that was checked. Its error names the resource and the amount.
	fit(*model.Flat, core.Shape) (*core.Image, error)
	// save fills in a blank state that has its Tick.
	save(c *Compiled, fetch place.Fetcher, state *model.State) error
	resume(c *Compiled, state *model.State) ([]core.Table, error)
}

var coreKinds = map[core.Kind]coreKind{core.Neurons: neuronCore{}, core.HTM: memoryCore{}}

func kindFor(network *model.Flat) core.Kind {
	if network.Memory != nil {
		return core.HTM
	}
	return core.Neurons
}

// CoreShape returns the shape whose parameters have some values, as a core's registers give them.
func CoreShape(kind core.Kind, values []uint32) (core.Shape, error) {
	shape := core.Shape{Kind: kind}
	if known := coreKinds[kind]; known != nil {
		shape = known.blank()
	}
	if len(values) != len(shape.Parameters) {
		return shape, fmt.Errorf("no core for %v has %d parameters", kind, len(values))
	}
	for i, value := range values {
		shape.Parameters[i].Value = int32(value)
	}
	return shape, checkShape(shape)
}

// Needs returns the smallest core that runs each of some networks.
func Needs(networks ...*model.Flat) (all core.Shape, _ error) {
	for n, network := range networks {
		own, err := Target{}.shape(network)
		if err != nil {
			return own, err
		}
		if n == 0 {
			all = own
		} else if (own.Kind != core.Neurons || all.Kind != core.Neurons) && !own.Equal(all) {
			return own, errors.New("a sequence memory shares its core only with those of the same shape")
		}
		for i, p := range own.Parameters {
			all.Parameters[i].Value = max(all.Parameters[i].Value, p.Value)
		}
	}
	return all, checkShape(all)
}

func parameterNames(shape core.Shape) (names []string) {
	for _, p := range shape.Parameters {
		names = append(names, p.Name)
	}
	return names
}

func checkShape(shape core.Shape) error {
	kind, known := coreKinds[shape.Kind]
	if !known || !slices.Equal(parameterNames(shape), parameterNames(kind.blank())) {
		return errors.New("the core is of no known kind, or has other parameters than its kind")
	}
	return kind.check(shape)
}

// checkImage validates an image from a file. A core trusts every record, so only the network's own image will do.
func checkImage(network *model.Flat, image *core.Image) error {
	fresh, err := Target{Existing: &image.Shape}.Compile(network)
	if err != nil {
		return err
	}
	fresh.SetSeed(image.Seed)
	own, _ := image.MarshalMsg(nil) // appending to memory cannot fail
	if wanted, _ := fresh.Image.MarshalMsg(nil); !bytes.Equal(own, wanted) {
		return errors.New("its image is not that of its network")
	}
	return nil
}
