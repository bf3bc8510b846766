// Package compiler maps an elaborated network onto hardware cells. No pass changes behaviour.
package compiler

import (
	"fmt"
	"slices"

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
	{"merge-terms", Optimised, mergeTerms},
	{"order-pulses", Plain, orderPulses},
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

// A design of more synapses is checked only at the end, since the checks would take longer than most passes.
const mostCheckedSynapses = 1 << 16

func compile(network *model.Flat, level Level, passes []pass) (*Compiled, error) {
	passes = slices.Concat([]pass{{"lower", Plain, func(d *hw.Design) { lower(network, d) }}}, passes)
	passes = slices.DeleteFunc(passes, func(p pass) bool { return level < p.from })
	compiled := &Compiled{Network: network, Design: new(hw.Design), Level: level}
	if len(network.Synapses) > mostCheckedSynapses {
		for _, p := range passes {
			p.run(compiled.Design)
		}
		if compiled.Design.Check() == nil {
			return compiled, nil
		} // else start again, to find the pass
	}
	for _, p := range passes {
		p.run(compiled.Design)
		if err := compiled.Design.Check(); err != nil {
			return nil, fmt.Errorf("the compiler pass %s broke the design: %w", p.name, err)
		}
	}
	return compiled, nil
}
