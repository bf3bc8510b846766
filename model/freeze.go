package model

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// A Table is a file that a network names.
type Table struct {
	Path string
	Data []byte
}

// Learned returns the synapses with the weights of a state.
func (f *Flat) Learned(s *State) []Link {
	links, plastic := slices.Clone(f.Synapses), s.Plastic
	for _, i := range f.PlasticSynapses() {
		links[i].Weight, plastic = plastic[0].Weight, plastic[1:]
	}
	return links
}

// Freeze returns an ordinary network that, from rest, does what this one does with learning off and with what it had
// learned in a state. The new network names tables that are yet to be written: STEM.1.csv and so on.
func (n *Network) Freeze(state *State, stem string) (*Network, []Table, error) {
	e := newElaborator(n, nil)
	flat, _, err := e.network(n)
	if err != nil {
		return nil, nil, err
	}
	if !flat.Learns() {
		return nil, nil, errors.New("the network learns nothing, so there is nothing to freeze")
	}
	if err := state.Check(flat); err != nil {
		return nil, nil, err
	}
	if flat.Memory != nil {
		return n.freezeMemory(flat, state.Memory), nil, nil
	}
	frozen, z := *n, freezer{elaborator: e, links: flat.Learned(state), stem: stem}
	frozen.Neurons = slices.Clone(n.Neurons)
	for i := range frozen.Neurons {
		if neuron := &frozen.Neurons[i]; neuron.STDP != nil {
			z.fixWeights(neuron)
		}
	}
	return &frozen, z.tables, nil
}

type freezer struct {
	*elaborator
	links  []Link
	stem   string
	tables []Table
}

// addTable returns the path of a new table.
func (z *freezer) addTable(rows [][]string) string {
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // memory does not fail
	z.tables = append(z.tables, Table{fmt.Sprintf("%s.%d.csv", z.stem, len(z.tables)+1), text.Bytes()})
	return z.tables[len(z.tables)-1].Path
}

// fixWeights turns each entry that learns into a list of edges, and holds the soma to its integers.
func (z *freezer) fixWeights(n *Neuron) {
	g := z.groups[normal(n.Name)]
	membrane := z.MembraneOf(z.Neurons[g.first-z.Spiker(0)].Soma)
	entries := n.Synapses
	n.STDP, n.LIF, n.Synapses = nil, new(*n.LIF), nil
	n.LIF.Scale, n.LIF.Bits = &membrane.Scale, new(int(membrane.Bits))
	for i, s := range entries {
		// A random choice is listed too, as it depends on how many come before it.
		if valueOr(s.Plastic, true) || s.Choose != nil {
			hasDelays := s.Delay == "" && (s.Delays != "" || s.Edges != "")
			rows := z.edges(g, i, membrane.Scale, hasDelays)
			if len(rows) == 1 {
				continue
			}
			s = Synapse{From: s.From, Delay: s.Delay, Probability: s.Probability, Edges: z.addTable(rows)}
		}
		s.Plastic = nil
		n.Synapses = append(n.Synapses, s)
	}
}

// edges returns a header, and a row for each synapse of an entry that has a weight.
func (z *freezer) edges(g group, entry int, scale float64, hasDelays bool) [][]string {
	columns := weightColumn + 1
	if hasDelays {
		columns++
	}
	rows := [][]string{[]string{"source", "target", "weight", "delay"}[:columns]}
	for member := range g.size {
		made := z.entrySpans[g.first-z.Spiker(0)+member][entry]
		for _, link := range z.links[made.first:][:made.count] {
			if link.Weight != 0 {
				weight := strconv.FormatFloat(float64(link.Weight)/scale, 'g', -1, 64)
				rows = append(rows, []string{z.SourceName(link.Source), g.member(int(member)), weight, strconv.Itoa(int(link.Delay))}[:columns])
			}
		}
	}
	return rows
}
