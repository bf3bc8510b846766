package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dendra-hw/dendra/internal/noise"
)

// Check validates a network that came from a file rather than from Elaborate.
func (f *Flat) Check() error {
	if f.Tick < 1 || len(f.Neurons) == 0 || f.Sources() > MaxSources || len(f.Nodes) > MaxNodes {
		return errors.New("the network's tick or size is out of range")
	}
	if err := f.checkNodes(); err != nil {
		return err
	}
	if err := cmp.Or(f.checkSynapses(), f.checkOutputs()); err != nil {
		return err
	}
	for _, k := range kinds {
		if err := k.check(f); err != nil {
			return err
		}
	}
	return cmp.Or(f.checkSensor(), f.checkCoding())
}

func (f *Flat) checkNodes() error {
	var neuron, synapses int32
	var awaited []int32 // the parent of each finished subtree; a node follows its children at once
	for i, n := range f.Nodes {
		var children int32
		for ; len(awaited) > 0 && awaited[len(awaited)-1] == int32(i); children++ {
			awaited = awaited[:len(awaited)-1]
		}
		if n.Neuron != neuron || int(neuron) >= len(f.Neurons) {
			return fmt.Errorf("node %d lies outside its neuron", i)
		}
		soma := f.Neurons[neuron].Soma
		placed := n.Kind == PlateauSegment && int32(i) < n.Parent && n.Parent <= soma && int(soma) < len(f.Nodes)
		if int32(i) == soma {
			placed = PlateauSoma <= n.Kind && n.Kind < KindCount && n.Parent == NoParent && !n.Retrigger && len(awaited) == 0
			neuron++
		}
		if !placed || !isDuration(n.Length) || n.Need < 0 || n.Need > children || n.SynapseEnd < synapses {
			return fmt.Errorf("node %d is malformed", i)
		}
		if synapses = n.SynapseEnd; n.Parent != NoParent {
			awaited = append(awaited, n.Parent)
		}
	}
	if int(neuron) != len(f.Neurons) || int(synapses) != len(f.Synapses) {
		return errors.New("the network has neurons without nodes, or synapses without a node")
	}
	return nil
}

func (f *Flat) checkSynapses() error {
	for node, n := range f.Nodes {
		for i, s := range f.SynapsesOf(int32(node)) {
			weighs := s.Weight >= -MaxWeight && (s.Weight != 0 || s.Plastic)
			draws := 0 <= s.Chance && s.Chance <= Certain && 0 <= s.Ordinal && s.Ordinal < noise.Ordinals
			if s.Source < 0 || int(s.Source) >= f.Sources() || !weighs || !draws || !isDuration(s.Delay) || !isDuration(s.Pulse) ||
				s.Shunt && n.Kind != PlateauSegment {
				return fmt.Errorf("synapse %d is malformed", int(f.FirstSynapse(int32(node)))+i)
			}
		}
	}
	return nil
}

func (f *Flat) checkOutputs() error {
	for i, output := range f.Outputs {
		if output < 0 || int(output) >= len(f.Neurons) || i > 0 && output <= f.Outputs[i-1] {
			return fmt.Errorf("output %d is malformed", i)
		}
	}
	return nil
}

func isDuration(ticks int32) bool { return 1 <= ticks && ticks <= MaxDuration }
