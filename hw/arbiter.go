package hw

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
	// Coldest is the lowest heat, which leaves the noise as it is.
	Coldest = 1 << HeatBits

	// These keep a score within 32 bits.
	hottest, mostReluctance, widestPotential = 1<<16 - 1, 5000, 1 << 30
	mostStages                               = 256
)

// Arbiters have no pipelined form, as they nearly always lie in loops of one tick.
var samplingKind = kind{sums: true, unpipelined: true, check: (*Design).checkArbiters}

// An Arbiter fires at most one of the sampling somas of consecutive neurons: in each tick of its phase in which none of
// them is running, the one whose drive, bias and noise add up to the most. Its state is their monoflops.
type Arbiter struct {
	First      int32   // its first neuron
	Biases     []int32 // by member
	Phase      int32
	Ordinal    int32 // of its first member's draws; the other members' follow, and then that of resting
	Rests      bool  // no member fires unless it beats the noise of resting
	Reluctance int32 // added to that noise before it is heated
}

// A Schedule is the two counters that all arbiters share. Their state follows from the tick.
type Schedule struct {
	Period int32
	Heats  []int32 // by stage, out of Coldest
	Stage  int32   // the ticks of each
	Repeat bool    // the first stage follows the last, which otherwise never ends
}

// Size returns the number of members.
func (a *Arbiter) Size() int32 { return int32(len(a.Biases)) }

// Members returns an arbiter's neurons.
func (d *Design) Members(a *Arbiter) []Neuron { return d.Neurons[a.First : a.First+a.Size()] }

// Hold returns the length of the monoflops of an arbiter's members.
func (d *Design) Hold(a *Arbiter) int32 { return d.Nodes[d.Neurons[a.First].Soma].Length }

// ArbiterOf returns a node's arbiter, or nil if it is no SamplingSoma.
func (d *Design) ArbiterOf(node NodeID) *Arbiter {
	if n := &d.Nodes[node]; n.Kind == SamplingSoma {
		return &d.Arbiters[d.Neurons[n.Neuron].Arbiter]
	}
	return nil
}

// Draws reports whether anything in the design reads the noise.
func (d *Design) Draws() bool { return len(d.Gates) > 0 || len(d.Arbiters) > 0 }

// Noise returns the range of a Gumbel variate with an offset, at any of the heats.
func (s *Schedule) Noise(offset int32) Range {
	heat := slices.Max(s.Heats)
	return Range{min(0, (noise.LowestGumbel+offset)*heat>>HeatBits), (noise.HighestGumbel + offset) * heat >> HeatBits}
}

func (d *Design) checkArbiters() error {
	if s := &d.Schedule; len(d.Arbiters) > 0 && (!isLength(s.Period) || !isLength(s.Stage) ||
		len(s.Heats) == 0 || len(s.Heats) > mostStages || slices.Min(s.Heats) < Coldest || slices.Max(s.Heats) > hottest) {
		return errors.New("the schedule is malformed")
	}
	var next, members int
	for i := range d.Arbiters {
		a := &d.Arbiters[i]
		if int(a.First) < next || len(a.Biases) == 0 || int(a.First)+len(a.Biases) > len(d.Neurons) || !d.arbitrates(a, int32(i)) {
			return fmt.Errorf("arbiter %d is malformed", i)
		}
		next, members = int(a.First+a.Size()), members+len(a.Biases)
	}
	for _, n := range d.Neurons {
		if d.Nodes[n.Soma].Kind == SamplingSoma {
			members--
		}
	}
	if members != 0 {
		return errors.New("a sampling soma has no arbiter")
	}
	return nil
}

func (d *Design) arbitrates(a *Arbiter, index int32) bool {
	for i, n := range d.Members(a) {
		soma, bias := &d.Nodes[n.Soma], int64(a.Biases[i])
		lowest, highest := DriveRange(d.TermsOf(n.Soma))
		if soma.Kind != SamplingSoma || n.Arbiter != index || soma.Length != d.Hold(a) ||
			max(highest+bias, -lowest-bias) > widestPotential {
			return false
		}
	}
	draws := len(a.Biases)
	if a.Rests {
		draws++
	}
	return d.Hold(a)%d.Schedule.Period == 0 && within(a.Phase, int(d.Schedule.Period)) &&
		within(a.Ordinal, noise.Ordinals-draws+1) && within(a.Reluctance, mostReluctance+1)
}
