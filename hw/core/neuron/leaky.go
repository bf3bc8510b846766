package neuron

import "github.com/dendra-hw/dendra/hw/core"

// A Membrane is the constants of a LIF soma.
type Membrane struct {
	Threshold, Reset    int64
	Low                 int64 // the lowest potential
	Bias                int64
	Decay, CurrentDecay int64 // out of 2^DecayBits; there is no current if the second is 0
	Top                 uint8 // the potential and the current lie below 2^Top, and the current from -2^Top
	Shift               uint8 // the drive counts 2^Shift times
	Silent              bool  // it has no threshold
	Subtract            bool
	Floored             bool // a cut at Low is no saturation
}

func (v *Membrane) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Threshold, s.PotentialBits)
	core.Signed(c, &v.Reset, s.PotentialBits)
	core.Signed(c, &v.Low, s.PotentialBits)
	core.Unsigned(c, &v.Top, 5)
	core.Flag(c, &v.Silent, true)
	core.Flag(c, &v.Subtract, true)
	core.Flag(c, &v.Floored, true)
	core.Signed(c, &v.Bias, s.InputBits)
	core.Unsigned(c, &v.Decay, s.DecayBits+1)
	core.Unsigned(c, &v.CurrentDecay, (s.DecayBits+1)*s.Currents)
	core.Unsigned(c, &v.Shift, s.ShiftBits)
}

// A Potential is the state of a LIF soma.
type Potential struct{ Potential, Current int64 }

func (v *Potential) fields(c *core.Cursor, s *Shape) {
	core.Signed(c, &v.Potential, s.PotentialBits)
	core.Signed(c, &v.Current, s.PotentialBits*s.Currents)
}
