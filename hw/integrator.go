package hw

import (
	"fmt"
	"math"
	"math/bits"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Integrator Range

const (
	// DecayBits is the number of fraction bits in an integrator's decays.
	DecayBits = 30
	// NoDecay is the decay that leaves everything.
	NoDecay = 1 << DecayBits
	// Never is a threshold that no potential reaches.
	Never = math.MaxInt32
	// widest bounds an integrator's state and input, so that their sums fit 32 bits.
	widest = 1 << 29
)

var leakyKind = kind{sums: true, showsState: true, check: (*Design).checkIntegrators}

// An Integrator is the leaky accumulator of a LeakySoma. In each tick it adds the node's drive and its bias, through
// a current if it has one, to its potential. Its state is those two, and whether it had to cut one to its range.
type Integrator struct {
	Soma         NodeID
	Decay        int32 // out of NoDecay
	CurrentDecay int32 // likewise; 0 if there is no current
	Bias         int32
	Threshold    int32
	Reset        int32 // the potential after a spike or, with Subtract, what a spike takes off
	Subtract     bool
	Floored      bool // the low end of Potential is meant to be met, and cutting there is no saturation
	Potential    Range
	Current      Range
}

// A Range is the values from Low to High. It includes 0.
type Range struct{ Low, High int32 }

// Holds reports whether a value lies in the range.
func (r Range) Holds(value int32) bool { return r.Low <= value && value <= r.High }

// Bits returns the width of a signed number that holds the range.
func (r Range) Bits() int { return 1 + bits.Len32(uint32(max(r.High, ^r.Low))) }

// BiasedRange returns the range of a drive from some terms, with a bias.
func BiasedRange(terms []Term, bias int32) Range {
	lowest, highest := DriveRange(terms)
	return Range{int32(min(0, lowest+int64(bias))), int32(max(0, highest+int64(bias)))}
}

// IntegratorOf returns a node's integrator, or nil if it is no LeakySoma.
func (d *Design) IntegratorOf(node NodeID) *Integrator {
	if n := &d.Nodes[node]; n.Kind == LeakySoma {
		return &d.Integrators[d.Neurons[n.Neuron].Integrator]
	}
	return nil
}

func (d *Design) checkIntegrators() error {
	var seen int32
	for i, neuron := range d.Neurons {
		if d.Nodes[neuron.Soma].Kind != LeakySoma {
			continue
		}
		if neuron.Integrator != seen || !within(seen, len(d.Integrators)) || d.Integrators[seen].Soma != neuron.Soma ||
			!d.isSound(&d.Integrators[seen]) {
			return fmt.Errorf("the integrator of neuron %d is malformed", i)
		}
		seen++
	}
	if int(seen) != len(d.Integrators) {
		return fmt.Errorf("integrator %d belongs to no neuron", seen)
	}
	return nil
}

func (d *Design) isSound(c *Integrator) bool {
	terms := d.TermsOf(c.Soma)
	for _, t := range terms {
		if d.Pulses[t.Pulse].Length != 1 {
			return false
		}
	}
	lowest, highest := DriveRange(terms)
	fits := func(r Range) bool { return -widest <= r.Low && r.Low <= 0 && 0 <= r.High && r.High < widest }
	resets := c.Potential
	if c.Subtract {
		resets = Range{0, min(c.Threshold, widest)}
	}
	return max(highest+int64(c.Bias), -lowest-int64(c.Bias)) <= widest && fits(c.Potential) && fits(c.Current) &&
		within(c.Decay, NoDecay+1) && within(c.CurrentDecay, NoDecay+1) &&
		(c.Threshold == Never || 0 < c.Threshold && c.Threshold <= widest) && resets.Holds(c.Reset)
}
