package main

import (
	_ "embed"
	"fmt"
	"math"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

//go:embed brian_leaky.py
var leakyScript string

// A leakyModel is a network of equal LIF somas, in units of their threshold.
type leakyModel struct {
	Neurons, Inputs, Ticks, Refractory int64
	Decay, CurrentDecay                float64
	Sources, Targets                   []int32
	Weights                            []float64
}

func describeLeaky(job sim.Job) leakyModel {
	f, first := job.Network, job.Network.Membranes[0]
	m := leakyModel{
		Neurons: int64(len(f.Neurons)), Inputs: int64(len(f.Inputs)), Ticks: job.Ticks, Refractory: int64(f.Nodes[0].Length),
		Decay: float64(first.Decay) / model.NoDecay, CurrentDecay: float64(first.CurrentDecay) / model.NoDecay,
	}
	for node, s := range f.AllSynapses() {
		m.Sources, m.Targets = append(m.Sources, s.Source), append(m.Targets, node)
		m.Weights = append(m.Weights, float64(s.Weight)/float64(f.MembraneOf(node).Threshold))
	}
	return m
}

func (leakyModel) script() string              { return leakyScript }
func (leakyModel) neuron(_, index int32) int32 { return index }

// check compares only the numbers of spikes. Brian2 computes in floating point, so in a recurrent network single spikes soon differ.
func (leakyModel) check(got, want []spike.Event) error {
	const tolerance = 0.01
	if len(got) == 0 || math.Abs(float64(len(want))/float64(len(got))-1) > tolerance {
		return fmt.Errorf("there are %d spikes in Brian2, and %d in the emulator", len(got), len(want))
	}
	return nil
}
