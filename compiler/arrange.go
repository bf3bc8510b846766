package compiler

import (
	"math/bits"

	"github.com/dendra-hw/dendra/internal/graph"
)

// A rank is the sort key of a cell.
type rank = graph.Rank

func rankOf[A, B, C, D ~int32](a A, b B, c C, d D) rank {
	return rank{A: uint32(a), B: uint32(b), C: uint32(c), D: uint32(d)}
}

// Cells of equal rank are kept apart, or merged into the first.
const (
	keepEqual  = false
	mergeEqual = true
)

// arrange sorts a table of cells by rank, stably. It returns the new table, and where each old cell went. The old table
// is used up.
func arrange[ID ~int32, Cell comparable](cells []Cell, merge bool, of func(Cell) rank) ([]Cell, []ID) {
	if !merge {
		return sortCells[ID](cells, merge, of)
	}
	fewer, moved := dropRepeats[ID](cells, of)
	arranged, movedAgain := sortCells[ID](fewer, merge, of)
	for i, id := range moved {
		moved[i] = movedAgain[id]
	}
	return arranged, moved
}

// dropRepeats removes the cells whose rank a small cache remembers. That is nearly all, and far cheaper than sorting them.
func dropRepeats[ID ~int32, Cell comparable](cells []Cell, of func(Cell) rank) ([]Cell, []ID) {
	type entry struct {
		rank  rank
		after ID // one more than the cell's new place
	}
	cacheBits := bits.Len(uint(min(len(cells), 1<<15+len(cells)/32)))
	cache, moved, kept := make([]entry, 1<<cacheBits), make([]ID, len(cells)), cells[:0]
	for i, cell := range cells {
		const mix = 0x9e3779b1
		r := of(cell)
		hash := (((r.A*mix+r.B)*mix+r.C)*mix + r.D) * mix
		e := &cache[hash>>(32-cacheBits)]
		if e.after == 0 || e.rank != r {
			kept = append(kept, cell)
			*e = entry{r, ID(len(kept))}
		}
		moved[i] = e.after - 1
	}
	return kept, moved
}

func sortCells[ID ~int32, Cell comparable](cells []Cell, merge bool, of func(Cell) rank) ([]Cell, []ID) {
	order, moved := graph.Order(len(cells), func(i int32) rank { return of(cells[i]) }), make([]ID, len(cells))
	kept := order[:0]
	for _, id := range order {
		if !merge || len(kept) == 0 || of(cells[id]) != of(cells[kept[len(kept)-1]]) {
			kept = append(kept, id)
		}
		moved[id] = ID(len(kept) - 1)
	}
	arranged := make([]Cell, len(kept))
	for i, id := range kept {
		arranged[i] = cells[id]
	}
	return arranged, moved
}
