// Package dendra is the short way to describe, compile and step a network of neurons.
//
// The packages below it hold the rest: model and its reference, the compiler, the emulator emu, the Verilog
// generator rtl, and sim, which runs and compares them all.
package dendra

import (
	"fmt"
	"os"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/model"
)

type (
	// Network describes neurons and their inputs, as a network file does.
	Network = model.Network
	// Defaults replace the built-in defaults throughout a network.
	Defaults = model.Defaults
	// Input is an input line, or a group of them.
	Input = model.Input
	// Neuron is a soma with its tree, or an ensemble of them.
	Neuron = model.Neuron
	// LIF makes a neuron's soma leaky integrate-and-fire.
	LIF = model.LIF
	// STDP makes the synapses of a LIF soma learn.
	STDP = model.STDP
	// HTM makes a neuron a whole sequence memory.
	HTM = model.HTM
	// Segment is a node of a dendritic tree.
	Segment = model.Segment
	// Synapse describes one synapse from each of its sources.
	Synapse = model.Synapse
	// Sources names inputs or neurons.
	Sources = model.Sources
)

// A Design is a compiled network.
type Design struct {
	*compiler.Compiled
	Warnings model.Problems // likely mistakes in the network
}

// Compile checks and compiles a network. Its mistakes come all at once, as model.Problems.
func Compile(n *Network) (*Design, error) {
	flat, warnings, err := n.Elaborate()
	if err != nil {
		return nil, err
	}
	return compile(flat, warnings, compiler.Optimised)
}

// Load compiles a network file, or opens a design file.
func Load(path string) (*Design, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(data, path, compiler.Optimised)
}

// Read is Load for the contents of a file, which messages call name. A design file keeps its own level.
func Read(data []byte, name string, level compiler.Level) (*Design, error) {
	if container.Holds(data) {
		compiled, err := compiler.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return &Design{Compiled: compiled}, nil
	}
	flat, warnings, err := model.Load(data, name)
	if err != nil {
		return nil, err
	}
	return compile(flat, warnings, level)
}

func compile(flat *model.Flat, warnings model.Problems, level compiler.Level) (*Design, error) {
	compiled, err := compiler.Compile(flat, level)
	if err != nil {
		return nil, err
	}
	return &Design{compiled, warnings}, nil
}

// NewMachine returns an emulator of the design, just after a reset.
func (d *Design) NewMachine() *emu.Machine { return emu.New(d.Design, emu.Config{}) }

// Inputs returns the numbers by which a machine knows inputs with the given names, such as "a.3".
func (d *Design) Inputs(names ...string) ([]int, error) {
	numbers := make([]int, len(names))
	for i, name := range names {
		if numbers[i] = slices.Index(d.Network.Inputs, name); numbers[i] < 0 {
			return nil, fmt.Errorf("there is no input %q: %s", name,
				diag.Suggest(name, slices.Values(d.Network.Inputs), "name a single input, or one member of a group"))
		}
	}
	return numbers, nil
}

// OutputName returns the name of the neuron that a machine reports by a number.
func (d *Design) OutputName(output int) string {
	return d.Network.Neurons[d.Network.Outputs[output]].Name
}
