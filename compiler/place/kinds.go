package place

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A kind lays out one kind of node.
type kind interface {
	// planNode completes a node's record, which has what all kinds share.
	planNode(p *plan, index int32, node *neuron.Node)

	ownTables
}

// ownTables looks after the tables that a kind has besides those of the nodes and the synapses.
type ownTables interface {
	plan(p *plan)
	write(p *plan, w writer)
	save(r *reader)
	resume(p *plan, w writer, state *model.State)
}

var kinds = [...]kind{
	model.PlateauSegment: segment{},
	model.PlateauSoma:    plateauSoma{},
	model.LIFSoma:        leakySoma{},
	model.SamplingSoma:   samplingSoma{},
	model.MemoryCell:     notInCore{},
}

var _ = kinds[model.KindCount-1] // a new kind does not compile without its entry

type noTables struct{}

func (noTables) plan(*plan)                         {}
func (noTables) write(*plan, writer)                {}
func (noTables) save(*reader)                       {}
func (noTables) resume(*plan, writer, *model.State) {}

// notInCore is a kind that no neuron core runs. A network that has one is refused.
type notInCore struct{ noTables }

func (notInCore) planNode(*plan, int32, *neuron.Node) {}

func checkKinds(network *model.Flat) error {
	for _, n := range network.Neurons {
		if kinds[network.Nodes[n.Soma].Kind] == (notInCore{}) {
			return fmt.Errorf("no neuron core runs the kind of soma that %s has", n.Name)
		}
	}
	return nil
}
