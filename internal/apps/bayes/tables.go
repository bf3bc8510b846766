package bayes

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/diag"
)

// tables turns the blocks into tables, parents first.
func (p *parser) tables() []factor.Table {
	tables, heads := make([]factor.Table, len(p.variables)), make([]*token, len(p.variables))
	cells := 0.0
	for _, b := range p.blocks {
		scope, size := p.scope(b)
		if cells += size; cells > MaxCells {
			p.halt(b.names[0].at, fmt.Sprintf("with this one the tables have more cells than the limit of %d", MaxCells), "")
		}
		v, known := p.numbers[b.names[0].text]
		switch {
		case p.halted:
			return nil
		case !known:
		case heads[v] != nil:
			p.fail(b.names[0].at, fmt.Sprintf("%s already has a table on line %d", b.names[0], p.line(heads[v].at)), "")
		default:
			if heads[v] = &b.names[0]; scope != nil {
				tables[v] = p.table(b, scope)
			}
		}
	}
	for v, name := range p.declared {
		if heads[v] == nil {
			p.fail(name.at, fmt.Sprintf("%s has no probabilities", name), fmt.Sprintf("add a block: probability ( %s ) { table ...; }", name.text))
		}
	}
	if len(p.problems) > 0 {
		return nil
	}
	return p.parentsFirst(tables, heads)
}

// scope returns a block's parents and then its variable, or nil if they are wrong; and the size of its table.
func (p *parser) scope(b block) (scope []int, cells float64) {
	cells = 1
	for _, name := range slices.Concat(b.names[1:], b.names[:1]) {
		v, known := p.numbers[name.text]
		if !known {
			p.fail(name.at, fmt.Sprintf("there is no variable %s", name), diag.Suggest(name.text, maps.Keys(p.numbers), "declare it"))
			return nil, 0
		} else if slices.Contains(scope, v) {
			p.fail(name.at, fmt.Sprintf("%s is named twice in this table", name), "")
			return nil, 0
		}
		scope, cells = append(scope, v), cells*float64(len(p.variables[v].Values))
	}
	return scope, cells
}

// A filling is a table while its rows are read.
type filling struct {
	*parser
	factor.Table
	width int
	given []*row // for each combination of the parents' values
}

func (p *parser) table(b block, scope []int) factor.Table {
	f := filling{parser: p, Table: factor.NewTable(p.variables, scope...)}
	f.width = f.Sizes[len(scope)-1]
	f.given = make([]*row, len(f.Log)/f.width)
	var fallback *row
	before := len(p.problems)
	for _, r := range b.rows {
		switch {
		case p.halted:
		case r.start.is("table"):
			f.setAll(&r)
		case !f.hasNumbers(&r, f.width):
		case r.start.is("(") && f.addsUp(&r, r.numbers, "the probabilities"):
			f.setNamed(&r)
		case r.start.is("("):
		case fallback != nil:
			p.fail(r.start.at, fmt.Sprintf("there is already a default on line %d", p.line(fallback.start.at)), "")
		case f.addsUp(&r, r.numbers, "the probabilities"):
			fallback = &r
		}
	}
	for i := 0; i < len(f.given) && len(p.problems) == before; i++ {
		if f.given[i] == nil && fallback == nil {
			p.fail(b.names[0].at, fmt.Sprintf("%s has no probabilities%s", b.names[0], f.condition(i)), `add them, or a "default" row`)
		} else if f.given[i] == nil {
			f.set(i, fallback, fallback.numbers)
		}
	}
	return f.Table
}

func (f *filling) hasNumbers(r *row, n int) bool {
	if len(r.numbers) != n {
		f.fail(r.start.at, fmt.Sprintf("expected %d probabilities for %q, and found %d", n, f.variables[f.Last()].Name, len(r.numbers)), "")
	}
	return len(r.numbers) == n
}

// setAll reads a whole table, in which the variable itself changes slowest and its last parent fastest.
func (f *filling) setAll(r *row) {
	if !f.hasNumbers(r, len(f.Log)) {
		return
	}
	numbers := make([]float64, f.width)
	for i := range f.given {
		for value := range numbers {
			numbers[value] = r.numbers[value*len(f.given)+i]
		}
		if !isDistribution(numbers) && len(f.given) > 1 && isDistribution(r.numbers[:f.width]) {
			f.fail(r.start.at, "this table seems to list one whole distribution after another",
				"list every probability of the first value, then of the second; or write a row for each of the parents' values")
			return
		}
		if !isDistribution(numbers) && !f.addsUp(r, numbers, "the probabilities"+f.condition(i)) || !f.set(i, r, numbers) {
			return
		}
	}
}

func (f *filling) setNamed(r *row) {
	parents := f.Scope[:len(f.Scope)-1]
	names, index := r.values.of(len(parents)), 0
	if len(names) != len(parents) {
		f.fail(r.start.at, fmt.Sprintf("expected a value for each of %d parents, and found %d", len(parents), len(names)), "")
		return
	}
	for i, name := range names {
		parent := f.variables[parents[i]]
		value := slices.Index(parent.Values, name.text)
		if value < 0 {
			f.fail(name.at, fmt.Sprintf("%q has no value %s", parent.Name, name), "its values are "+factor.Listed(parent.Values))
			return
		}
		index = index*len(parent.Values) + value
	}
	f.set(index, r, r.numbers)
}

func (f *filling) set(index int, r *row, numbers []float64) bool {
	if earlier := f.given[index]; earlier != nil {
		f.fail(r.start.at, fmt.Sprintf("the probabilities%s are already on line %d", f.condition(index), f.line(earlier.start.at)), "")
		return false
	}
	f.given[index] = r
	sum := floats.Sum(numbers)
	for value, number := range numbers {
		f.Log[index*f.width+value] = math.Log(number / sum)
	}
	return true
}

// condition names a combination of the parents' values.
func (f *filling) condition(index int) string {
	if len(f.Scope) == 1 {
		return ""
	}
	values := make([]string, len(f.Scope)-1)
	for i := range slices.Backward(values) {
		values[i], index = f.variables[f.Scope[i]].Values[index%f.Sizes[i]], index/f.Sizes[i]
	}
	return " for (" + strings.Join(values, ", ") + ")"
}

func (f *filling) addsUp(r *row, numbers []float64, what string) bool {
	ok := isDistribution(numbers)
	if !ok {
		f.fail(r.start.at, fmt.Sprintf("%s add up to %.6g", what, floats.Sum(numbers)), "make them add up to 1")
	}
	return ok
}

// isDistribution reports whether numbers add up to 1, to within 0.001 or what rounding them to two or three decimals
// explains, as in 0.33, 0.33, 0.33.
func isDistribution(numbers []float64) bool {
	const slack, most = 1e-9, 0.02
	miss := math.Abs(floats.Sum(numbers) - 1)
	for _, step := range []float64{0.01, 0.001} {
		isFiner := func(x float64) bool { return math.Abs(math.Remainder(x, step)) > slack }
		if miss < min(step/2*float64(len(numbers))-slack, most+slack) && !slices.ContainsFunc(numbers, isFiner) {
			return true
		}
	}
	return miss <= 0.001+slack
}

func (p *parser) parentsFirst(tables []factor.Table, heads []*token) (sorted []factor.Table) {
	done := make([]bool, len(tables))
	var path []string
	var visit func(v int)
	visit = func(v int) {
		name := p.variables[v].Name
		if done[v] || p.halted {
			return
		} else if at := slices.Index(path, name); at >= 0 {
			p.halt(heads[v].at, fmt.Sprintf("%q is its own ancestor, through %s", name, factor.Listed(path[at+1:])), "a Bayesian network has no cycles")
			return
		}
		path = append(path, name)
		for _, parent := range tables[v].Scope[:len(tables[v].Scope)-1] {
			visit(parent)
		}
		path, done[v], sorted = path[:len(path)-1], true, append(sorted, tables[v])
	}
	for v := range tables {
		visit(v)
	}
	return sorted
}
