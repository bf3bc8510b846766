package compiler

import (
	"hash/maphash"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// mergeNodes lets one subtree stand in for all that have the same cells on the same pulses.
func mergeNodes(d *hw.Design) {
	size := make([]hw.NodeID, len(d.Nodes)) // of each subtree, which ends at its root
	hashes := make([]uint64, len(d.Nodes))
	first, seed := make(map[uint64]hw.NodeID, len(d.Nodes)), maphash.MakeSeed()
	for id := range hw.NodeID(len(d.Nodes)) {
		n := &d.Nodes[id]
		hash := maphash.Comparable(seed, [2]uint64{hashes[id], maphash.Comparable(seed, ruleOf(d, id))})
		for _, t := range d.TermsOf(id) {
			hash += maphash.Comparable(seed, keyOf(t))
		}
		if size[id]++; n.Parent != hw.None {
			size[n.Parent] += size[id]
			hashes[n.Parent] = maphash.Comparable(seed, [2]uint64{hashes[n.Parent], hash})
		}
		if n.Kind.Sums() || ruleOf(d, id).spreads && d.Nodes[n.Parent].Kind == hw.Segment {
			continue // its state depends on cells of its kind, or on its ancestors, too
		}
		if other, seen := first[hash]; !seen {
			first[hash] = id
		} else if size[other] == size[id] && sameSubtree(d, id, other, size[id]) {
			for back := range size[id] {
				d.Nodes[id-back].Twin = d.StandIn(other - back)
			}
		}
	}
}

// A rule is all that decides a node's state, besides its terms and its relatives.
type rule struct {
	kind               hw.Kind
	threshold          int64
	need, length       int32
	retrigger, spreads bool
}

func ruleOf(d *hw.Design, id hw.NodeID) rule {
	n := &d.Nodes[id]
	return rule{n.Kind, n.Counter.Threshold, n.Need, n.Length, n.Retrigger, d.Spreads(id)}
}

func sameSubtree(d *hw.Design, a, b, size hw.NodeID) bool {
	for back := range size {
		x, y := a-back, b-back
		if back > 0 && d.Nodes[x].Parent-x != d.Nodes[y].Parent-y {
			return false
		}
		if d.StandIn(x) != d.StandIn(y) && (ruleOf(d, x) != ruleOf(d, y) || !slices.Equal(d.TermsOf(x), d.TermsOf(y))) {
			return false
		}
	}
	return true
}
