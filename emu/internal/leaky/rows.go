package leaky

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
)

// rows holds the weights that each pulse adds to the lanes, in pieces.
type rows struct {
	pieces   graph.Lists[piece]
	words    []int32
	laneBits uint
}

// A piece is some words of a row. Those of a dense piece are the weights of whole blocks of denseLanes. Those of a sparse
// one each hold a weight above the laneBits of an offset, which halves the memory that a spike has to fetch.
type piece struct {
	lane, first, words int32
	dense              bool
}

// The multiples that sparse and dense pieces are padded to.
const unrolled, denseLanes = 4, 8

// A block of a dense piece costs about as much as one word of a sparse one, and a piece as several.
const widestGap, leastSaving = 2 * denseLanes, 8

type term struct{ lane, weight int32 }

func layRows(d *hw.Design, integrators []hw.Integrator) rows {
	var magnitudes uint32
	terms := graph.Group(len(d.Pulses), func(add func(int32, term)) {
		for lane, c := range integrators {
			for _, t := range d.TermsOf(c.Soma) {
				add(int32(t.Pulse), term{int32(lane), t.Weight})
				magnitudes |= uint32(max(t.Weight, ^t.Weight))
			}
		}
	})
	r := rows{laneBits: uint(min(31-bits.Len32(magnitudes), 24))}
	var sparse []term
	r.pieces = graph.Group(len(d.Pulses), func(add func(int32, piece)) {
		r.words = r.words[:0]
		for pulse := range terms.Keys() {
			sparse = sparse[:0]
			for row := terms.Of(pulse); len(row) > 0; {
				var cluster []term
				cluster, row = cut(row, func(i int) bool { return row[i].lane-row[i-1].lane > widestGap })
				if blocks := cluster[len(cluster)-1].lane/denseLanes - cluster[0].lane/denseLanes + 1; len(cluster) >= int(blocks)+leastSaving {
					add(pulse, r.addDense(cluster, blocks))
				} else {
					sparse = append(sparse, cluster...)
				}
			}
			for row := sparse; len(row) > 0; {
				var window []term
				window, row = cut(row, func(i int) bool { return (row[i].lane-row[0].lane)>>r.laneBits > 0 })
				add(pulse, r.addSparse(window))
			}
		}
	})
	return r
}

// cut splits a row before the first term, after its very first, that starts a new part.
func cut(row []term, starts func(i int) bool) (part, rest []term) {
	n := 1
	for n < len(row) && !starts(n) {
		n++
	}
	return row[:n], row[n:]
}

func (r *rows) addDense(terms []term, blocks int32) piece {
	p := piece{lane: terms[0].lane / denseLanes * denseLanes, first: int32(len(r.words)), words: blocks * denseLanes, dense: true}
	r.words = append(r.words, make([]int32, p.words)...)
	for _, t := range terms {
		r.words[p.first+t.lane-p.lane] += t.weight
	}
	return p
}

func (r *rows) addSparse(terms []term) piece {
	p := piece{lane: terms[0].lane, first: int32(len(r.words)), words: int32(len(terms)+unrolled-1) / unrolled * unrolled}
	for i := range int(p.words) {
		t := terms[i%len(terms)]
		if i >= len(terms) {
			t.weight = 0
		}
		r.words = append(r.words, t.weight<<r.laneBits|(t.lane-p.lane))
	}
	return p
}

// add is the portable kernel that adds pieces to the lanes' inputs.
func add(input []int32, r *rows, pieces []piece) {
	for _, p := range pieces {
		into, words := input[p.lane:], r.words[p.first:][:p.words]
		if p.dense {
			for i, weight := range words {
				into[i] += weight
			}
			continue
		}
		for _, word := range words {
			into[word&(1<<r.laneBits-1)] += word >> r.laneBits
		}
	}
}
