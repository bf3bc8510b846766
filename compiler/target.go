package compiler

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// Hardware is what a network is compiled for.
type Hardware string

// The kinds of hardware.
const (
	Suitable Hardware = ""       // a fabric, unless the network learns or the Target describes a core
	Fabric   Hardware = "fabric" // cells for each neuron and synapse
	Core     Hardware = "core"   // an image for a programmable core
)

// A Target says what to compile for.
type Target struct {
	Hardware Hardware
	Level    Level // of a fabric

	// A core is sized for the network, unless it exists.
	Existing   *core.Shape
	Headroom   float64          // 0.5 makes its capacities half as large again
	Parameters []core.Parameter // these take the place of the sized ones
}

// ErrUnfit is in each error that says that a given core cannot run a network.
var ErrUnfit = errors.New("the network does not fit the core")

// ShapesCore reports whether the target has a say in a core's shape.
func (t Target) ShapesCore() bool {
	return t.Existing != nil || t.Headroom != 0 || len(t.Parameters) > 0
}

// WantsCore reports whether the target gives a network a core.
func (t Target) WantsCore(network *model.Flat) bool {
	return t.Hardware == Core || t.Hardware == Suitable && (t.ShapesCore() || network.Learns())
}

// Compile maps a network onto the target.
func (t Target) Compile(network *model.Flat) (*Compiled, error) {
	switch {
	case t.WantsCore(network):
		image, err := t.image(network)
		if err != nil {
			return nil, err
		}
		image.Seed = network.Seed
		return &Compiled{Network: network, Image: image, Level: t.Level}, nil
	case t.Hardware != Fabric && t.Hardware != Suitable:
		return nil, fmt.Errorf("there is no target %q: choose %s or %s", t.Hardware, Fabric, Core)
	case network.Learns():
		return nil, errors.New("a network that learns has no fabric: its target is the core")
	case t.ShapesCore():
		return nil, errors.New("a fabric has no capacities to set: those are a core's")
	}
	return compile(network, t.Level, passes)
}

// Recompile returns a design as it is, unless the target names other hardware or has a say in a core's shape.
// The seed stays.
func (t Target) Recompile(c *Compiled) (*Compiled, error) {
	if !t.ShapesCore() && (t.Hardware == Suitable || t.Hardware == c.Hardware()) {
		return c, nil
	}
	other, err := t.Compile(c.Network)
	if err == nil {
		other.SetSeed(c.Seed())
	}
	return other, err
}

func (t Target) image(network *model.Flat) (*core.Image, error) {
	shape, err := t.shape(network)
	if err != nil {
		return nil, err
	}
	if kind := kindFor(network); shape.Kind != kind {
		return nil, fmt.Errorf("%w: it needs one for %v, and that is for %v", ErrUnfit, kind, shape.Kind)
	}
	image, err := coreKinds[shape.Kind].fit(network, shape)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	return image, nil
}

func (t Target) shape(network *model.Flat) (core.Shape, error) {
	if t.Existing != nil {
		if t.Headroom != 0 || len(t.Parameters) > 0 {
			return core.Shape{}, errors.New("an existing core cannot be sized")
		}
		return *t.Existing, checkShape(*t.Existing)
	}
	if t.Headroom < 0 || math.IsNaN(t.Headroom) || math.IsInf(t.Headroom, 0) {
		return core.Shape{}, fmt.Errorf("a core cannot have a headroom of %v", t.Headroom)
	}
	shape, err := coreKinds[kindFor(network)].size(network, t.Headroom)
	if err != nil {
		return shape, err
	}
	names := parameterNames(shape)
	for _, p := range t.Parameters {
		i := slices.Index(names, p.Name)
		if i < 0 {
			return shape, fmt.Errorf("the core has no parameter %q: %s", p.Name,
				diag.Suggest(p.Name, slices.Values(names), "it has "+strings.Join(names, ", ")))
		}
		shape.Parameters[i] = p
	}
	return shape, checkShape(shape)
}

// Hardware returns what the design is for.
func (c *Compiled) Hardware() Hardware {
	if c.Image != nil {
		return Core
	}
	return Fabric
}

// Seed returns that of the noise, unless a run is given another.
func (c *Compiled) Seed() uint64 {
	if c.Image != nil {
		return c.Image.Seed
	}
	return c.Design.Seed
}

// SetSeed changes it.
func (c *Compiled) SetSeed(seed uint64) {
	if c.Image == nil {
		c.Design.Seed = seed
		return
	}
	c.Image = c.Image.WithNoise(noise.Seed(seed))
	c.Image.Seed = seed
}
