// Package bayes reads Bayesian networks from BIF files, and conditions them on evidence.
package bayes

import (
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

// The limits of a BIF file.
const (
	MaxBytes     = 1 << 24
	MaxVariables = 2000
	MaxValues    = 256     // of one variable
	MaxParents   = 16      // of one variable
	MaxCells     = 1 << 20 // of all tables together
)

// A Network is a Bayesian network.
type Network struct {
	Variables []factor.Variable
	// Tables has each variable's distribution given its parents, with the variable last in the scope. The
	// tables of its parents come earlier.
	Tables []factor.Table
}

// Given returns the posterior distribution. Variables with no evidence at or below them say nothing about their
// parents, and so are drawn forward.
func (n *Network) Given(evidence factor.State) *factor.Model {
	informed := make([]bool, len(n.Variables))
	for _, t := range slices.Backward(n.Tables) {
		if v := t.Last(); informed[v] || evidence[v] != factor.Unknown {
			for _, member := range t.Scope {
				informed[member] = true
			}
		}
	}
	m := &factor.Model{Variables: n.Variables, Evidence: evidence}
	for _, t := range n.Tables {
		if informed[t.Last()] {
			m.Tables = append(m.Tables, t.Given(evidence))
		} else {
			m.Forward = append(m.Forward, t.Given(evidence))
		}
	}
	return m
}
