package place

import (
	"github.com/dendra-hw/dendra/compiler/internal/whole"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// inert is a soma that nothing drives, or else that passes every spike on.
var inert = neuron.Node{Threshold: 1}

// places numbers the neurons with the outputs first, so that the core need not look up which are.
func places(network *model.Flat) []int32 {
	places, shown, hidden := make([]int32, len(network.Neurons)), 0, int32(len(network.Outputs))
	for i := range places {
		if shown < len(network.Outputs) && int(network.Outputs[shown]) == i {
			places[i], shown = int32(shown), shown+1
		} else {
			places[i], hidden = hidden, hidden+1
		}
	}
	return places
}

// seats numbers the nodes so that the members of each arbiter lie side by side, whatever branches they have.
func seats(network *model.Flat) []int32 {
	seats, next := make([]int32, len(network.Nodes)), int32(0)
	for _, sampling := range []bool{false, true} {
		for i, n := range network.Nodes {
			if n.Kind == model.SamplingSoma == sampling {
				seats[i], next = next, next+1
			}
		}
	}
	return seats
}

func (p *plan) planNodes() {
	network, places := p.network, places(p.network)
	p.seats, p.nodes, p.units = seats(network), make([]neuron.Node, len(network.Nodes)), make([]int32, len(network.Nodes))
	children := make([]int32, len(network.Nodes))
	for i, n := range network.Nodes {
		index, node := int32(i), &p.nodes[p.seats[i]]
		*node = neuron.Node{Link: places[n.Neuron], Need: n.Need, Rest: n.Length - 1}
		if kinds[n.Kind].planNode(p, index, node); n.Parent != model.NoParent {
			children[n.Parent]++
		}
		raise(&p.need.ThresholdBits, signedBits(node.Threshold))
		raise(&p.need.LengthBits, core.IndexBits(node.Rest+1))
		raise(&p.need.ChildBits, core.IndexBits(max(children[i], n.Need)+1))
		raise(&p.need.Segments, core.Bit(node.Kind == neuron.Segment))
		raise(&p.need.Spread, core.Bit(node.Spreads))
	}
}

// commonFactor returns the largest number that divides all of a node's weights.
func (p *plan) commonFactor(node int32) int32 {
	if p.network.RuleOf(node) != nil {
		return 1
	}
	var factor int64
	for _, s := range p.network.SynapsesOf(node) {
		factor = whole.GCD(factor, int64(s.Weight))
	}
	return int32(max(factor, 1))
}

// count sets the unit in which a node counts its drive, and returns the range of that.
func (p *plan) count(node, unit int32) (lowest, highest int64) {
	for _, s := range p.network.StrongestSynapsesOf(node) {
		weight := int64(s.Weight / unit)
		lowest, highest = lowest+min(weight, 0), highest+max(weight, 0)
		raise(&p.need.WeightBits, signedBits(weight))
	}
	p.units[p.seats[node]] = unit
	raise(&p.need.DriveBits, signedBits(lowest, highest))
	return lowest, highest
}

func (p *plan) writeNodes(w writer) {
	depths := make([]int64, len(p.nodes))
	for i := len(p.nodes) - 1; i >= 0; i-- {
		if n := &p.nodes[i]; n.Kind == neuron.Segment {
			depths[i] = depths[n.Link] + 1
		}
	}
	for i := range neuron.Words(int32(len(p.nodes))) * neuron.Word {
		node := inert
		if int(i) < len(p.nodes) {
			node = p.nodes[i]
		}
		w.add(neuron.NodeTable, &node)
		w.WorstClocks += neuron.NodeClocks
		if node.Kind == neuron.Segment {
			w.Plateaus.Indices = append(w.Plateaus.Indices, i)
			w.WorstClocks += neuron.ParentClocks + (depths[i]+1)*neuron.AncestorClocks*int64(core.Bit(node.Spreads))
		} else if int(i) < len(p.nodes) && node.Kind != neuron.Sampling {
			w.WorstClocks += neuron.SpikeClocks
		}
	}
}
