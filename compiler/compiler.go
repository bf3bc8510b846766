// Package compiler maps an elaborated network onto hardware cells. No pass changes behaviour.
package compiler

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
)

// A Level says how hard the compiler optimises.
type Level uint8

// The levels, as the --opt flag numbers them.
const (
	Plain     Level = 0 // every synapse has a delay line and a monoflop of its own
	Optimised Level = 1
)

// A pass rewrites a valid design into a valid design.
type pass struct {
	name string
	from Level
	run  func(*hw.Design)
}

var passes = []pass{
	{"drop-dead-terms", Optimised, dropDeadTerms},
	{"sweep", Optimised, sweep},
	{"share-delays", Optimised, shareDelays},
	{"tap-delays", Optimised, tapDelays},
	{"order-delays", Plain, orderDelays},
	{"share-pulses", Optimised, sharePulses},
	{"order-pulses", Plain, orderPulses},
	{"merge-terms", Optimised, mergeTerms},
	{"shrink-weights", Optimised, shrinkWeights},
	{"narrow-integrators", Optimised, narrowIntegrators},
	{"order-terms", Plain, orderTerms},
	{"merge-nodes", Optimised, mergeNodes},
	{"lean-cells", Optimised, func(d *hw.Design) { d.Lean = true }},
	{"pipeline", Optimised, pipeline},
}

// Compile maps a network onto the cells of a fabric, or if it learns onto a core of its size.
func Compile(network *model.Flat, level Level) (*Compiled, error) {
	return Target{Level: level}.Compile(network)
}

func compile(network *model.Flat, level Level, passes []pass) (*Compiled, error) {
	design := new(hw.Design)
	first := pass{"lower", Plain, func(d *hw.Design) { lower(network, d) }}
	for _, p := range append([]pass{first}, passes...) {
		if level < p.from {
			continue
		}
		p.run(design)
		if err := design.Check(); err != nil {
			return nil, fmt.Errorf("the compiler pass %s broke the design: %w", p.name, err)
		}
	}
	return &Compiled{Network: network, Design: design, Level: level}, nil
}
