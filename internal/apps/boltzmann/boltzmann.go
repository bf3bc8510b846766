// Package boltzmann reads, writes and learns Boltzmann machines.
package boltzmann

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/table"
)

// The limits of a machine.
const (
	MaxUnits  = 256
	MaxWeight = 1000 // the size of a weight or bias
)

// A Machine gives a state z of zeros and ones the odds exp(Σ Biases[i] z[i] + Σ Weights[i][j] z[i] z[j]), over i < j.
type Machine struct {
	Names   []string
	Biases  []float64
	Weights [][]float64 // symmetric, with zeros on the diagonal
}

// New returns the machine in which all states are equally likely.
func New(names []string) *Machine {
	m := &Machine{Names: names, Biases: make([]float64, len(names))}
	for range names {
		m.Weights = append(m.Weights, make([]float64, len(names)))
	}
	return m
}

// Variables returns the units.
func (m *Machine) Variables() []factor.Variable {
	variables := make([]factor.Variable, len(m.Names))
	for i, name := range m.Names {
		variables[i] = factor.Variable{Name: name, Values: []string{"0", "1"}}
	}
	return variables
}

// Given returns the machine's distribution with some units held.
func (m *Machine) Given(evidence factor.State) *factor.Model {
	model := &factor.Model{Variables: m.Variables(), Evidence: evidence}
	add := func(weight float64, scope ...int) {
		t := factor.NewTable(model.Variables, scope...)
		t.Log[len(t.Log)-1] = weight
		model.Tables = append(model.Tables, t.Given(evidence))
	}
	for i, bias := range m.Biases {
		add(bias, i)
		for j, weight := range m.Weights[i][:i] {
			if weight != 0 {
				add(weight, j, i)
			}
		}
	}
	return model
}

// WriteCSV writes the machine as Read takes it: a row for each unit, with its name, weights and bias.
func (m *Machine) WriteCSV(w io.Writer) error {
	rows := [][]string{{""}}
	for i, name := range m.Names {
		row := []string{table.Cell(name)}
		for _, weight := range m.Weights[i] {
			row = append(row, strconv.FormatFloat(weight, 'g', -1, 64))
		}
		rows[0] = append(rows[0], row[0])
		rows = append(rows, append(row, strconv.FormatFloat(m.Biases[i], 'g', -1, 64)))
	}
	rows[0] = append(rows[0], biasName)
	return csv.NewWriter(w).WriteAll(rows)
}
