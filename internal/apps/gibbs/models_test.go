package gibbs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/boltzmann"
	"github.com/dendra-hw/dendra/internal/apps/factor"
)

func names(n int) (list []string) {
	for i := range n {
		list = append(list, fmt.Sprint("v", i))
	}
	return list
}

// add gives a network a variable, with odds for each of its values given those of its parents.
func add(n *bayes.Network, values int, parents []int, odds func(given []int, value int) float64) (v int) {
	v = len(n.Variables)
	n.Variables = append(n.Variables, factor.Variable{Name: fmt.Sprint("v", v), Values: names(values)})
	t := factor.NewTable(n.Variables, append(slices.Clone(parents), v)...)
	for i, cell := range t.Cells() {
		t.Log[i] = odds(cell[:len(parents)], cell[len(parents)])
	}
	for row := range slices.Chunk(t.Log, values) {
		sum := floats.Sum(row)
		for i := range row {
			row[i] = math.Log(row[i] / sum)
		}
	}
	n.Tables = append(n.Tables, t)
	return v
}

func fixed(odds ...float64) func([]int, int) float64 {
	return func(_ []int, value int) float64 { return odds[value] }
}

// parity is the sum of the parents' values modulo 2, but for a slip.
func parity(slip float64) func([]int, int) float64 {
	return func(given []int, value int) float64 {
		for _, parent := range given {
			value += parent
		}
		return [2]float64{1 - slip, slip}[value%2]
	}
}

// given conditions a network on pairs of a variable and its value.
func given(n *bayes.Network, pairs ...int) *factor.Model {
	evidence := factor.Blank(len(n.Variables))
	for pair := range slices.Chunk(pairs, 2) {
		evidence[pair[0]] = pair[1]
	}
	return n.Given(evidence)
}

// randomNetwork has tables that are mild, sharp, riddled with zeros, or functions.
func randomNetwork(random *rand.Rand, variables int) *bayes.Network {
	n := &bayes.Network{}
	for v := range variables {
		values, parents := 2+random.IntN(5)/2, random.Perm(v)[:min(v, random.IntN(4))]
		kind, favourite := random.IntN(5), 0
		add(n, values, parents, func(_ []int, value int) float64 {
			if value == 0 {
				favourite = random.IntN(values)
			}
			switch {
			case value == favourite:
				return 1
			case kind == 0 && len(parents) > 0 || kind == 1 && random.IntN(2) == 0:
				return 0
			case kind == 2:
				return math.Pow(10, -5*random.Float64())
			}
			return random.Float64()
		})
	}
	return n
}

// randomEvidence takes values without regard to how likely they are.
func randomEvidence(random *rand.Rand, n *bayes.Network, observed int) factor.State {
	evidence := factor.Blank(len(n.Variables))
	for _, v := range random.Perm(len(evidence))[:observed] {
		evidence[v] = random.IntN(len(n.Variables[v].Values))
	}
	return evidence
}

// machine returns a Boltzmann machine in which 0 and 1 are on an equal footing but for the tilt of each bias.
func machine(units int, weight func() float64, tilt func() float64) *factor.Model {
	m := boltzmann.New(names(units))
	for i := range units {
		m.Biases[i] += tilt()
		for j := range i {
			w := weight()
			m.Weights[i][j], m.Weights[j][i], m.Biases[i], m.Biases[j] = w, w, m.Biases[i]-w/2, m.Biases[j]-w/2
		}
	}
	return m.Given(factor.Blank(units))
}

func always(x float64) func() float64 { return func() float64 { return x } }

// enumerate returns the marginals from a walk over every state, or nil if no state is possible.
func enumerate(m *factor.Model) (marginals [][]float64) {
	for _, variable := range m.Variables {
		marginals = append(marginals, make([]float64, len(variable.Values)))
	}
	state, open, tables := slices.Clone(m.Evidence), factor.NewTable(m.Variables, m.Unobserved()...), slices.Concat(m.Tables, m.Forward)
	for _, values := range open.Cells() {
		for i, v := range open.Scope {
			state[v] = values[i]
		}
		logOdds := 0.0
		for _, t := range tables {
			logOdds += t.Log[t.Index(state)]
		}
		odds := math.Exp(logOdds)
		for v, value := range state {
			marginals[v][value] += odds
		}
	}
	for _, row := range marginals {
		if floats.Sum(row) == 0 {
			return nil
		}
		floats.Scale(1/floats.Sum(row), row)
	}
	return marginals
}
