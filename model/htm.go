package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// HTM makes an entry of the neurons a sequence memory: columns of cells whose segments learn what comes next.
// docs/htm.md has the rule.
type HTM struct {
	Proximal  string  `yaml:"proximal"` // a group or range of inputs, one for each column
	Cells     *int    `yaml:"cells,omitempty"`
	Segments  *int    `yaml:"segments,omitempty"`
	Synapses  *int    `yaml:"synapses,omitempty"`
	Threshold *int    `yaml:"threshold,omitempty"`
	Match     *int    `yaml:"match,omitempty"`
	Apical    *Apical `yaml:"apical,omitempty,flow"`

	Initial    *int `yaml:"initial,omitempty"`
	Connected  *int `yaml:"connected,omitempty"`
	Increment  *int `yaml:"increment,omitempty"`
	Decrement  *int `yaml:"decrement,omitempty"`
	Punishment *int `yaml:"punishment,omitempty"`

	Dead      Sources  `yaml:"dead,omitempty,flow"`
	DeadShare *float64 `yaml:"dead_share,omitempty"` // of all cells, chosen by the wiring seed
}

// Apical gives each cell of a sequence memory segments that take feedback.
type Apical struct {
	From      string `yaml:"from"` // a group or range of inputs
	Segments  *int   `yaml:"segments,omitempty"`
	Threshold *int   `yaml:"threshold,omitempty"`
	Match     *int   `yaml:"match,omitempty"`
}

var htmFields = map[string]field[HTM]{
	"proximal":   func(d *decoder, h *HTM, e entry) { h.Proximal = d.text(e) },
	"cells":      func(d *decoder, h *HTM, e entry) { h.Cells = d.integer(e) },
	"segments":   func(d *decoder, h *HTM, e entry) { h.Segments = d.integer(e) },
	"synapses":   func(d *decoder, h *HTM, e entry) { h.Synapses = d.integer(e) },
	"threshold":  func(d *decoder, h *HTM, e entry) { h.Threshold = d.integer(e) },
	"match":      func(d *decoder, h *HTM, e entry) { h.Match = d.integer(e) },
	"initial":    func(d *decoder, h *HTM, e entry) { h.Initial = d.permanence(e) },
	"connected":  func(d *decoder, h *HTM, e entry) { h.Connected = d.permanence(e) },
	"increment":  func(d *decoder, h *HTM, e entry) { h.Increment = d.permanence(e) },
	"decrement":  func(d *decoder, h *HTM, e entry) { h.Decrement = d.permanence(e) },
	"punishment": func(d *decoder, h *HTM, e entry) { h.Punishment = d.permanence(e) },
	"dead":       func(d *decoder, h *HTM, e entry) { h.Dead = d.sources(e) },
	"dead_share": func(d *decoder, h *HTM, e entry) { h.DeadShare = d.probability(e) },
	"apical": func(d *decoder, h *HTM, e entry) {
		h.Apical = new(Apical)
		mapping(d, e, "apical", apicalFields, h.Apical)
	},
}

var apicalFields = map[string]field[Apical]{
	"from":      func(d *decoder, a *Apical, e entry) { a.From = d.text(e) },
	"segments":  func(d *decoder, a *Apical, e entry) { a.Segments = d.integer(e) },
	"threshold": func(d *decoder, a *Apical, e entry) { a.Threshold = d.integer(e) },
	"match":     func(d *decoder, a *Apical, e entry) { a.Match = d.integer(e) },
}

func (d *decoder) permanence(e entry) *int {
	return scalar(d, e, "a whole number of 256ths, such as 54 for 0.21", strconv.Atoi)
}

var memoryKind = kind{
	key:      "htm",
	isChosen: func(n *Neuron) bool { return isHTM(*n) },
	decode:   func(d *decoder, n *Neuron, e entry) { n.HTM = section(d, e, "htm", htmFields) },
	excludes: []string{"size", "stdp", "threshold", "need", "refractory", "spread", "synapses", "branches"},
	instead:  `a sequence memory has only a name and the keys under "htm"`,

	behaviour: memoryCell{},
}

// A memoryCell comes from memoryNetwork and no template, so most of what it embeds is never asked.
type memoryCell struct{ plateauNode }

func (memoryCell) check(f *Flat) error { return f.checkMemory() }

func isHTM(n Neuron) bool { return n.HTM != nil }

// memoryNetwork elaborates the neurons of a network that has a sequence memory.
func (e *elaborator) memoryNetwork(n *Network, top place) (*Flat, Problems, error) {
	which := slices.IndexFunc(n.Neurons, isHTM)
	population := n.Neurons[which]
	owner := place{population.at, fmt.Sprintf("neuron %q", population.Name)}
	if len(n.Neurons) > 1 {
		e.fail(owner.key("htm"), "a sequence memory cannot share a network with other neurons",
			`give it a network of its own; "dendra freeze" turns a trained one into ordinary neurons, which can`)
		return nil, nil, inFileOrder(e.problems)
	}
	if n.Schedule != nil {
		e.fail(top.key("schedule"), "a sequence memory has no sampling neurons to schedule", `remove "schedule"`)
	}
	if n.Encoding != nil {
		e.fail(top.key("encoding"), "a sequence memory does not classify rows", `remove "encoding"; "dendra predict" codes a stream of symbols`)
	}
	for _, input := range n.Inputs {
		if input.Rate != "" {
			e.fail(place{input.at, "inputs"}.key("rate"), "a sequence memory takes no random inputs", `remove "rate", and give the spikes in a file`)
			return nil, nil, inFileOrder(e.problems)
		}
	}
	e.checkNeuronKeys(&population, owner, memoryKind.instead)

	// The number of cells follows from the inputs, so those are declared first, alone.
	e.declareAll(&Network{Inputs: n.Inputs})
	m := e.memory(population.HTM, owner.key("htm"))
	if len(e.problems) > 0 {
		return nil, nil, inFileOrder(e.problems)
	}
	e.groups, e.sources = map[string]group{}, 0
	population.Size = new(int(m.CellCount()))
	inputs, neurons, _ := e.declareAll(&Network{Inputs: n.Inputs, Neurons: []Neuron{population}})
	outputs := e.outputs(n.Outputs, top.key("outputs"))
	e.Sensor, m.Dead = e.sensor(n.Sensor), e.deadCells(population.HTM, neurons[0])
	if len(e.problems) > 0 {
		return nil, nil, inFileOrder(e.problems)
	}
	e.nameInputs(inputs)
	e.addCells(m, neurons[0])
	e.selectOutputs(outputs, n.Outputs == nil)
	e.Memory, e.trees = m, n.Neurons
	return new(e.Flat), inFileOrder(e.warnings), nil
}

func (e *elaborator) memory(h *HTM, at place) *Memory {
	m := &Memory{
		Cells:      e.bounded(h.Cells, 32, 1, MaxCells, at, "cells"),
		Synapses:   e.bounded(h.Synapses, 32, 1, MaxSegmentSize, at, "synapses"),
		Initial:    e.bounded(h.Initial, 54, 1, MaxPermanence, at, "initial"),
		Connected:  e.bounded(h.Connected, 128, 1, MaxPermanence, at, "connected"),
		Increment:  e.bounded(h.Increment, 26, 0, MaxPermanence, at, "increment"),
		Decrement:  e.bounded(h.Decrement, 26, 0, MaxPermanence, at, "decrement"),
		Punishment: e.bounded(h.Punishment, 3, 0, MaxPermanence, at, "punishment"),
	}
	m.Proximal = e.inputRange(h.Proximal, at, "proximal")
	m.Basal = e.zone(h.Segments, h.Threshold, h.Match, min(m.Synapses, m.Proximal.Count), at)
	if a, at := h.Apical, at.key("apical"); a != nil {
		m.Feedback = e.inputRange(a.From, at, "from")
		m.Apical = e.zone(a.Segments, a.Threshold, a.Match, min(m.Synapses, m.Feedback.Count), at)
		if m.Feedback.overlaps(m.Proximal) {
			e.fail(at.key("from"), "an input cannot be both proximal and apical", "give the feedback inputs of its own")
		}
	}
	if !m.withinLimits() {
		e.fail(at, fmt.Sprintf("%d columns of %d cells, each with %d segments of %d synapses, are too many",
			m.Proximal.Count, m.Cells, m.Slots(), m.Synapses),
			fmt.Sprintf("stay within %d inputs, %d segments and %d synapses in all", MaxMemoryInputs, MaxMemorySegments, MaxMemorySynapses))
	}
	return m
}

// zone elaborates one kind of segment, which can have at most reach synapses from spiking sources.
func (e *elaborator) zone(segments, threshold, match *int, reach int32, at place) Zone {
	z := Zone{Segments: e.bounded(segments, 1, 1, MaxSegments, at, "segments")}
	if reach == 0 {
		return z // its inputs are at fault
	}
	z.Threshold = e.bounded(threshold, min(15, reach-reach/4), 1, reach, at, "threshold")
	z.Match = e.bounded(match, z.Threshold, 1, z.Threshold, at, "match")
	return z
}

func (e *elaborator) bounded(given *int, fallback, least, most int32, at place, key string) int32 {
	value := valueOr(given, int(fallback))
	if value < int(least) || value > int(most) {
		e.fail(at.key(key), fmt.Sprintf("%s is %d", key, value), fmt.Sprintf("give %d to %d", least, most))
		return fallback
	}
	return int32(value)
}

func (e *elaborator) inputRange(reference string, at place, key string) Lines {
	if reference == "" {
		if at.key(key) == at && len(e.problems) == 0 { // otherwise the decoder has said so
			e.fail(at, fmt.Sprintf("%q is missing", key), fmt.Sprintf(`add "%s: NAME", naming a group of inputs`, key))
		}
		return Lines{}
	}
	s, _ := e.lookUp(reference, at.key(key))
	return Lines{s.first, s.count}
}

// deadCells lists the cells that are switched off. A larger share includes the cells of a smaller one.
func (e *elaborator) deadCells(h *HTM, cells group) (dead []int32) {
	at := cells.at.key("htm")
	isDead := make([]bool, cells.size)
	if share := valueOr(h.DeadShare, 0); !(0 <= share && share <= 1) {
		e.fail(at.key("dead_share"), fmt.Sprintf("dead_share %v is not between 0 and 1", share), "write 40% as 0.4")
	} else if share > 0 {
		order := e.wiringStream(&site{neuron: cells, node: &Node{}}).Perm(len(isDead))
		for _, cell := range order[:int(math.Round(share*float64(cells.size)))] {
			isDead[cell] = true
		}
	}
	for i, name := range h.Dead {
		item := place{at.key("dead").item(i), at.path}
		if s, isCell := e.lookUp(name, item); isCell {
			copy(isDead[s.first-cells.first:], slices.Repeat([]bool{true}, int(s.count)))
		} else if s.count > 0 {
			e.fail(item, fmt.Sprintf("%q is an input, not a cell", name), fmt.Sprintf("list cells, such as %s.0", cells.name))
		}
	}
	for cell, off := range isDead {
		if off {
			dead = append(dead, int32(cell))
		}
	}
	return dead
}

// addCells gives each cell its nodes, by which its spikes and plateaus are named.
func (e *elaborator) addCells(m *Memory, cells group) {
	names := m.slotNames()
	e.Nodes, e.Neurons = make([]Node, 0, m.SegmentCount()+cells.size), make([]Tree, 0, cells.size)
	for cell := range cells.size {
		soma := int32(len(e.Nodes) + len(names))
		for _, name := range names {
			e.Nodes = append(e.Nodes, Node{Name: name, Kind: PlateauSegment, Neuron: cell, Parent: soma, Length: 1})
		}
		e.Nodes = append(e.Nodes, Node{Kind: MemoryCell, Neuron: cell, Parent: NoParent, Length: 1})
		e.Neurons = append(e.Neurons, Tree{Name: cells.member(int(cell)), Soma: soma})
	}
}
