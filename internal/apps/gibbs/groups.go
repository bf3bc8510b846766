package gibbs

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

// decisive is a lead in log-odds that the somas' noise never makes up.
const decisive = 15

// A group is variables that are drawn together, by one arbiter.
type group struct {
	variables []int
	states    [][]int        // the combinations of their values that can win
	tables    []factor.Table // that act on it
	forward   bool
	refusals  int // of mergers that came out too large
}

// A grouping puts each unobserved variable of a model into a group.
type grouping struct {
	*factor.Model
	of       []*group // for each variable; nil if it is observed
	tablesOf [][]int  // for each variable, its positions in Tables
}

func singly(m *factor.Model) *grouping {
	gs := &grouping{m, make([]*group, len(m.Variables)), make([][]int, len(m.Variables))}
	for i, t := range m.Tables {
		for _, v := range t.Scope {
			gs.tablesOf[v] = append(gs.tablesOf[v], i)
		}
	}
	for _, v := range m.Unobserved() {
		g := &group{variables: []int{v}}
		for value := range m.Variables[v].Values {
			g.states = append(g.states, []int{value})
		}
		gs.of[v], g.tables = g, gs.tablesOn(g.variables)
	}
	for _, t := range m.Forward {
		g := gs.of[t.Last()]
		g.forward, g.tables = true, []factor.Table{t}
	}
	for _, v := range m.Unobserved() {
		gs.of[v].prune()
	}
	return gs
}

func (gs *grouping) tablesOn(variables []int) (tables []factor.Table) {
	var positions []int
	for _, v := range variables {
		positions = append(positions, gs.tablesOf[v]...)
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		tables = append(tables, gs.Tables[i])
	}
	return tables
}

// groups lists the groups, the forward ones last and after their parents.
func (gs *grouping) groups() (groups []*group) {
	for v, g := range gs.of {
		if g != nil && !g.forward && g.variables[0] == v {
			groups = append(groups, g)
		}
	}
	for _, t := range gs.Forward {
		groups = append(groups, gs.of[t.Last()])
	}
	return groups
}

// offsets returns how far each of the group's states moves the index of a table.
func (g *group) offsets(t factor.Table) []int {
	offsets := make([]int, len(g.states))
	for i, v := range g.variables {
		if stride := t.Stride(v); stride > 0 {
			for s, state := range g.states {
				offsets[s] += stride * state[i]
			}
		}
	}
	return offsets
}

// surroundings returns the index of a table for each combination of its variables outside the group.
func (g *group) surroundings(t factor.Table) []int {
	indices := []int{0}
	for i, v := range t.Scope {
		if slices.Contains(g.variables, v) {
			continue
		}
		for j, n, stride := 0, len(indices), t.Stride(v); j < n*(t.Sizes[i]-1); j++ {
			indices = append(indices, indices[j]+stride)
		}
	}
	return indices
}

// leads bounds, whatever the other variables are, how far each state's log-odds can exceed those of a rival state.
// With no rival, which is -1, it bounds the log-odds themselves. The lead of an impossible state is Never.
func (g *group) leads(rival int) []float64 {
	leads := make([]float64, len(g.states))
	for _, t := range g.tables {
		offsets, around := g.offsets(t), g.surroundings(t)
		for s, offset := range offsets {
			most := factor.Never
			for _, index := range around {
				lead := t.Log[index+offset]
				if rival >= 0 && lead != factor.Never {
					lead -= t.Log[index+offsets[rival]]
				}
				most = max(most, lead)
			}
			if most == factor.Never || leads[s] == factor.Never {
				leads[s] = factor.Never
			} else {
				leads[s] += most
			}
		}
	}
	return leads
}

// prune drops the states that could never win against the most promising one.
func (g *group) prune() {
	promise := g.leads(-1)
	best := slices.Index(promise, slices.Max(promise))
	var kept [][]int
	for s, lead := range g.leads(best) {
		if lead > -decisive || s == best {
			kept = append(kept, g.states[s])
		}
	}
	g.states = kept
}

// assign gives the group's variables the values of one of its states.
func (g *group) assign(to factor.State, state int) {
	for i, v := range g.variables {
		to[v] = g.states[state][i]
	}
}

// admit moves a state whose part in this group was pruned to the best part that was kept.
func (g *group) admit(state factor.State) {
	own := make([]int, len(g.variables))
	for i, v := range g.variables {
		own[i] = state[v]
	}
	if slices.ContainsFunc(g.states, func(kept []int) bool { return slices.Equal(kept, own) }) {
		return
	}
	scores := make([]float64, len(g.states))
	for s := range scores {
		g.assign(state, s)
		for _, t := range g.tables {
			scores[s] += t.Log[t.Index(state)]
		}
	}
	g.assign(state, slices.Index(scores, slices.Max(scores)))
}

// A tie is two variables of one table, and the most that one can change the log-odds of the other.
type tie struct {
	a, b     int
	strength float64 // infinite if a value of one can rule out a value of the other
}

// ties lists the ties of a model, the strongest first.
func ties(m *factor.Model) (list []tie) {
	for _, t := range m.Tables {
		for i := range t.Scope {
			for j := range i {
				if strength := interaction(t, i, j); strength > 0 {
					list = append(list, tie{t.Scope[j], t.Scope[i], strength})
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b tie) int { return cmp.Compare(b.strength, a.strength) })
	return list
}

// interaction returns the largest second difference of a table along two of its variables.
func interaction(t factor.Table, i, j int) (most float64) {
	first, second := t.Stride(t.Scope[i]), t.Stride(t.Scope[j])
	for index, values := range t.Cells() {
		if values[i] == 0 || values[j] == 0 {
			continue
		}
		a, b := values[i]*first, values[j]*second
		// Zeros on both diagonals give no number, and tie nothing.
		if difference := math.Abs(t.Log[index] + t.Log[index-a-b] - (t.Log[index-a] + t.Log[index-b])); difference > most {
			most = difference
		}
	}
	return most
}

// merge joins the groups at the ends of a tie, if that leaves at most so many states.
func (gs *grouping) merge(along tie, most int) {
	const mostRefusals, mostPruned = 4, 8 // which bound the work of mergers that fail
	a, b := gs.of[along.a], gs.of[along.b]
	states := len(a.states) * len(b.states)
	if a == b || states > most && (states > mostPruned*most || max(a.refusals, b.refusals) >= mostRefusals) {
		return
	}
	both := &group{variables: slices.Concat(a.variables, b.variables)}
	both.tables = gs.tablesOn(both.variables)
	for _, first := range a.states {
		for _, second := range b.states {
			both.states = append(both.states, slices.Concat(first, second))
		}
	}
	if both.prune(); len(both.states) > most {
		slices.MaxFunc([]*group{a, b}, func(x, y *group) int { return len(x.states) - len(y.states) }).refusals++
		return
	}
	for _, v := range both.variables {
		gs.of[v] = both
	}
}
