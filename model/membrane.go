package model

import (
	"fmt"
	"math"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Membrane

const (
	// DecayBits is the number of fraction bits in a Membrane's decays.
	DecayBits = 30
	// NoDecay is the decay that leaves everything.
	NoDecay = 1 << DecayBits
	// Never is a threshold that no potential reaches.
	Never = math.MaxInt32
)

// The limits of a LIF soma, which keep its arithmetic within 32 bits.
const (
	MinBits  = 3 // of its state
	MaxBits  = 30
	MaxDrive = 1 << 28 // its bias and its weights of one sign, together; rounding them may double that
)

// A Membrane is the integers of a LIF soma. Its synapses have pulses of one tick.
type Membrane struct {
	Neuron       int32
	Decay        int32 // out of NoDecay
	CurrentDecay int32 // likewise; 0 if there is no synaptic current
	Bias         int32
	Threshold    int32
	Reset        int32 // the potential after a spike or, with Subtract, what a spike takes off
	Subtract     bool
	Floor        int32 // the lowest potential, if Floored
	Floored      bool
	Bits         uint8   // of the potential and the current, with their sign
	Scale        float64 // the integer that stands for 1 in the network file
	Rule         int32   // among the Rules, counting from 1; 0 if its synapses are fixed
}

// MembraneOf returns the membrane of a node, or nil if it is no LIF soma.
func (f *Flat) MembraneOf(node int32) *Membrane {
	if n := &f.Nodes[node]; n.Kind == LIFSoma {
		return &f.Membranes[f.Neurons[n.Neuron].Membrane]
	}
	return nil
}

// MembraneNames returns the name of each neuron that has a LIF soma.
func (f *Flat) MembraneNames() []string {
	names := make([]string, len(f.Membranes))
	for i, m := range f.Membranes {
		names[i] = f.Neurons[m.Neuron].Name
	}
	return names
}

// Limit returns the highest potential or current. The lowest is one below its negative.
func (m *Membrane) Limit() int32 { return 1<<(m.Bits-1) - 1 }

func (f *Flat) checkMembranes() error {
	var seen int32
	for neuron, tree := range f.Neurons {
		if f.Nodes[tree.Soma].Kind != LIFSoma {
			continue
		}
		if tree.Membrane != seen || int(seen) == len(f.Membranes) || int(f.Membranes[seen].Neuron) != neuron ||
			uint32(f.Membranes[seen].Rule) > uint32(len(f.Rules)) || !f.Membranes[seen].isSound(f.StrongestSynapsesOf(tree.Soma)) {
			return fmt.Errorf("the membrane of neuron %d is malformed", neuron)
		}
		seen++
	}
	if int(seen) != len(f.Membranes) {
		return fmt.Errorf("membrane %d belongs to no neuron", seen)
	}
	return nil
}

func (m *Membrane) isSound(synapses []Link) bool {
	up, down := int64(m.Bias), int64(m.Bias)
	for _, s := range synapses {
		if up, down = up+int64(max(s.Weight, 0)), down+int64(min(s.Weight, 0)); s.Pulse != 1 {
			return false
		}
	}
	within := func(value, least, most int32) bool { return least <= value && value <= most }
	if m.Bits < MinBits || m.Bits > MaxBits || max(up, -down) > 2*MaxDrive || !(m.Scale > 0) {
		return false
	}
	lowest, lowestReset := -m.Limit()-1, -m.Limit()-1
	if m.Subtract {
		lowestReset = 0
	} else if m.Floored {
		lowestReset = m.Floor
	}
	return within(m.Decay, 0, NoDecay) && within(m.CurrentDecay, 0, NoDecay) && within(m.Floor, lowest, 0) &&
		(m.Threshold == Never || within(m.Threshold, 1, m.Limit()+1)) &&
		within(m.Reset, lowestReset, m.Limit()) && (!m.Subtract || m.Reset <= m.Threshold)
}

// memory returns by what factor the leaks can multiply an error that is made in every tick.
func (m *Membrane) memory() float64 {
	ticks := func(decay int32) float64 { return NoDecay / float64(NoDecay-decay%NoDecay) }
	return ticks(m.Decay) * ticks(m.CurrentDecay)
}

// leastDrive returns a drive below which the soma cannot fire, even if it had that drive in every tick.
func (m *Membrane) leastDrive() int64 {
	if m.Threshold == Never {
		return mute
	}
	kept := func(decay int32) float64 { return float64(decay) / NoDecay }
	return max(1, int64(float64(m.Threshold)*(1-kept(m.Decay))*(1-kept(m.CurrentDecay)))) - int64(m.Bias)
}

// afterglow bounds for how many ticks the soma goes on firing from what its synapses have left in it. Where there
// is no bound, since nothing leaks, it allows for a backlog of so many spikes, and sim finds any longer one.
func (m *Membrane) afterglow(synapses []Link, refractory int32) int64 {
	const backlog = 1 << 10
	var excitation float64
	for _, s := range synapses {
		excitation += float64(max(s.Weight, 0))
	}
	fade := func(decay int32, from, to float64) float64 {
		if from = min(from, float64(m.Limit())); from <= to || decay == 0 {
			return 0
		} else if decay == NoDecay {
			return backlog * float64(refractory)
		}
		return math.Ceil(math.Log(to/from) / math.Log(float64(decay)/NoDecay))
	}
	leak, threshold := 1-float64(m.Decay)/NoDecay, float64(min(m.Threshold, m.Limit()))
	current := excitation / (1 - float64(m.CurrentDecay)/NoDecay)
	ticks := fade(m.CurrentDecay, current, max(1, threshold*leak))
	if m.Subtract && m.Threshold != Never && current > float64(m.Reset) {
		ticks += min(fade(m.Decay, current/leak, threshold), backlog*float64(refractory))
	}
	return int64(min(ticks, MaxDuration))
}
