package neuron

import (
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/noise"
)

// The numbers of the tables.
const (
	SeedTable = iota
	SettingsTable
	SourceTable
	EntryTable
	ChanceTable  // by class: the chance out of 65536. Class 0 is certain.
	SpikeTable   // by source, then the parity of a tick: it spiked in the tick before
	HistoryTable // by source: bit k says that it spiked k + 2 ticks ago, and that some synapse waits for that
	NodeTable
	StateTable
	MembraneTable  // by node
	PotentialTable // by node
	LearnerTable
	CurveTable // by rule, then the ticks between two spikes
	PlasticTable
	RecencyTable // by learner
	ArbiterTable // by phase
	TurnTable    // by arbiter
	ScheduleTable
	CalendarTable
	HeatTable // by stage
	tables
)

// Tables returns the core's tables, empty but for the seed.
func (s *Shape) Tables() []core.Table {
	t := make([]core.Table, tables)
	add := func(number int, name string, role core.Role, width, depth int32) {
		t[number] = core.Table{Name: name, Role: role, Width: width, Depth: depth}
	}
	add(SettingsTable, "settings", core.Loaded, Width(s, new(Settings)), 1)
	add(SourceTable, "sources", core.Loaded, Width(s, new(Source)), s.Sources)
	add(EntryTable, "entries", core.Loaded, Width(s, new(Entry)), s.Entries)
	add(SpikeTable, "spikes", core.Fleeting, 1, 2*s.Sources)
	add(NodeTable, "nodes", core.Loaded, Width(s, new(Node)), s.Nodes)
	add(StateTable, "states", core.Fleeting, Width(s, new(State)), s.Nodes)
	if s.Delay > 1 {
		add(HistoryTable, "history", core.Fleeting, s.Delay-1, s.Sources)
	}
	if s.Chances > 0 || s.Arbiters > 0 {
		t[SeedTable] = core.NoiseTable(noise.State{})
	}
	if s.Chances > 0 {
		add(ChanceTable, "chances", core.Loaded, noise.DrawBits, s.Chances+1)
	}
	if s.PotentialBits > 0 {
		add(MembraneTable, "membranes", core.Loaded, Width(s, new(Membrane)), s.Nodes)
		add(PotentialTable, "potentials", core.Fleeting, Width(s, new(Potential)), s.Nodes)
	}
	if s.Plastic > 0 {
		add(LearnerTable, "learners", core.Loaded, Width(s, new(Learner)), s.Learners)
		add(CurveTable, "curves", core.Loaded, Width(s, new(Step)), s.Rules*s.Epoch())
		add(PlasticTable, "plastic", core.Learned, Width(s, new(Plastic)), s.Plastic)
		add(RecencyTable, "recencies", core.Fleeting, Width(s, new(Recency)), s.Learners)
	}
	if s.Arbiters > 0 {
		add(ArbiterTable, "arbiters", core.Loaded, Width(s, new(Arbiter)), s.Arbiters)
		add(TurnTable, "turns", core.Fleeting, Width(s, new(Turn)), s.Arbiters)
		add(ScheduleTable, "schedule", core.Loaded, Width(s, new(Schedule)), 1)
		add(CalendarTable, "calendar", core.Fleeting, Width(s, new(Calendar)), 1)
	}
	if s.StageBits > 0 {
		add(HeatTable, "heats", core.Loaded, 2*HeatBits, 1<<stageIndexBits)
	}
	return t
}

// A Value is what a record holds.
type Value interface {
	fields(*core.Cursor, *Shape)
}

// Pack writes a value into a record.
func Pack(s *Shape, v Value, r core.Record) { v.fields(&core.Cursor{Record: r, Packs: true}, s) }

// Unpack reads a value from a record.
func Unpack(s *Shape, v Value, r core.Record) { v.fields(&core.Cursor{Record: r}, s) }

// Width returns the bits of a record, and zeroes the value.
func Width(s *Shape, v Value) int32 {
	var c core.Cursor
	v.fields(&c, s)
	return c.At
}

// Settings say how much of the core a network uses. Its sources are the inputs, then the neurons: first those that
// are outputs. Its last words are filled up with sources and nodes that do nothing.
type Settings struct {
	Inputs, Outputs              int32
	LastSourceWord, LastNodeWord int32
	LastWipedWord                int32 // of the sources, the nodes, the plastic synapses, and the entries if they have state
}

func (v *Settings) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Inputs, core.IndexBits(s.Sources))
	core.Unsigned(c, &v.Outputs, s.NodeBits()+1)
	core.Unsigned(c, &v.LastSourceWord, core.IndexBits(s.Sources/Word))
	core.Unsigned(c, &v.LastNodeWord, core.IndexBits(s.Nodes/Word))
	core.Unsigned(c, &v.LastWipedWord, s.indexBits()-core.IndexBits(Word))
}

// A Source says where the synapses of an input or a neuron are.
type Source struct {
	Wired   bool // it has any
	First   int32
	Ordinal int32 // of the first that is random; the others count on from it
}

func (v *Source) fields(c *core.Cursor, s *Shape) {
	core.Flag(c, &v.Wired, true)
	core.Unsigned(c, &v.First, core.IndexBits(s.Entries))
	core.Unsigned(c, &v.Ordinal, core.IndexBits(s.Entries)*core.Bit(s.Chances > 0))
}

// An Entry is a synapse or a header. A source's entries are rows, by rising delay. A row is one synapse, or a header
// with the synapses that share its timing and its pulse. Of those that follow a header, only Target, Weight, Shunt
// and Kick count.
type Entry struct {
	Target  int32 // a node; in a header, the number of synapses that follow, less 1
	Weight  int32 // 0 in a header
	Class   int32 // of its chance
	Pulse   int32 // the length, modulo 2^PulseBits
	End     int32 // the tick in which the pulse runs out, likewise
	On      bool  // the pulse is; a restart clears this and End
	Tap     uint8 // the delay, less 1
	Last    bool  // the row is its source's last
	Shunt   bool
	Kick    bool // it has no pulse, since its node forgets the drive after each tick
	Plastic bool // it is a row of its own, whose Target is a Learner and whose Weight is the number of a Plastic
}

func (v *Entry) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Target, s.NodeBits())
	core.Signed(c, &v.Weight, s.WeightBits)
	core.Flag(c, &v.Last, true)
	core.Flag(c, &v.Shunt, s.Shunts > 0)
	core.Flag(c, &v.Kick, s.PulseBits > 0 && s.PotentialBits > 0)
	core.Flag(c, &v.Plastic, s.Plastic > 0)
	core.Unsigned(c, &v.Tap, core.IndexBits(s.Delay))
	core.Unsigned(c, &v.Class, core.IndexBits(s.Chances+1))
	core.Unsigned(c, &v.Pulse, s.PulseBits)
	core.Unsigned(c, &v.End, s.PulseBits)
	core.Flag(c, &v.On, s.PulseBits > 0)
	v.Kick = v.Kick || s.PulseBits == 0
}

// A Kind says by which rule a node fires.
type Kind uint8

// The kinds of node.
const (
	Soma Kind = iota
	Segment
	Leaky
	Sampling // its arbiter fires it, and its Threshold is minus its bias
)

// A Node is the constants of a soma or a segment. It comes after its children.
type Node struct {
	Threshold int64
	Link      int32 // a segment's parent, or a soma's place among the neurons
	Need      int32
	Rest      int32 // the length of its monoflop, less 1
	Kind      Kind
	Retrigger bool
	Spreads   bool // it is a segment with children, in a neuron that spreads
}

func (v *Node) fields(c *core.Cursor, s *Shape) {
	core.Unsigned(c, &v.Kind, 2)
	core.Flag(c, &v.Retrigger, true)
	core.Flag(c, &v.Spreads, true)
	core.Unsigned(c, &v.Link, s.NodeBits())
	core.Unsigned(c, &v.Need, s.ChildBits)
	core.Unsigned(c, &v.Rest, s.LengthBits)
	core.Signed(c, &v.Threshold, s.ThresholdBits)
}

// A State is what a node is after a tick.
type State struct {
	Drive    int64
	Left     int32 // the ticks for which its monoflop stays on
	Children int32 // that are on
	On       bool  // its lowest bit
	Stirred  bool  // this counts only where the drive is at the threshold, and a visit then clears it
}

func (v *State) fields(c *core.Cursor, s *Shape) {
	core.Flag(c, &v.On, true)
	core.Flag(c, &v.Stirred, true)
	core.Unsigned(c, &v.Children, s.ChildBits)
	core.Unsigned(c, &v.Left, s.LengthBits)
	core.Signed(c, &v.Drive, s.DriveBits)
}
