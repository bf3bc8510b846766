// Package rtl writes a design as synthesisable Verilog-2005: a top module, a module for each shape of neuron,
// and the cells of the library in cells/ that they use. The same design always gives the same bytes.
package rtl

import (
	"cmp"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/hw/core"
)

// DefaultTop is the name of the top module unless Options give one.
const DefaultTop = "dendra_fabric"

// Options choose among equivalent forms of a design's Verilog.
type Options struct {
	Top      string  // the top module, and the prefix of every other module and file
	Seed     *uint64 // the default of the parameter SEED; nil for the design's own
	SeedPort bool    // take the seed from a port, seed_i, instead
	NoState  bool    // leave out the ports that show state: plateau_o, potential_o and saturated_o
	// Simulation writes the form that simulators run fastest, and not the smallest. Its ports behave alike.
	Simulation bool
}

// A File is a file's name and contents.
type File struct {
	Name string
	Text []byte
}

// Ports describes the top module to programs that drive it. It is the contents of ports.json.
type Ports struct {
	Top        string   `json:"top"`
	Latency    int      `json:"latency"`
	Inputs     []string `json:"inputs"`               // spike_i, bit 0 first
	Outputs    []string `json:"outputs"`              // spike_o
	Plateaus   []string `json:"plateaus,omitempty"`   // plateau_o
	Potentials []string `json:"potentials,omitempty"` // the words of potential_o and the bits of saturated_o
	SeedPort   bool     `json:"seed_port,omitempty"`
	NoState    bool     `json:"no_state,omitempty"`
	Simulation bool     `json:"simulation,omitempty"`
	Interface  string   `json:"interface,omitempty"` // the module that wraps the top, if any
	Core       *Core    `json:"core,omitempty"`      // if that holds a programmable core in place of a fabric
	Generator  string   `json:"generator,omitempty"`
}

// Core is what a host must know of a programmable core and its shell.
type Core struct {
	core.Shape
	ClockHz int64  `json:"clock_hz"`
	Depth   int    `json:"fifo"`
	Timed   bool   `json:"divider,omitempty"`
	Sensor  uint32 `json:"sensor,omitempty"` // a digest of the map behind the sensor port
	Flash   bool   `json:"flash,omitempty"`
	Seal    uint32 `json:"seal"` // from which the checksum of an image in flash starts
}

// Empty returns a design without modules, to which another package adds its own.
func Empty(top string) (Verilog, error) {
	return Verilog{Ports: Ports{Top: top, Inputs: []string{}, Outputs: []string{}, NoState: true, Generator: generatorName}}, checkTop(top)
}

// Verilog is a generated design.
type Verilog struct {
	Ports   Ports
	Modules []File // the top module last
	Cells   []Cell // the library cells that it uses, once for each set of parameters
	Extras  []File // what else its folder is to hold
	// Instances says, in the user's names, what the instances in the top module are.
	Instances map[string]string
}

// Generate returns the Verilog of a design that passes its Check. It fails only on a bad name for the top.
func Generate(d *hw.Design, options Options) (*Verilog, error) {
	options.Top = cmp.Or(options.Top, DefaultTop)
	if err := checkTop(options.Top); err != nil {
		return nil, err
	}
	g := generator{design: d, Options: options, used: map[string]Cell{}, instances: map[string]string{}}
	if g.Simulation {
		plain := *d
		plain.Lean, plain.Latency = false, 0
		g.design, g.outputLag = &plain, d.Latency
	}
	top := g.top()
	cells, cellFiles := g.cells()
	modules := slices.Concat(cellFiles, g.shapeFiles, []File{top})
	return &Verilog{Ports: g.ports(), Cells: cells, Modules: modules, Instances: g.instances}, nil
}

type generator struct {
	Options
	design     *hw.Design
	outputLag  int32 // latency that a delay at the outputs makes, in place of a pipeline
	instances  map[string]string
	used       map[string]Cell
	shapeFiles []File
}

func (g *generator) ports() Ports {
	d := g.design
	p := Ports{
		Top: g.Top, Latency: int(d.Latency + g.outputLag), Inputs: append([]string{}, d.Inputs...), Outputs: []string{}, SeedPort: g.SeedPort,
		NoState: g.NoState, Simulation: g.Simulation, Generator: generatorName,
	}
	for _, neuron := range d.Outputs {
		p.Outputs = append(p.Outputs, d.Neurons[neuron].Name)
	}
	for id, n := range d.Nodes {
		if n.Kind == hw.Segment && !g.NoState {
			p.Plateaus = append(p.Plateaus, d.NodeName(hw.NodeID(id)))
		} else if n.Kind.ShowsState() && !g.NoState {
			p.Potentials = append(p.Potentials, d.NodeName(hw.NodeID(id)))
		}
	}
	return p
}
