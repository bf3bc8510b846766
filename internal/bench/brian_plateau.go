package main

import (
	_ "embed"
	"slices"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

//go:embed brian_plateau.py
var plateauScript string

// A plateauModel is a network of plateau trees, with the limits that its script states.
type plateauModel struct {
	Inputs, Nodes int
	Ticks         int64
	PulseLength   int32
	Pulses        []sharedPulse
	Terms         [][2]int32 // a pulse, and a node that counts it
	Kinds         []treeKind
}

type sharedPulse struct{ Source, Delay int32 }

// A treeKind is the neurons of one shape.
type treeKind struct {
	Shape               []treeNode
	Neurons, FirstNodes []int32
}

type treeNode struct {
	Parent, Need, Length int32 // the parent counts from the tree's first node
	Threshold            int64
}

func describePlateaus(job sim.Job) plateauModel {
	f := job.Network
	m := plateauModel{Inputs: len(f.Inputs), Nodes: len(f.Nodes), Ticks: job.Ticks}
	numbers := map[sharedPulse]int32{}
	for node, s := range f.AllSynapses() {
		pulse := sharedPulse{s.Source, s.Delay}
		if _, known := numbers[pulse]; !known {
			numbers[pulse], m.Pulses = int32(len(m.Pulses)), append(m.Pulses, pulse)
		}
		m.PulseLength, m.Terms = s.Pulse, append(m.Terms, [2]int32{numbers[pulse], node})
	}
	var first int32
	for number, neuron := range f.Neurons {
		var shape []treeNode
		for _, n := range f.Nodes[first : neuron.Soma+1] {
			shape = append(shape, treeNode{max(n.Parent-first, -1), n.Need, n.Length, n.Threshold})
		}
		i := slices.IndexFunc(m.Kinds, func(k treeKind) bool { return slices.Equal(k.Shape, shape) })
		if i < 0 {
			i, m.Kinds = len(m.Kinds), append(m.Kinds, treeKind{Shape: shape})
		}
		kind := &m.Kinds[i]
		kind.Neurons, kind.FirstNodes, first = append(kind.Neurons, int32(number)), append(kind.FirstNodes, first), neuron.Soma+1
	}
	return m
}

func (plateauModel) script() string                      { return plateauScript }
func (m plateauModel) neuron(group, index int32) int32   { return m.Kinds[group].Neurons[index] }
func (plateauModel) check(got, want []spike.Event) error { return checkEqual("Brian2", got, want) }
