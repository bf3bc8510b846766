package neuron

import "github.com/dendra-hw/dendra/hw/core"

// HeatBits is the number of fraction bits in a heat. A core without stages has a heat of 1.
const HeatBits = 8

const stageIndexBits = 8

// An Arbiter chooses among a run of sampling somas.
type Arbiter struct {
	First, Last int32 // nodes
	Ordinal     int32 // of the first one's draws; the others' follow, and then that of resting
	Phase       int32
	Hold        int32 // the turns that it lets pass after a choice
	Reluctance  int32 // what resting adds to its noise
	Rests       bool  // it may choose nobody
}

func (v *Arbiter) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.First, s.NodeBits())
	core.Unsigned(c, &v.Last, s.NodeBits())
	core.Unsigned(c, &v.Ordinal, min(s.indexBits()+2, 24)) // synapses, somas and rests all draw
	core.Unsigned(c, &v.Phase, s.PeriodBits)
	core.Unsigned(c, &v.Hold, s.LengthBits)
	core.Unsigned(c, &v.Reluctance, 13)
	core.Flag(c, &v.Rests, true)
}

// A Turn is the state of an arbiter.
type Turn struct {
	Left   int32 // the turns that it has yet to let pass
	Winner int32 // the node that it chose last
}

func (v *Turn) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Left, s.LengthBits)
	core.Unsigned(c, &v.Winner, s.NodeBits())
}

// A Calendar says where in the schedule the next tick lies.
type Calendar struct {
	Next  int32 // the first arbiter that has not had its turn in this period
	Phase int32
	Age   int32 // the ticks since the stage began
	Stage int32
}

func (v *Calendar) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Next, core.IndexBits(s.Arbiters)+1)
	core.Unsigned(c, &v.Phase, s.PeriodBits)
	core.Unsigned(c, &v.Age, max(s.StageBits, 1))
	core.Unsigned(c, &v.Stage, stageIndexBits)
}

// A Schedule is what all arbiters share.
type Schedule struct {
	Last    Calendar // the highest value of each count
	Repeats bool     // the first stage follows the last, which otherwise never ends
}

func (v *Schedule) fields(c *core.Cursor, s *Shape) {
	v.Last.fields(c, s)
	core.Flag(c, &v.Repeats, true)
}
