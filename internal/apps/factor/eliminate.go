package factor

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// MaxCells is how many table cells variable elimination may fill.
const MaxCells = 1 << 22

var (
	// ErrImpossible says that the evidence has probability zero.
	ErrImpossible = errors.New("the evidence is impossible")
	// ErrTooLarge says that an exact answer is out of reach.
	ErrTooLarge = errors.New("the model is too densely connected for an exact answer")
)

// Exact is what variable elimination finds.
type Exact struct {
	LogSum    float64     // of the product of the tables, over all states
	Marginals [][]float64 // for each variable and value
}

// A bucket is the step that sums out the last variable of a table.
type bucket struct {
	Table           // Log holds probabilities: first given the other variables, in the end joint with them
	message Table   // the sum
	parent  *bucket // which took the message
}

// Eliminate sums the variables out one by one, and then goes back for their marginals.
func (m *Model) Eliminate() (*Exact, error) {
	tables := slices.Concat(m.Tables, m.Forward)
	scopes, err := m.eliminationOrder(tables)
	if err != nil {
		return nil, err
	}
	exact := &Exact{Marginals: make([][]float64, len(m.Variables))}
	step, waiting := make([]int, len(m.Variables)), make([][]Table, len(scopes))
	for i, scope := range scopes {
		step[scope[len(scope)-1]] = i
	}
	buckets := make([]bucket, len(scopes))
	file := func(t Table) *bucket {
		if len(t.Scope) == 0 {
			exact.LogSum += t.Log[0]
			return nil
		}
		first := step[slices.MinFunc(t.Scope, func(a, b int) int { return step[a] - step[b] })]
		waiting[first] = append(waiting[first], t)
		return &buckets[first]
	}
	for _, t := range tables {
		file(t)
	}
	for i, scope := range scopes {
		b, last := &buckets[i], len(scope)-1
		b.Table, b.message = product(m.Variables, scope, waiting[i]), NewTable(m.Variables, scope[:last]...)
		for row := range b.message.Log {
			b.message.Log[row] = normalise(b.Log[row*b.Sizes[last]:][:b.Sizes[last]])
		}
		b.parent = file(b.message)
	}
	if exact.LogSum == Never {
		return nil, ErrImpossible
	}
	for v, value := range m.Evidence {
		if exact.Marginals[v] = make([]float64, len(m.Variables[v].Values)); value != Unknown {
			exact.Marginals[v][value] = 1
		}
	}
	for _, b := range slices.Backward(buckets) {
		b.spread(exact.Marginals[b.Last()])
	}
	return exact, nil
}

// spread makes the bucket's table a joint distribution, as its parent's is by now, and adds up the marginal.
func (b bucket) spread(marginal []float64) {
	others := []float64{1}
	if b.parent != nil {
		others = make([]float64, len(b.message.Log))
		for i, j := range b.parent.Along(b.message) {
			others[j] += b.parent.Log[i]
		}
	}
	for i := range b.Log {
		b.Log[i] *= others[i/len(marginal)]
		marginal[i%len(marginal)] += b.Log[i]
	}
}

// eliminationOrder returns the scope of each bucket. It always takes the variable whose bucket is smallest.
func (m *Model) eliminationOrder(tables []Table) (scopes [][]int, err error) {
	neighbours, cells := make([]map[int]bool, len(m.Variables)), make([]float64, len(m.Variables))
	join := func(scope []int) {
		for _, a := range scope {
			for _, b := range scope {
				if !neighbours[a][b] {
					neighbours[a][b] = true
					cells[a] += math.Log2(float64(len(m.Variables[b].Values)))
				}
			}
		}
	}
	left := m.Unobserved()
	for _, v := range left {
		neighbours[v] = map[int]bool{}
		join([]int{v})
	}
	for _, t := range tables {
		join(t.Scope)
	}
	for total := 0.0; len(left) > 0; {
		at := 0
		for i, v := range left {
			if cells[v] < cells[left[at]] {
				at = i
			}
		}
		v := left[at]
		if total += math.Exp2(cells[v]); total > MaxCells {
			return nil, ErrTooLarge
		}
		delete(neighbours[v], v)
		others := slices.Sorted(maps.Keys(neighbours[v]))
		join(others)
		for _, other := range others {
			delete(neighbours[other], v)
			cells[other] -= math.Log2(float64(len(m.Variables[v].Values)))
		}
		scopes, left = append(scopes, append(others, v)), slices.Delete(left, at, at+1)
	}
	return scopes, nil
}
