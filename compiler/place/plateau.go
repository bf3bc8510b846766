package place

import (
	"github.com/dendra-hw/dendra/compiler/internal/whole"
	"github.com/dendra-hw/dendra/hw/core/neuron"
)

type segment struct{ noTables }

func (segment) planNode(p *plan, index int32, node *neuron.Node) {
	n := &p.network.Nodes[index]
	hasChildren := index > 0 && p.network.Nodes[index-1].Parent == index
	node.Kind, node.Link, node.Retrigger = neuron.Segment, p.seats[n.Parent], n.Retrigger
	node.Spreads, node.Threshold = hasChildren && p.network.Neurons[n.Neuron].Spread, p.planCounter(index)
}

type plateauSoma struct{ noTables }

func (plateauSoma) planNode(p *plan, index int32, node *neuron.Node) {
	node.Kind, node.Threshold = neuron.Soma, p.planCounter(index)
}

// planCounter returns a node's threshold. One outside the drive's range moves to its edge, where it is as surely met or missed.
func (p *plan) planCounter(node int32) int64 {
	unit := p.commonFactor(node)
	lowest, highest := p.count(node, unit)
	return min(max(whole.DivideUp(p.network.Nodes[node].Threshold, int64(unit)), lowest), highest+1)
}
