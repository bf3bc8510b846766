package compiler

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/compiler/internal/whole"
	"github.com/dendra-hw/dendra/hw"
)

// mergeTerms adds up the weights with which one counter reads one pulse. Weights of opposite sign stay apart,
// since they stir the node at different ticks.
func mergeTerms(d *hw.Design) {
	if len(d.Terms) == len(d.Pulses) {
		return
	}
	merged := d.Terms[:0]
	ends := make([][2]int32, len(d.Pulses)) // by pulse and sign: the end of its last term among the merged
	var first int32
	for i := range d.Nodes {
		counter, start := &d.Nodes[i].Counter, int32(len(merged))
		for _, t := range d.Terms[first:counter.TermEnd] {
			if end := &ends[t.Pulse][uint32(t.Weight)>>31]; *end <= start || !absorb(&merged[*end-1], t) {
				merged = append(merged, t)
				*end = int32(len(merged))
			}
		}
		first, counter.TermEnd = counter.TermEnd, int32(len(merged))
	}
	d.Terms = merged
}

func absorb(into *hw.Term, t hw.Term) bool {
	sum := int64(into.Weight) + int64(t.Weight)
	if max(sum, -sum) > math.MaxInt32 {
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
	var keys []termKey
	for node := range hw.NodeID(len(d.Nodes)) {
		terms := d.TermsOf(node)
		keys = keys[:0]
		for _, t := range terms {
			keys = append(keys, keyOf(t))
		}
		slices.Sort(keys)
		for i, key := range keys {
			terms[i] = key.term()
		}
	}
}

// A termKey is a whole term as a number, which sorts by falling weight, then with shunts last, then by pulse.
type termKey uint64

const shuntBit = 1 << 31

func keyOf(t hw.Term) termKey {
	key := termKey(math.MaxInt32-int64(t.Weight))<<32 | termKey(t.Pulse)
	if t.Shunt {
		key |= shuntBit
	}
	return key
}

func (k termKey) term() hw.Term {
	return hw.Term{Pulse: hw.PulseID(k % shuntBit), Weight: int32(math.MaxInt32 - int64(k>>32)), Shunt: k&shuntBit != 0}
}
