package compiler

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/compiler/internal/whole"
	"github.com/dendra-hw/dendra/hw"
)

// mergeTerms adds up the weights with which one counter reads one pulse. Weights of opposite sign stay apart,
// since they stir the node at different ticks.
func mergeTerms(d *hw.Design) {
	merged := d.Terms[:0]
	var first int32
	for i := range d.Nodes {
		counter := &d.Nodes[i].Counter
		terms := d.Terms[first:counter.TermEnd]
		slices.SortFunc(terms, func(a, b hw.Term) int {
			if a.Pulse != b.Pulse {
				return int(a.Pulse - b.Pulse)
			}
			return cmp.Compare(a.Weight, b.Weight)
		})
		for j, t := range terms {
			if j == 0 || !absorb(&merged[len(merged)-1], t) {
				merged = append(merged, t)
			}
		}
		first, counter.TermEnd = counter.TermEnd, int32(len(merged))
	}
	d.Terms = merged
}

func absorb(into *hw.Term, t hw.Term) bool {
	sum := int64(into.Weight) + int64(t.Weight)
	if into.Pulse != t.Pulse || (into.Weight < 0) != (t.Weight < 0) || max(sum, -sum) > math.MaxInt32 {
		return false
	}
	into.Weight, into.Shunt = int32(sum), into.Shunt || t.Shunt
	return true
}

// shrinkWeights makes each counter count only as far as its threshold needs. A weight that decides on its own is
// cut to the least that does so, and a common factor is divided out.
func shrinkWeights(d *hw.Design) {
	for node := range hw.NodeID(len(d.Nodes)) {
		if d.Nodes[node].Kind.Sums() {
			continue // it needs the whole sum
		}
		counter, terms := &d.Nodes[node].Counter, d.TermsOf(node)
		lowest, _ := hw.DriveRange(terms)
		for i, t := range terms {
			terms[i].Weight = int32(min(int64(t.Weight), max(1, counter.Threshold-lowest)))
		}
		_, highest := hw.DriveRange(terms)
		var factor int64
		for i, t := range terms {
			terms[i].Weight = int32(max(int64(t.Weight), min(-1, counter.Threshold-highest-1)))
			factor = whole.GCD(factor, int64(terms[i].Weight))
		}
		threshold := counter.Threshold
		if factor > 1 {
			for i := range terms {
				terms[i].Weight /= int32(factor)
			}
			threshold = whole.DivideUp(threshold, factor)
		}
		*counter = sizeCounter(terms, threshold, counter.TermEnd)
	}
}

// orderTerms sorts each counter's terms by what they do, so that neurons that differ only in their wiring have
// the same shape.
func orderTerms(d *hw.Design) {
	for node := range hw.NodeID(len(d.Nodes)) {
		slices.SortFunc(d.TermsOf(node), func(a, b hw.Term) int {
			switch {
			case a.Weight != b.Weight:
				return cmp.Compare(b.Weight, a.Weight)
			case a.Shunt == b.Shunt:
				return cmp.Compare(a.Pulse, b.Pulse)
			case a.Shunt:
				return 1
			}
			return -1
		})
	}
}
