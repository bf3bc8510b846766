package factor

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// mostChecks is how many table cells the search for one state may look at.
const mostChecks = 1 << 24

// ErrNotFound says that the search gave up, without having shown that there is no possible state.
var ErrNotFound = errors.New("no state that agrees with the evidence was found, and it may be impossible")

// A search gives the variables values one by one, and strikes out the values that zeros in the tables rule out.
type search struct {
	*Model
	random    *rand.Rand
	sharpness float64
	tablesOf  [][]int  // for each variable
	hasZeros  []bool   // for each table
	struck    [][]bool // for each variable and value
	trail     []*bool  // what to restore on the way back
	order     []int
	state     State
	checks    int
}

// Scatter returns n possible states of the variables in Tables. The first pays no heed to how likely values are, and
// each later one more, so that they lie both far apart and where the probability is.
func (m *Model) Scatter(n int, random *rand.Rand) ([]State, error) {
	s := search{Model: m, random: random, tablesOf: make([][]int, len(m.Variables))}
	var all []int
	for i, t := range m.Tables {
		for _, v := range t.Scope {
			s.tablesOf[v] = append(s.tablesOf[v], i)
		}
		s.hasZeros, all = append(s.hasZeros, slices.Contains(t.Log, Never)), append(all, i)
	}
	for v, variable := range m.Variables {
		if s.struck = append(s.struck, make([]bool, len(variable.Values))); len(s.tablesOf[v]) > 0 {
			s.order = append(s.order, v)
		}
	}
	if !s.propagate(all) {
		return nil, ErrImpossible
	}
	states, settled := make([]State, n), len(s.trail)
	for i := range states {
		random.Shuffle(len(s.order), func(a, b int) { s.order[a], s.order[b] = s.order[b], s.order[a] })
		s.state, s.checks, s.sharpness = slices.Clone(m.Evidence), 0, math.Pow(float64(i)/float64(n), 2)
		if found := s.extend(s.order); !found && s.checks > mostChecks {
			return nil, ErrNotFound
		} else if !found {
			return nil, ErrImpossible
		}
		states[i] = s.state
		s.restore(settled)
	}
	return states, nil
}

func (s *search) extend(left []int) bool {
	if len(left) == 0 {
		return true
	}
	v, mark := left[0], len(s.trail)
	for _, value := range s.candidates(v) {
		s.state[v] = value
		for other := range s.struck[v] {
			if other != value {
				s.strike(v, other)
			}
		}
		if s.checks <= mostChecks && s.propagate(s.tablesOf[v]) && s.extend(left[1:]) {
			return true
		}
		s.restore(mark)
	}
	s.state[v] = Unknown
	return false
}

// candidates returns the values left to a variable, in a random order that favours the best that each allows.
func (s *search) candidates(v int) (values []int) {
	score := make([]float64, len(s.struck[v]))
	for _, t := range s.tablesOf[v] {
		for value, best := range s.best(s.Tables[t])[slices.Index(s.Tables[t].Scope, v)] {
			score[value] += best
		}
	}
	for value, struck := range s.struck[v] {
		if !struck {
			values, score[value] = append(values, value), s.sharpness*score[value]-math.Log(s.random.ExpFloat64())
		}
	}
	slices.SortFunc(values, func(a, b int) int { return cmp.Compare(score[b], score[a]) })
	return values
}

// best returns, for each value of each variable of a table, the largest cell with no value struck out.
func (s *search) best(t Table) [][]float64 {
	best := make([][]float64, len(t.Scope))
	for i, size := range t.Sizes {
		best[i] = slices.Repeat([]float64{Never}, size)
	}
	s.checks += len(t.Log)
cells:
	for index, values := range t.Cells() {
		for i, value := range values {
			if s.struck[t.Scope[i]][value] {
				continue cells
			}
		}
		for i, value := range values {
			best[i][value] = max(best[i][value], t.Log[index])
		}
	}
	return best
}

// propagate strikes out what the tables rule out, and what follows. It reports whether every variable keeps a value.
func (s *search) propagate(tables []int) bool {
	for queue := slices.Clone(tables); len(queue) > 0; queue = queue[1:] {
		t := s.Tables[queue[0]]
		if !s.hasZeros[queue[0]] {
			continue
		} else if len(t.Scope) == 0 {
			return false
		}
		for i, best := range s.best(t) {
			if slices.Max(best) == Never {
				return false
			}
			before := len(s.trail)
			for value := range best {
				if best[value] == Never {
					s.strike(t.Scope[i], value)
				}
			}
			if len(s.trail) > before {
				queue = append(queue, s.tablesOf[t.Scope[i]]...)
			}
		}
	}
	return true
}

func (s *search) strike(v, value int) {
	if struck := &s.struck[v][value]; !*struck {
		*struck, s.trail = true, append(s.trail, struck)
	}
}

func (s *search) restore(mark int) {
	for _, struck := range s.trail[mark:] {
		*struck = false
	}
	s.trail = s.trail[:mark]
}
