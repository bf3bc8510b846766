// Package factor describes distributions over discrete variables as products of tables, and answers exactly what
// can be afforded about them. Bayesian networks and Boltzmann machines are both of this form.
package factor

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
)

// Never is the logarithm of a probability of zero.
var Never = math.Inf(-1)

// A Variable takes one of its values.
type Variable struct {
	Name   string
	Values []string
}

// A State has a value for each variable, by its position among Values, or Unknown.
type State []int

// Unknown stands for a variable without a value.
const Unknown = -1

// Blank returns the state of n variables of which nothing is known.
func Blank(n int) State { return slices.Repeat(State{Unknown}, n) }

// A Table holds a logarithm for each combination of values of the variables in its scope. The last changes fastest.
type Table struct {
	Scope, Sizes []int
	Log          []float64
}

// Stride returns how far apart in Log the values of a variable lie, which is 0 if it is not in the scope.
func (t Table) Stride(variable int) int {
	stride := 1
	for i, v := range slices.Backward(t.Scope) {
		if v == variable {
			return stride
		}
		stride *= t.Sizes[i]
	}
	return 0
}

// Index returns the position in Log that a state selects.
func (t Table) Index(s State) (index int) {
	for i, v := range t.Scope {
		index = index*t.Sizes[i] + s[v]
	}
	return index
}

// Last returns the last variable of the scope.
func (t Table) Last() int { return t.Scope[len(t.Scope)-1] }

// Cells yields each position in Log with its values, in the scope's order. It reuses the slice.
func (t Table) Cells() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		values := make([]int, len(t.Sizes))
		for index := 0; yield(index, values); index++ {
			i := len(values) - 1
			for ; i >= 0 && values[i] == t.Sizes[i]-1; i-- {
				values[i] = 0
			}
			if i < 0 {
				return
			}
			values[i]++
		}
	}
}

// Along yields each position of t with the one that the same values select in part, where they are 0 for the
// variables that t lacks.
func (t Table) Along(part Table) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		values, strides := make([]int, len(t.Scope)), make([]int, len(t.Scope))
		for i, v := range t.Scope {
			strides[i] = part.Stride(v)
		}
		for index, other := 0, 0; yield(index, other); index++ {
			i := len(values) - 1
			for ; i >= 0 && values[i] == t.Sizes[i]-1; i-- {
				values[i], other = 0, other-values[i]*strides[i]
			}
			if i < 0 {
				return
			}
			values[i], other = values[i]+1, other+strides[i]
		}
	}
}

// Given returns the part of the table that agrees with the evidence, over the variables that it leaves unknown.
func (t Table) Given(evidence State) (part Table) {
	first := 0
	for i, v := range t.Scope {
		if evidence[v] == Unknown {
			part.Scope, part.Sizes = append(part.Scope, v), append(part.Sizes, t.Sizes[i])
		}
		first = first*t.Sizes[i] + max(evidence[v], 0)
	}
	for _, index := range part.Along(t) {
		part.Log = append(part.Log, t.Log[first+index])
	}
	return part
}

// A Model is a distribution in proportion to the product of all its tables.
type Model struct {
	Variables []Variable
	// Evidence has the values of the observed variables, which are in no table's scope.
	Evidence State
	Tables   []Table
	// Forward tables are each the distribution of their last variable given the others. That variable is in no
	// earlier table, so it can be drawn after them and has no effect on them.
	Forward []Table
}

// NewTable returns a table of zeros.
func NewTable(variables []Variable, scope ...int) Table {
	t, cells := Table{Scope: scope, Sizes: make([]int, len(scope))}, 1
	for i, v := range scope {
		t.Sizes[i] = len(variables[v].Values)
		cells *= t.Sizes[i]
	}
	t.Log = make([]float64, cells)
	return t
}

// Unobserved returns the variables that the evidence leaves open.
func (m *Model) Unobserved() (variables []int) {
	for v, value := range m.Evidence {
		if value == Unknown {
			variables = append(variables, v)
		}
	}
	return variables
}

// Joint returns the probability of every combination of values of the unobserved variables, in a table's order.
func (m *Model) Joint() []float64 {
	joint := product(m.Variables, m.Unobserved(), slices.Concat(m.Tables, m.Forward))
	normalise(joint.Log)
	return joint.Log
}

func product(variables []Variable, scope []int, tables []Table) Table {
	whole := NewTable(variables, scope...)
	for _, t := range tables {
		for i, j := range whole.Along(t) {
			whole.Log[i] += t.Log[j]
		}
	}
	return whole
}

// normalise turns logarithms of weights into probabilities, and returns the logarithm of the weights' sum.
func normalise(row []float64) float64 {
	most, sum := slices.Max(row), 0.0
	if most == Never {
		clear(row)
		return Never
	}
	for i := range row {
		row[i] = math.Exp(row[i] - most)
		sum += row[i]
	}
	for i := range row {
		row[i] /= sum
	}
	return most + math.Log(sum)
}

// Observe reads evidence, each part of which is VARIABLE=VALUE.
func Observe(variables []Variable, parts []string) (State, error) {
	evidence := Blank(len(variables))
	for _, part := range parts {
		v, value, err := observation(variables, part)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", part, err)
		}
		if earlier := evidence[v]; earlier != Unknown && earlier != value {
			return nil, fmt.Errorf("%w: %s cannot be both %s and %s", ErrImpossible,
				variables[v].Name, variables[v].Values[earlier], variables[v].Values[value])
		}
		evidence[v] = value
	}
	return evidence, nil
}

// observation takes the longest name that fits, since names and values may themselves hold "=".
func observation(variables []Variable, text string) (v, value int, err error) {
	names := make([]string, len(variables))
	for i, variable := range variables {
		names[i] = variable.Name
	}
	for at := strings.LastIndex(text, "="); at >= 0; at = strings.LastIndex(text[:at], "=") {
		if v = slices.Index(names, strings.TrimSpace(text[:at])); v < 0 {
			continue
		}
		typed, values := strings.TrimSpace(text[at+1:]), variables[v].Values
		if value = slices.Index(values, typed); value < 0 {
			err = fmt.Errorf("%s has no value %q: its values are %s", names[v], typed, Listed(values))
		}
		return v, value, err
	}
	name, _, found := strings.Cut(text, "=")
	if !found {
		return 0, 0, fmt.Errorf("write VARIABLE=VALUE, such as %s=%s", names[0], variables[0].Values[0])
	}
	name = strings.TrimSpace(name)
	return 0, 0, fmt.Errorf("there is no variable %q: %s", name, diag.Suggest(name, slices.Values(names), "there are "+Listed(names)))
}

// Listed joins names for a message, and cuts a long list short.
func Listed(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
