package rtl

import (
	"github.com/dendra-hw/dendra/hw"
)

// A kind writes one kind of node, and estimates its size.
type kind interface {
	// write adds a node to its neuron's module, after its children.
	write(s *shape, id hw.NodeID)
	// bindings returns what the top module gives the ports that write declared.
	bindings(f *fabric, s *shape, id hw.NodeID) []Binding
	// cells returns the logic cells of a node.
	cells(e *estimator, id hw.NodeID) float64

	topPart
}

// A topPart is what a kind has in the top module. It is asked even if the design has no such node.
type topPart interface {
	// needsModule is false for a neuron that lies wholly in the top module.
	needsModule(d *hw.Design, neuron int32) bool
	beforeNeurons(f *fabric)
	afterNeurons(f *fabric)
	// showState drives the ports that show the kind's state, and returns their declarations.
	showState(f *fabric) []Port
	// chargeShared charges the cells that no single node has.
	chargeShared(e *estimator)
}

var kinds = [...]kind{
	hw.Segment:      segment{},
	hw.Soma:         plateauSoma{},
	hw.LeakySoma:    leakySoma{},
	hw.SamplingSoma: samplingSoma{},
}

var _ = kinds[hw.KindCount-1] // a new kind does not compile without its entry

// noTopPart stands in for the methods of a topPart that a kind has no use for.
type noTopPart struct{}

func (noTopPart) needsModule(*hw.Design, int32) bool { return true }
func (noTopPart) beforeNeurons(*fabric)              {}
func (noTopPart) afterNeurons(*fabric)               {}
func (noTopPart) showState(*fabric) []Port           { return nil }
func (noTopPart) chargeShared(*estimator)            {}
