package gibbs

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A literal holds while a group is in one of some states, of which its first is none.
type literal struct {
	*group
	among []int
}

// A term adds to the log-odds of each state of a group, against its first, while all of its literals hold.
type term struct {
	literals []literal
	weights  []int64 // in units of 1/noise.Nat
}

// An axis is another group as a table sees it: states that select the same cells are one literal.
type axis struct {
	offsets  []int
	literals []literal // the first stands for the group's first state, and is in no term
}

func newAxis(g *group, t factor.Table) (a axis) {
	for state, offset := range g.offsets(t) {
		at := slices.Index(a.offsets, offset)
		if at < 0 {
			at, a.offsets, a.literals = len(a.offsets), append(a.offsets, offset), append(a.literals, literal{group: g})
		}
		a.literals[at].among = append(a.literals[at].among, state)
	}
	return a
}

// finiteRange returns the least and the greatest cell that is not Never.
func finiteRange(t factor.Table) (least, most float64) {
	most = slices.Max(t.Log)
	least = most
	for _, cell := range t.Log {
		if cell != factor.Never {
			least = min(least, cell)
		}
	}
	return least, most
}

// terms writes a group's log-odds as a polynomial in the other groups' states.
func (gs *grouping) terms(g *group, take func(term) error) error {
	veto := float64(decisive) // what a zero costs: more than all other cells can make up for
	for _, t := range g.tables {
		least, most := finiteRange(t)
		veto += most - least
	}
	for _, t := range g.tables {
		least, _ := finiteRange(t)
		if err := gs.expand(g, t, math.Floor(least-veto), take); err != nil {
			return err
		}
	}
	return nil
}

// expand takes a table's differences along each axis in turn, which leaves the polynomial's coefficients. The cells
// are rounded first, so that the terms add up to them exactly, and all groups see the same table.
func (gs *grouping) expand(g *group, t factor.Table, floor float64, take func(term) error) error {
	own, axes, indices := newAxis(g, t), []axis(nil), []int{0}
	for _, other := range gs.neighbours(g, t) {
		a := newAxis(other, t)
		grown := make([]int, 0, len(indices)*len(a.offsets))
		for _, offset := range a.offsets {
			for _, index := range indices {
				grown = append(grown, index+offset)
			}
		}
		axes, indices = append(axes, a), grown
	}
	cell := func(index int) int64 { return int64(math.Round(noise.Nat * max(t.Log[index], floor))) }
	coefficients := make([][]int64, len(indices))
	for i, index := range indices {
		for _, offset := range own.offsets {
			coefficients[i] = append(coefficients[i], cell(index+offset)-cell(index+own.offsets[0]))
		}
	}
	stride := 1
	for _, a := range axes {
		for i, row := range coefficients {
			if back := i / stride % len(a.offsets) * stride; back > 0 {
				for j := range row {
					row[j] -= coefficients[i-back][j]
				}
			}
		}
		stride *= len(a.offsets)
	}
	for i, row := range coefficients {
		if !slices.ContainsFunc(row, func(c int64) bool { return c != 0 }) {
			continue
		}
		if err := take(newTerm(own, row, axes, i)); err != nil {
			return err
		}
	}
	return nil
}

func newTerm(own axis, coefficients []int64, axes []axis, position int) term {
	t := term{weights: make([]int64, len(own.literals[0].states))}
	for i, l := range own.literals {
		for _, state := range l.among {
			t.weights[state] = coefficients[i]
		}
	}
	for _, a := range axes {
		if i := position % len(a.literals); i > 0 {
			t.literals = append(t.literals, a.literals[i])
		}
		position /= len(a.literals)
	}
	return t
}

// neighbours lists the other groups that some of a group's tables read.
func (gs *grouping) neighbours(g *group, tables ...factor.Table) (others []*group) {
	for _, t := range tables {
		for _, v := range t.Scope {
			if other := gs.of[v]; other != g && !slices.Contains(others, other) {
				others = append(others, other)
			}
		}
	}
	return others
}
