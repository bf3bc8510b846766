package model

import (
	"fmt"

	"go.yaml.in/yaml/v4"

	"github.com/dendra-hw/dendra/internal/graph"
)

// A Matrix is weights that stand in the network itself: a row for each member, and a column for each source.
type Matrix []Row

// A Row is the weights of one member. A 0 makes no synapse.
type Row []float64

func (d *decoder) matrix(e entry) Matrix {
	m := Matrix{}
	for _, node := range d.List(e.key, e.Node) {
		if node = resolve(node); node.Kind != yaml.SequenceNode {
			d.fail(node, "a row of the matrix is no list", "write a list for each member, as in [[0, 1.5], [1.5, 0]]")
			return nil
		}
		m = append(m, Row(each(d, entry{e.key, node}, (*decoder).real)))
	}
	return m
}

func (e *elaborator) wireMatrix(m Matrix, sources int, on *site, at place) wiring {
	w, members := new(tabulated), int(on.neuron.size)
	if len(m) != members {
		e.fail(at, fmt.Sprintf("the matrix has %d rows, but the number of members is %d", len(m), members), "give a row for each member")
		return w
	}
	for i, row := range m {
		here := place{at.item(i), at.path}
		if len(row) != sources {
			e.fail(here, fmt.Sprintf("row %d has %d weights, but the number of sources is %d", i+1, len(row), sources), "write 0 where there is no synapse")
			return new(tabulated)
		}
		for column, weight := range row {
			if what, fix := weightMistake(weight, on.node.Kind); what != "" {
				e.fail(place{here.item(column), at.path}, fmt.Sprintf("weight %v %s", weight, what), fix)
				return new(tabulated)
			} else if weight != 0 {
				w.total++
			}
		}
	}
	w.Lists = graph.Group(members, func(add func(int32, connection)) {
		for member, row := range m {
			for column, weight := range row {
				if weight != 0 {
					add(int32(member), connection{column: int32(column), weight: weight})
				}
			}
		}
	})
	return w
}
