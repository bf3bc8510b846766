package compiler

import (
	"slices"

	"github.com/dendra-hw/dendra/internal/graph"
)

// A rank is the sort key of a cell.
type rank = graph.Rank

func rankOf[A, B, C, D ~int32](a A, b B, c C, d D) rank {
	return rank{A: uint32(a), B: uint32(b), C: uint32(c), D: uint32(d)}
}

// arrange sorts a table of cells by rank, stably. It returns the new table, and where each old cell went.
func arrange[ID ~int32, Cell comparable](cells []Cell, of func(Cell) rank) ([]Cell, []ID) {
	arranged, moved := make([]Cell, len(cells)), make([]ID, len(cells))
	for place, id := range graph.Order(len(cells), func(i int32) rank { return of(cells[i]) }) {
		arranged[place], moved[id] = cells[id], ID(place)
	}
	return arranged, moved
}

// share keeps the first of each set of cells that have the same key, and all that have none. It returns the new table,
// and where each old cell went. The old table is used up.
func share[ID ~int32, Cell comparable](cells []Cell, keyOf func(Cell) (key uint64, ok bool)) ([]Cell, []ID) {
	places, moved, kept := map[uint64]int32{}, make([]ID, len(cells)), cells[:0]
	for i, cell := range cells {
		place := int32(len(kept))
		if key, ok := keyOf(cell); ok {
			if first, seen := places[key]; seen {
				place = first
			} else {
				places[key] = place
			}
		}
		if moved[i] = ID(place); int(place) == len(kept) {
			kept = append(kept, cell)
		}
	}
	if len(kept) < len(cells)/2 {
		kept = slices.Clone(kept) // which frees the old table
	}
	return kept, moved
}

func pairOf[A, B ~int32](a A, b B) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }
