// Package neuron describes the core for plateau, LIF and sampling neurons: its parameters, the records of its
// tables, and its timing. docs/core.md explains them.
package neuron

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/dendra-hw/dendra/hw/core"
)

// Word is how many sources or nodes a core looks over in one clock to find those that are awake.
const Word = 16

// LongestDelay is the most that Shape.Delay can be.
const LongestDelay = 64

// A Shape is the parameters of a neuron core. A core runs a network if none is below what that needs. A part whose
// parameter is 0 is left out.
type Shape struct {
	Sources, Nodes, Entries              int32
	WeightBits, DriveBits, ThresholdBits int32
	Delay, PulseBits, LengthBits         int32
	ChildBits, Segments, Shunts, Spread  int32
	Chances                              int32

	PotentialBits, InputBits, DecayBits, Currents, ShiftBits int32 // of LIF somas
	Arbiters, PeriodBits, StageBits                          int32 // of sampling somas

	Plastic, Learners, Rules          int32 // Plastic counts from FirstPlastic
	PlasticBits, StepBits, WindowBits int32
}

// A growth says how headroom raises a parameter.
type growth uint8

const (
	fixed    growth = iota
	linear          // it counts things
	doubling        // it is the width of something that counts
)

type parameter struct {
	name        string
	value       *int32
	least, most int32
	growth      growth
	resource    string
}

func (s *Shape) parameters() []parameter {
	const mostSources = core.MaxDepth / 2 / Word * Word
	return []parameter{
		{"SOURCES", &s.Sources, 2 * Word, mostSources, linear, "inputs and neurons"},
		{"NODES", &s.Nodes, 2 * Word, mostSources, linear, "somas and segments"},
		{"ENTRIES", &s.Entries, 2 * Word, core.MaxDepth, linear, "synapses"},
		{"WEIGHT_BITS", &s.WeightBits, 2, 32, fixed, "bits of weight"},
		{"DRIVE_BITS", &s.DriveBits, 2, 60, doubling, "bits of drive"},
		{"THRESHOLD_BITS", &s.ThresholdBits, 2, 60, doubling, "bits of threshold"},
		{"DELAY", &s.Delay, 1, LongestDelay, linear, "ticks of delay"},
		{"PULSE_BITS", &s.PulseBits, 0, 28, doubling, "bits of pulse length"},
		{"LENGTH_BITS", &s.LengthBits, 1, 28, doubling, "bits of plateau and refractory period"},
		{"CHILD_BITS", &s.ChildBits, 1, 24, doubling, "bits to count children"},
		{"SEGMENTS", &s.Segments, 0, 1, fixed, "segments"},
		{"SHUNTS", &s.Shunts, 0, 1, fixed, "shunts"},
		{"SPREAD", &s.Spread, 0, 1, fixed, "spreading plateaus"},
		{"CHANCES", &s.Chances, 0, 1 << 16, linear, "different probabilities"},
		{"POTENTIAL_BITS", &s.PotentialBits, 0, 30, fixed, "bits of LIF potential"},
		{"INPUT_BITS", &s.InputBits, 0, 31, doubling, "bits of LIF input"},
		{"DECAY_BITS", &s.DecayBits, 0, 30, fixed, "bits of decay"},
		{"CURRENTS", &s.Currents, 0, 1, fixed, "synaptic currents"},
		{"SHIFT_BITS", &s.ShiftBits, 0, 5, fixed, "bits to scale LIF weights"},
		{"ARBITERS", &s.Arbiters, 0, mostSources, linear, "sampling neurons or groups"},
		{"PERIOD_BITS", &s.PeriodBits, 0, 28, doubling, "bits of sampling period"},
		{"STAGE_BITS", &s.StageBits, 0, 28, doubling, "bits of time at each temperature"},
		{"PLASTIC", &s.Plastic, 0, core.MaxDepth, linear, "places for synapses that learn"},
		{"LEARNERS", &s.Learners, 0, mostSources, linear, "somas that learn"},
		{"RULES", &s.Rules, 0, 255, linear, "different learning rules"},
		{"PLASTIC_BITS", &s.PlasticBits, 0, 30, fixed, "bits of learned weight"},
		{"STEP_BITS", &s.StepBits, 0, 30, fixed, "bits of learning step"},
		{"WINDOW_BITS", &s.WindowBits, 0, 16, doubling, "bits of learning window"},
	}
}

// ShapeOf is the inverse of Named. It checks that the core can be built.
func ShapeOf(named core.Shape) (s Shape, _ error) {
	parameters, values := s.parameters(), named.Parameters
	if len(values) != len(parameters) {
		return s, fmt.Errorf("a neuron core has %d parameters, not %d", len(parameters), len(values))
	}
	for i, p := range parameters {
		if *p.value = values[i].Value; *p.value < p.least || *p.value > p.most {
			return s, fmt.Errorf("%s is %d, but must be from %d to %d", p.name, *p.value, p.least, p.most)
		}
	}
	buildable := s.Buildable()
	for i, p := range buildable.parameters() {
		if *p.value != values[i].Value {
			return s, fmt.Errorf("%s is %d, but must be %d to go with the other parameters", p.name, values[i].Value, *p.value)
		}
	}
	return s, nil
}

// Named returns the shape as every kind of core gives it.
func (s Shape) Named() core.Shape {
	named := core.Shape{Kind: core.Neurons}
	for _, p := range s.parameters() {
		named.Parameters = append(named.Parameters, core.Parameter{Name: p.name, Value: *p.value})
	}
	return named
}

// Buildable raises the parameters that are too low for the hardware, or for each other.
func (s Shape) Buildable() Shape {
	for _, p := range s.parameters() {
		*p.value = max(*p.value, p.least)
	}
	s.fitPlasticity()
	s.Sources, s.Nodes = Words(s.Sources)*Word, Words(s.Nodes)*Word
	s.DriveBits = max(s.DriveBits, s.WeightBits, s.ThresholdBits)
	s.Segments = max(s.Segments, s.Shunts, s.Spread)
	if s.PotentialBits+s.InputBits+s.DecayBits+s.Currents+s.ShiftBits > 0 {
		s.PotentialBits = max(s.PotentialBits, 3)
		s.InputBits = max(s.InputBits, s.PotentialBits)
	} else {
		s.PulseBits = max(s.PulseBits, 1)
	}
	if s.Arbiters+s.PeriodBits+s.StageBits > 0 {
		s.Arbiters, s.PeriodBits = max(s.Arbiters, 2), max(s.PeriodBits, 1)
	}
	return s
}

// Words returns how many words hold so many sources or nodes.
func Words(members int32) int32 { return (members + Word - 1) / Word }

// Grown returns a shape for networks that are so many times larger and slower, of the same kinds and precision.
func (s Shape) Grown(factor float64) Shape {
	for _, p := range s.parameters() {
		grown := float64(*p.value)
		if p.growth == linear {
			grown *= factor
		} else if p.growth == doubling && grown > 0 {
			grown += math.Log2(factor)
		}
		*p.value = int32(min(math.Ceil(grown), float64(p.most)))
	}
	return s.Buildable()
}

// Largest returns the shape that runs every network that any does.
func Largest() (s Shape) {
	for _, p := range s.parameters() {
		*p.value = p.most
	}
	return s
}

// Holds returns an error that names each resource of which the core has less than a network needs.
func (s Shape) Holds(need Shape) error {
	var lacks []string
	has := s.parameters()
	for i, p := range need.parameters() {
		switch have := *has[i].value; {
		case have >= *p.value:
		case p.most == 1:
			lacks = append(lacks, fmt.Sprintf("it has %s, which the core leaves out (%s)", p.resource, p.name))
		default:
			lacks = append(lacks, fmt.Sprintf("it needs %d %s, and the core has %d (%s)", *p.value, p.resource, have, p.name))
		}
	}
	if len(lacks) > 0 {
		return errors.New(strings.Join(lacks, "; "))
	}
	return nil
}

// NodeBits returns the width of a node's number.
func (s *Shape) NodeBits() int32 { return core.IndexBits(s.Nodes) }

// indexBits returns the width of an index into the deepest table.
func (s *Shape) indexBits() int32 { return core.IndexBits(max(s.Sources, s.Nodes, s.Entries)) }

// Planes returns for how many ticks, this one included, the core keeps a set of the sources that are awake.
func (s *Shape) Planes() int32 { return 1 << min(max(s.PulseBits, 1), 3) }
