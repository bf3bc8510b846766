package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Arbiter Schedule

const (
	// HeatBits is the number of fraction bits in a heat.
	HeatBits = 8
	// Coldest is the heat of a schedule's lowest temperature, which leaves the noise as it is.
	Coldest = 1 << HeatBits
)

// The limits of sampling somas, which keep their arithmetic within 32 bits.
const (
	MaxPotential  = 1 << 30 // a bias and the weights of one sign, together
	MaxStages     = 256
	MaxHeat       = 1<<16 - 1
	MaxReluctance = 5000 // above that of the longest hold
)

// An Arbiter chooses among consecutive neurons with sampling somas: a winner-take-all group, or one neuron alone.
// A member's bias is the negative of its soma's Threshold, and its soma's Length is the time for which it holds.
type Arbiter struct {
	First, Size int32 // its neurons
	Phase       int32 // it takes its turns at the ticks that leave this remainder by the Period
	Ordinal     int32 // of its first member's draws; the other members' follow, and then that of resting
	Rests       bool  // it may choose no member
	Reluctance  int32 // what resting adds to its noise: the logarithm of the hold in periods
}

// Draws returns how many ordinals the arbiter takes.
func (a *Arbiter) Draws() int32 {
	if a.Rests {
		return a.Size + 1
	}
	return a.Size
}

// A Schedule is what all arbiters share. It is empty in a network without any.
type Schedule struct {
	Period int32
	Heats  []int32 // by stage: its temperature over the lowest, out of Coldest
	Stage  int32   // the ticks of each
	Repeat bool    // the first stage follows the last, which otherwise never ends
	Scale  float64 // the integer that stands for a weight of 1 in the network file
}

// Heat returns the heat at a tick.
func (s *Schedule) Heat(tick int64) int32 { return s.Heats[s.StageAt(tick)] }

// StageAt returns the number of the stage that a tick lies in.
func (s *Schedule) StageAt(tick int64) int32 {
	stage, stages := tick/int64(s.Stage), int64(len(s.Heats))
	if s.Repeat {
		return int32(stage % stages)
	}
	return int32(min(stage, stages-1))
}

// ArbiterOf returns the arbiter of a node, or nil if it is no sampling soma.
func (f *Flat) ArbiterOf(node int32) *Arbiter {
	if n := &f.Nodes[node]; n.Kind == SamplingSoma {
		return &f.Arbiters[f.Neurons[n.Neuron].Arbiter]
	}
	return nil
}

// missesEveryTurn reports whether a node is a sampling soma whose hold, with so many ticks left, ends before its next turn.
func (f *Flat) missesEveryTurn(kind Kind, left int32) bool {
	return kind == SamplingSoma && left <= f.Schedule.Period
}

// potentials returns the lowest and the highest potential of a sampling neuron.
func (f *Flat) potentials(neuron int32) (lowest, highest int64) {
	soma := f.Neurons[neuron].Soma
	lowest, highest = -f.Nodes[soma].Threshold, -f.Nodes[soma].Threshold
	for _, s := range f.SynapsesOf(soma) {
		lowest, highest = lowest+int64(min(s.Weight, 0)), highest+int64(max(s.Weight, 0))
	}
	return lowest, highest
}

func (f *Flat) potentialFits(neuron int32) bool {
	lowest, highest := f.potentials(neuron)
	return max(-lowest, highest) <= MaxPotential
}

func (f *Flat) checkArbiters() error {
	if s := &f.Schedule; len(f.Arbiters) > 0 && (!isDuration(s.Period) || !isDuration(s.Stage) || !(s.Scale > 0) ||
		len(s.Heats) == 0 || len(s.Heats) > MaxStages || slices.Min(s.Heats) < Coldest || slices.Max(s.Heats) > MaxHeat) {
		return errors.New("the schedule is malformed")
	}
	var next int32 // the first neuron that no arbiter has yet
	for i := range f.Arbiters {
		a := &f.Arbiters[i]
		if a.First < next || a.Size < 1 || int(a.First)+int(a.Size) > len(f.Neurons) || !f.isSound(a, int32(i)) {
			return fmt.Errorf("arbiter %d is malformed", i)
		}
		next = a.First + a.Size
	}
	for neuron, tree := range f.Neurons {
		if f.Nodes[tree.Soma].Kind != SamplingSoma {
			continue
		}
		if i := int(tree.Arbiter); i < 0 || i >= len(f.Arbiters) || uint32(int32(neuron)-f.Arbiters[i].First) >= uint32(f.Arbiters[i].Size) {
			return fmt.Errorf("neuron %d has no arbiter", neuron)
		}
	}
	return nil
}

func (f *Flat) isSound(a *Arbiter, index int32) bool {
	hold := f.Nodes[f.Neurons[a.First].Soma].Length
	for neuron := a.First; neuron < a.First+a.Size; neuron++ {
		soma := &f.Nodes[f.Neurons[neuron].Soma]
		if soma.Kind != SamplingSoma || f.Neurons[neuron].Arbiter != index || soma.Length != hold || !f.potentialFits(neuron) {
			return false
		}
	}
	return hold%f.Schedule.Period == 0 && 0 <= a.Phase && a.Phase < f.Schedule.Period &&
		0 <= a.Ordinal && a.Ordinal <= noise.Ordinals-a.Draws() && 0 <= a.Reluctance && a.Reluctance <= MaxReluctance
}
