// Package dendra is the short way to describe, compile and step a network of neurons.
//
// The packages below it hold the rest: model and its reference, the compiler, the emulator emu, the Verilog
// generator rtl, and sim, which runs and compares them all.
package dendra

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/infile"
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
	// Sampling makes a neuron's soma fire at random.
	Sampling = model.Sampling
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

// A Target says whether to compile for a fabric or a programmable core, and for which.
type Target = compiler.Target

// A Design is a compiled network.
type Design struct {
	*compiler.Compiled
	Warnings model.Problems // likely mistakes in the network

	firstInputs map[string]int // by the name of an input or group; made when it is first needed
	numbering   sync.Once
}

// Compile checks and compiles a network. Its mistakes come all at once, as model.Problems.
// It gets an optimised fabric, or if it learns a core of its size.
func Compile(n *Network) (*Design, error) { return CompileFor(n, Target{Level: compiler.Optimised}) }

// CompileFor is Compile for any target.
func CompileFor(n *Network, target Target) (*Design, error) {
	flat, warnings, err := n.Elaborate()
	if err != nil {
		return nil, err
	}
	return compile(flat, warnings, target)
}

// Load compiles a network file, or opens a design file.
func Load(path string) (*Design, error) {
	data, err := infile.Text.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(data, path, compiler.Optimised)
}

// Read is Load for the contents of a file, which messages call name. A design file keeps its own level.
func Read(data []byte, name string, level compiler.Level) (*Design, error) {
	return ReadFor(data, name, Target{Level: level})
}

// ReadFor is Read for any target. A design file stays as it is, unless the target asks for other hardware.
func ReadFor(data []byte, name string, target Target) (*Design, error) {
	if container.Holds(data) {
		compiled, err := compiler.Decode(data)
		if err == nil {
			compiled, err = target.Recompile(compiled)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return &Design{Compiled: compiled}, nil
	}
	flat, warnings, err := model.Load(data, name)
	if err != nil {
		return nil, err
	}
	return compile(flat, warnings, target)
}

func compile(flat *model.Flat, warnings model.Problems, target Target) (*Design, error) {
	compiled, err := target.Compile(flat)
	if err != nil {
		return nil, err
	}
	return &Design{Compiled: compiled, Warnings: warnings}, nil
}

// For returns the design as compiled for another target.
func (d *Design) For(target Target) (*Design, error) {
	compiled, err := target.Recompile(d.Compiled)
	if err != nil {
		return nil, err
	}
	return &Design{Compiled: compiled, Warnings: d.Warnings}, nil
}

// NewMachine returns an emulator of the design's fabric, just after a reset. A design for a core has none, and
// gives nil: see NewCore.
func (d *Design) NewMachine() *emu.Machine {
	if d.Design == nil {
		return nil
	}
	return emu.New(d.Design, emu.Config{})
}

// Inputs returns the numbers by which a machine knows inputs with the given names, such as "a.3".
func (d *Design) Inputs(names ...string) ([]int, error) {
	numbers := make([]int, len(names))
	for i, name := range names {
		var known bool
		if numbers[i], known = d.input(name); !known {
			return nil, fmt.Errorf("there is no input %q: %s", name,
				diag.Suggest(name, slices.Values(d.Network.Inputs), "name a single input, or one member of a group"))
		}
	}
	return numbers, nil
}

// input counts from the first member of a group, since they lie in a row.
func (d *Design) input(name string) (number int, known bool) {
	inputs := d.Network.Inputs
	d.numbering.Do(func() {
		d.firstInputs = map[string]int{}
		for number, name := range inputs {
			if group, member, _ := strings.Cut(name, "."); member == "" || member == "0" {
				d.firstInputs[group] = number
			}
		}
	})
	group, member, _ := strings.Cut(name, ".")
	offset, _ := strconv.ParseUint(cmp.Or(member, "0"), 10, 24)
	number = d.firstInputs[group] + int(offset)
	return number, number < len(inputs) && inputs[number] == name
}

// OutputName returns the name of the neuron that a machine reports by a number.
func (d *Design) OutputName(output int) string {
	return d.Network.Neurons[d.Network.Outputs[output]].Name
}
