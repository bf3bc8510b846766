package gibbs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	weights  []float64 // multiples of 1/noise.Nat, if it has literals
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
// are rounded first, so that the terms add up to them exactly, and all groups see the same table. What that loses on
// average goes to the constant term, or the losses of many like tables would add up to favour one mode.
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
	cell := func(index int) float64 { return max(t.Log[index], floor) }
	coefficients, lost := make([][]float64, len(indices)), make([]float64, len(own.offsets))
	for i, index := range indices {
		for j, offset := range own.offsets {
			coefficients[i] = append(coefficients[i], rounded(cell(index+offset))-rounded(cell(index+own.offsets[0])))
			lost[j] += (cell(index+offset) - cell(index+own.offsets[0]) - coefficients[i][j]) / float64(len(indices))
		}
	}
	stride := 1
	for _, a := range axes {
		for i, row := range coefficients {
			if back := i / stride % len(a.offsets) * stride; back > 0 {
				floats.Sub(row, coefficients[i-back])
			}
		}
		stride *= len(a.offsets)
	}
	floats.Add(coefficients[0], lost)
	for i, row := range coefficients {
		if !slices.ContainsFunc(row, func(c float64) bool { return c != 0 }) {
			continue
		}
		if err := take(newTerm(own, row, axes, i)); err != nil {
			return err
		}
	}
	return nil
}

// rounded returns the nearest weight that a soma can have.
func rounded(weight float64) float64 { return math.Round(weight*noise.Nat) / noise.Nat }

func newTerm(own axis, coefficients []float64, axes []axis, position int) term {
	t := term{weights: make([]float64, len(own.literals[0].states))}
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
