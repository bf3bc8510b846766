package neuron

import "github.com/dendra-hw/dendra/hw/core"

// FirstPlastic is the number of the first plastic synapse. An entry with a weight of 0 would be a header.
const FirstPlastic = 1

// The clocks that plasticity adds to a step, in a core that has it.
const (
	PlasticityClocks = 1 // between the synapses and the nodes
	LearnerClocks    = 4 // for each learner, after the nodes
	WalkClocks       = 3 // for each of its synapses, if it has fired or an epoch ends
)

// Epoch returns after how many ticks the stamps of arrivals start again from 0. No rule's window is longer.
func (s *Shape) Epoch() int32 { return 1 << s.WindowBits }

func (s *Shape) fitPlasticity() {
	if s.Plastic+s.Learners+s.Rules+s.PlasticBits+s.StepBits+s.WindowBits == 0 {
		return
	}
	const shortestEpoch = 4 // bits; each epoch ends with a walk over all plastic synapses
	s.Plastic, s.Learners, s.Rules = max(s.Plastic, 2), max(s.Learners, 2), max(s.Rules, 1)
	s.StepBits, s.WindowBits = max(s.StepBits, 1), max(s.WindowBits, shortestEpoch)
	s.PlasticBits, s.PotentialBits = max(s.PlasticBits, s.StepBits), max(s.PotentialBits, 1)
	s.WeightBits = max(s.WeightBits, s.PlasticBits+1, core.IndexBits(s.Plastic)+1)
	s.Nodes, s.Entries = max(s.Nodes, s.Learners), max(s.Entries, s.Plastic)
}

// A Learner is a soma whose synapses learn. They start where those of the learner before it end.
type Learner struct {
	Soma int32
	End  int32
	Max  int32
	Rule int32
	Last bool
}

func (v *Learner) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Soma, s.NodeBits())
	core.Unsigned(c, &v.End, core.IndexBits(s.Plastic)+1)
	core.Unsigned(c, &v.Max, s.PlasticBits)
	core.Flag(c, &v.Last, true)
	core.Unsigned(c, &v.Rule, core.IndexBits(s.Rules))
}

// A Step is what a rule does to a weight for two spikes so many ticks apart. The Loss at 0 ticks is 0.
type Step struct{ Gain, Loss int32 }

func (v *Step) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Gain, s.StepBits)
	core.Unsigned(c, &v.Loss, s.StepBits)
}

// A Plastic is a synapse that learns. A restart clears all but its weight.
type Plastic struct {
	Weight  int32
	Stamp   int32 // the tick of its last arrival, within an epoch
	Old     bool  // that was the epoch before this one
	Stamped bool  // it was after the soma's last spike, and in no earlier epoch
}

func (v *Plastic) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Weight, s.PlasticBits)
	core.Unsigned(c, &v.Stamp, s.WindowBits)
	core.Flag(c, &v.Old, true)
	core.Flag(c, &v.Stamped, true)
}

// A Recency is the state of a learner.
type Recency struct {
	Age  int32 // of its last spike, in the next tick; 0 once that is an epoch or more
	Loss int32 // its rule's, at that age
}

func (v *Recency) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Age, s.WindowBits)
	core.Unsigned(c, &v.Loss, s.StepBits)
}
