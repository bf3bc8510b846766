package rtl

import (
	"fmt"
	"slices"
	"strings"
)

// A signal is a bit of a lean counter: a net if it is being written, and nothing if it is only being costed.
type signal interface{ net | struct{} }

// An addend is a bit with its weight.
type addend[S signal] struct {
	bit    S
	weight int64
}

// A kit is what lean counters are built from.
type kit[S signal] interface {
	constant(value bool) S
	drop(bit S) // it cannot change the answer
	not(bit S) S
	or(bits []S) S
	halve(bits []S, roundUp bool) []S
	tally(bits []S, threshold int64) S
}

// highestTally is the highest threshold of the cell that ends a lean counter.
const highestTally = 3

// reaches builds the bit that says whether the weights of the set bits reach a threshold. It never forms their sum:
// it halves the weights and the threshold until a tally can take over. It overwrites the addends.
func reaches[S signal](k kit[S], addends []addend[S], threshold int64) S {
	var total int64
	for i, a := range addends {
		if a.weight < 0 {
			addends[i], threshold = addend[S]{k.not(a.bit), -a.weight}, threshold-a.weight
		}
		total += addends[i].weight
	}
	switch {
	case threshold <= 0 || threshold > total:
		for _, a := range addends {
			k.drop(a.bit)
		}
		return k.constant(threshold <= 0)
	case threshold > total-threshold+1: // it is cheaper to count what is missing
		for i, a := range addends {
			addends[i].bit = k.not(a.bit)
		}
		return k.not(reaches(k, addends, total-threshold+1))
	}

	var bits []S
	rest := addends[:0]
	for _, a := range addends {
		if a.weight >= threshold {
			bits, total = append(bits, a.bit), total-a.weight
		} else {
			rest = append(rest, a)
		}
	}
	switch {
	case len(bits) > 0 && total < threshold:
		reaches(k, rest, threshold) // drops them
		return k.or(bits)
	case len(bits) > 0:
		return k.or(append(bits, reaches(k, rest, threshold)))
	case threshold <= highestTally:
		for _, a := range addends {
			bits = append(bits, slices.Repeat([]S{a.bit}, int(a.weight))...)
		}
		return k.tally(bits, threshold)
	}
	return reaches(k, halved(k, addends, threshold%2 == 1), (threshold+1)/2)
}

// halved returns addends whose sum is half that of the given ones.
func halved[S signal](k kit[S], addends []addend[S], roundUp bool) []addend[S] {
	var odd []S
	rest := addends[:0]
	for _, a := range addends {
		if a.weight%2 == 1 {
			odd = append(odd, a.bit)
		}
		if a.weight > 1 {
			rest = append(rest, addend[S]{a.bit, a.weight / 2})
		}
	}
	if len(odd) > 1 {
		odd = k.halve(odd, roundUp)
	} else if len(odd) == 1 && !roundUp {
		k.drop(odd[0])
		odd = nil
	}
	for _, bit := range odd {
		rest = append(rest, addend[S]{bit, 1})
	}
	return rest
}

// A treeWriter writes one lean counter into a module.
type treeWriter struct {
	*generator
	into  *body
	name  string
	owner string // for Verilog.Instances; empty outside the top module
	cells int
}

func (g *generator) tree(into *body, name string, addends []addend[net], threshold int64, owner string) string {
	return bus([]net{reaches(&treeWriter{generator: g, into: into, name: name, owner: owner}, addends, threshold)})
}

func (w *treeWriter) constant(value bool) net { return net{Flag("", value).Value, scalar} }

func (w *treeWriter) drop(bit net) { w.into.idle = append(w.into.idle, bus([]net{bit})) }

func (w *treeWriter) not(bit net) net {
	if name, inverted := strings.CutPrefix(bit.name, "~"); inverted {
		return net{name, bit.bit}
	}
	return net{"~" + bit.name, bit.bit}
}

func (w *treeWriter) or(bits []net) net {
	if len(bits) == 1 {
		return bits[0]
	}
	return net{"(" + anyNet(bits) + ")", scalar}
}

func (w *treeWriter) next(role string) (instance string) {
	w.cells++
	if instance = fmt.Sprint(w.name, "_", role, w.cells); w.owner != "" {
		w.instances[instance] = w.owner
	}
	return instance
}

func (w *treeWriter) halve(bits []net, roundUp bool) []net {
	instance, up := w.next("halve"), 0
	if roundUp {
		up = 1
	}
	halves := bitsOf(instance+"_out", (len(bits)+up)/2)
	w.into.wires(vector(len(halves)), instance+"_out")
	w.cell(w.into, "halve", instance, []Binding{Number("INPUTS", len(bits)), Number("ROUND_UP", up)},
		[]Binding{{"bits_i", bus(bits)}, {"halves_o", instance + "_out"}})
	return halves
}

func (w *treeWriter) tally(bits []net, threshold int64) net {
	instance := w.next("tally")
	w.into.wires("", instance+"_out")
	w.cell(w.into, "tally", instance, []Binding{Number("INPUTS", len(bits)), Number("THRESHOLD", int(threshold))},
		[]Binding{{"bits_i", bus(bits)}, {"reached_o", instance + "_out"}})
	return net{instance + "_out", scalar}
}
