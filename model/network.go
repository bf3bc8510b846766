// Package model describes networks of neurons as users write them, and elaborates a description to a
// flat integer network. Elaboration decides everything that affects behaviour. docs/model.md has the rules and
// docs/formats.md the keys.
package model

import (
	"strconv"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// A Problem is a mistake or likely mistake, with its place and the likely fix.
type Problem = diag.Problem

// Problems is the error that lists everything wrong with a network.
type Problems = diag.Problems

// A Duration is a whole number of ticks ("5") or a number with a unit ("2.5ms"). Empty means the default.
type Duration string

// Ticks returns the duration of n ticks.
func Ticks(n int) Duration { return Duration(strconv.Itoa(n)) }

// A Network describes neurons and their inputs. It mirrors the network file: a field that is nil or empty
// takes its default.
type Network struct {
	Schema     string     `yaml:"$schema,omitempty"` // for editors only
	Tick       Duration   `yaml:"tick,omitempty"`
	Seed       *uint64    `yaml:"seed,omitempty"`
	WiringSeed *uint64    `yaml:"wiring_seed,omitempty"`
	Defaults   Defaults   `yaml:"defaults,omitempty,flow"`
	Schedule   *Timetable `yaml:"schedule,omitempty"`
	Inputs     []Input    `yaml:"inputs,omitempty"`
	Neurons    []Neuron   `yaml:"neurons"`
	Outputs    Sources    `yaml:"outputs,omitempty,flow"` // nil means all neurons

	Sensor   *Sensor   `yaml:"sensor,omitempty"`
	Encoding *Encoding `yaml:"encoding,omitempty"`

	at   origin
	file *yamlfile.File
}

// Defaults replace the built-in defaults throughout a network.
type Defaults struct {
	Delay      Duration `yaml:"delay,omitempty"`
	Pulse      Duration `yaml:"pulse,omitempty"`
	Plateau    Duration `yaml:"plateau,omitempty"`
	Refractory Duration `yaml:"refractory,omitempty"`
	Retrigger  *bool    `yaml:"retrigger,omitempty"`
	Spread     *bool    `yaml:"spread,omitempty"`

	at origin
}

// An Input is one input line or, with a size, a group of them.
type Input struct {
	Name string `yaml:"name"`
	Size *int   `yaml:"size,omitempty"`
	Rate string `yaml:"rate,omitempty"` // such as "20Hz": the chip makes its spikes at random, and it has no port

	at origin
}

// A Neuron is a soma with its tree of segments or, with a size, an ensemble of them.
type Neuron struct {
	Name       string    `yaml:"name"`
	Size       *int      `yaml:"size,omitempty"`
	Pattern    string    `yaml:"pattern,omitempty"`       // an expression that stands for the tree
	LIF        *LIF      `yaml:"lif,omitempty"`           // nil for a soma that counts pulses
	Sampling   *Sampling `yaml:"sampling,omitempty,flow"` // likewise
	STDP       *STDP     `yaml:"stdp,omitempty"`          // nil if its synapses are fixed
	HTM        *HTM      `yaml:"htm,omitempty"`           // makes it a whole sequence memory
	Threshold  *int      `yaml:"threshold,omitempty"`
	Need       *int      `yaml:"need,omitempty"`
	Refractory Duration  `yaml:"refractory,omitempty"`
	Spread     *bool     `yaml:"spread,omitempty"`
	Synapses   []Synapse `yaml:"synapses,omitempty"`
	Branches   []Segment `yaml:"branches,omitempty"`

	at      origin
	pattern string // that its tree was expanded from
}

// A Segment is a node of a dendritic tree.
type Segment struct {
	Name      string    `yaml:"name"`
	Threshold *int      `yaml:"threshold,omitempty"`
	Need      *int      `yaml:"need,omitempty"`
	Plateau   Duration  `yaml:"plateau,omitempty"`
	Retrigger *bool     `yaml:"retrigger,omitempty"`
	Synapses  []Synapse `yaml:"synapses,omitempty"`
	Branches  []Segment `yaml:"branches,omitempty"`

	at origin
}

// A Synapse describes one synapse from each of its sources or, with a way of wiring, from some of them.
type Synapse struct {
	From        Sources  `yaml:"from,flow"`
	Weight      *float64 `yaml:"weight,omitempty"` // whole, except on a LIF or sampling soma
	Delay       Duration `yaml:"delay,omitempty"`
	Pulse       Duration `yaml:"pulse,omitempty"`
	Probability *float64 `yaml:"probability,omitempty"`
	Shunt       *bool    `yaml:"shunt,omitempty"`
	Clamp       string   `yaml:"clamp,omitempty"` // ClampOn or ClampOff, in place of a weight on a sampling soma
	Plastic     *bool    `yaml:"plastic,omitempty"`

	Connect   string `yaml:"connect,omitempty"` // AllToAll or OneToOne
	Choose    *int   `yaml:"choose,omitempty"`  // each member takes so many of the sources at random
	Matrix    Matrix `yaml:"matrix,omitempty"`
	Weights   string `yaml:"weights,omitempty"`    // the path of a matrix, with a row for each member
	Delays    string `yaml:"delays,omitempty"`     // likewise
	Edges     string `yaml:"edges,omitempty"`      // the path of a table with a row for each synapse
	DelayUnit string `yaml:"delay_unit,omitempty"` // of the delays in tables; empty means ticks

	at origin
}

// Sources names inputs or neurons. Each entry is a whole group ("a"), a member ("a.3") or a range ("a.0-4").
type Sources []string

// IsZero keeps an empty list apart from an absent one in the network file.
func (s Sources) IsZero() bool { return s == nil }
