package sliced

import (
	"cmp"
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
)

// A track is a row in memory, after some words of its past and before one word of its future
// if it is a soma's.
//
// Rows run one tick ahead of their source, since every delay is at least one tick: bit t of a source's track is
// its spike at tick t-1, and a delay of one reads it unshifted.
type track struct{ at, past int32 }

// A train is all the ungated pulses of one source and length. Delaying a pulse gives the pulse of the delayed
// spike, so they are one signal read at different shifts.
type train struct {
	source  hw.Source
	length  int32
	longest hw.PulseID // the pulse with the longest delay
	starts  track      // also the source's track, if the source is an input that nothing else reads
	on      track
}

// A layout is where everything lies in memory. It does not change while the engine runs.
type layout struct {
	design       *hw.Design
	sources      []track
	trains       []train        // by source
	pulses       []bitrow.Pulse // by train
	inletPlans   []bitrow.Inlet // by input
	pouredLength int32          // of all inputs' pulses, if they can be poured, and else 0
	spareRow     int32          // what is written here is never read
	laterTrains  []int32        // those of inputs that their inlets do not play
	pasts        []track        // the words of inputs to carry from block to block, but for those that inlets carry
	firstTrain   []int32        // by source
	trainOf      []int32        // by pulse, if it is ungated
	nodes        []node
	leaves       []bitrow.Counter      // the drives that are screened: tallies of nodes that need no children
	leafOf       []int32               // by leaf: its neuron
	leafTaps     int                   // of them all
	restless     []bool                // by neuron: screening cannot tell whether it is at rest
	firstNode    []hw.NodeID           // by neuron
	spreads      []bool                // by neuron
	rarities     []rarities            // by node
	stages       graph.Lists[int32]    // neurons that depend on earlier stages and, through loops, on their own
	loopTo       graph.Lists[int32]    // by neuron: the neurons of its own stage that it feeds
	listeners    graph.Lists[listener] // by neuron: the nodes that count its pulses
	longestTap   int32
	longestPulse int32

	words        int // shared by all workers
	privateWords int // for each worker's gated pulses
	scratchRows  int
	widestNeuron int
	fixedCost    int64 // of a block, apart from its neurons
	blockCost    int64 // when nothing fires
}

// What things cost for one block, in about nanoseconds.
const (
	tapCost       = 1
	nodeCost      = 6
	neuronCost    = 150 // one that is awake
	trainCost     = 6
	monoflopCost  = 40
	gateCost      = 15
	noiseCost     = 4000
	spikesPerCost = 2
	blockCost     = 200
)

// mostWords bounds the engine's memory. Only pulses and delays of many millions of ticks reach it.
const mostWords = 1 << 28

// place reserves a track at the end of a stretch of memory, at the start of a cache line.
func place(end *int, pastTicks int32) track {
	past := (int(pastTicks) + 63) / 64
	at := (*end + past + 7) &^ 7
	*end = at + bitrow.Words
	return track{int32(at), int32(past)}
}

// newLayout returns nil if the design would take too much memory.
func newLayout(d *hw.Design) *layout {
	l := &layout{design: d, words: 1, // a tap reads one word further back than it needs
		blockCost: blockCost}
	l.findTrains()
	l.pouredLength = l.findPouredLength()
	if l.placeTracks(); l.words > mostWords {
		return nil
	}
	l.buildNodes()
	l.findStages()
	if l.privateWords+bitrow.Words*(l.scratchRows+3*l.widestNeuron) > mostWords/8 {
		return nil
	}
	return l
}

func (l *layout) shift(p hw.Pulse) int32 { return l.design.Delays[p.Delay].Tap - 1 }

func (l *layout) source(p hw.Pulse) hw.Source { return l.design.Delays[p.Delay].Source }

func (l *layout) trainsOf(s hw.Source) []train { return l.trains[l.firstTrain[s]:l.firstTrain[s+1]] }

func (l *layout) findTrains() {
	d := l.design
	pulses := graph.Group(d.Sources(), func(add func(int32, hw.PulseID)) {
		for id, p := range d.Pulses {
			if p.Gate == hw.None {
				add(int32(l.source(p)), hw.PulseID(id))
			}
		}
	})
	l.trainOf, l.firstTrain = make([]int32, len(d.Pulses)), make([]int32, d.Sources()+1)
	for source := range pulses.Keys() {
		ids := pulses.Of(source)
		slices.SortFunc(ids, func(a, b hw.PulseID) int { return int(d.Pulses[a].Length - d.Pulses[b].Length) })
		for i, id := range ids {
			p := d.Pulses[id]
			if i == 0 || p.Length != d.Pulses[ids[i-1]].Length {
				l.trains = append(l.trains, train{source: hw.Source(source), length: p.Length, longest: id})
			}
			if t := &l.trains[len(l.trains)-1]; l.shift(p) > l.shift(d.Pulses[t.longest]) {
				t.longest = id
			}
			l.trainOf[id] = int32(len(l.trains) - 1)
		}
		l.firstTrain[source+1] = int32(len(l.trains))
	}
	for _, delay := range d.Delays {
		l.longestTap = max(l.longestTap, delay.Tap)
	}
}

// findPouredLength looks for inputs that all have one short pulse, and whose starts do nothing but stir the nodes that
// count those pulses.
func (l *layout) findPouredLength() (length int32) {
	d := l.design
	if len(d.Inputs) > bitrow.MostPoured {
		return 0
	}
	for _, p := range d.Pulses {
		if l.source(p) >= d.Spiker(0) {
			continue
		}
		if length = cmp.Or(length, p.Length); p.Length != length || length > bitrow.LongestPour || l.shift(p) > 0 || p.Gate != hw.None {
			return 0
		}
	}
	for id, term := range d.AllTerms() {
		if (term.Weight <= 0 || term.Shunt || d.Nodes[id].Counter.Threshold <= 0) && l.source(d.Pulses[term.Pulse]) < d.Spiker(0) {
			return 0
		}
	}
	return length
}

func (l *layout) placeTracks() {
	d := l.design
	gatedShift := slices.Repeat([]int32{-1}, d.Sources()) // the longest
	for _, p := range d.Pulses {
		if p.Gate != hw.None {
			gatedShift[l.source(p)] = max(gatedShift[l.source(p)], l.shift(p))
		}
	}
	l.sources = make([]track, d.Sources())
	for source := range hw.Source(d.Sources()) {
		trains := l.trainsOf(source)
		for i := range trains {
			trains[i].starts = place(&l.words, l.shift(d.Pulses[trains[i].longest])+trains[i].length)
		}
		if int(source) < len(d.Inputs) && len(trains) == 1 && trains[0].length <= bitrow.LongestHold && gatedShift[source] < 0 {
			l.sources[source] = trains[0].starts
		} else {
			l.sources[source] = place(&l.words, max(gatedShift[source], 1))
		}
		if int(source) >= len(d.Inputs) {
			l.words++ // its future
		}
	}
	l.words = (l.words + bitrow.Words - 1) &^ (bitrow.Words - 1) // so that no outline straddles two cache lines
	l.spareRow = place(&l.words, 0).at
	for source := range hw.Source(d.Sources()) { // counters read these most, so they lie together
		trains := l.trainsOf(source)
		if l.pouredLength > 0 && len(trains) == 0 && source < d.Spiker(0) {
			place(&l.words, 0)
		}
		for i := range trains {
			t := &trains[i]
			t.on = place(&l.words, l.shift(d.Pulses[t.longest]))
			l.pulses = append(l.pulses, bitrow.Pulse{On: t.on.at, Starts: t.starts.at, Length: t.length})
		}
	}
	l.planInlets()
	l.blockCost += trainCost * int64(max(len(d.Inputs)+len(l.laterTrains), l.words/3/bitrow.Words)) // long pasts are carried word by word
	if len(d.Gates) > 0 {
		l.blockCost += noiseCost
	}
	l.fixedCost = l.blockCost
}

// planInlets lets the inlet of each input play its pulse, if it has just one and that is short.
func (l *layout) planInlets() {
	for input, own := range l.sources[:len(l.design.Inputs)] {
		inlet := bitrow.Inlet{Pulse: bitrow.Pulse{On: l.spareRow, Starts: own.at, Length: 1}, LooksBack: true}
		if l.pouredLength > 0 { // even an input that nothing reads has its row
			inlet = bitrow.Inlet{Pulse: bitrow.Pulse{On: l.spareRow + bitrow.Words*int32(1+input), Starts: own.at, Length: l.pouredLength}}
		}
		if own.past > 1 {
			l.pasts = append(l.pasts, track{own.at - 1, own.past - 1})
		}
		for i := l.firstTrain[input]; i < l.firstTrain[input+1]; i++ {
			t := &l.trains[i]
			if t.starts == own {
				inlet = bitrow.Inlet{Pulse: l.pulses[i], LooksBack: t.on.past > 0}
			} else {
				l.laterTrains, l.pasts = append(l.laterTrains, i), append(l.pasts, t.starts)
			}
			if t.on.past > 0 {
				l.pasts = append(l.pasts, t.on)
			}
		}
		l.inletPlans = append(l.inletPlans, inlet)
	}
}

// findStages orders the neurons so that, without feedback, each is evaluated once in a block.
func (l *layout) findStages() {
	d := l.design
	feeds := func(visit func(from, to int32)) {
		for id, term := range d.AllTerms() {
			if source := l.source(d.Pulses[term.Pulse]); source >= d.Spiker(0) {
				visit(int32(source-d.Spiker(0)), d.Nodes[id].Neuron)
			}
		}
	}
	feeders := graph.Group(len(d.Neurons), func(add func(int32, int32)) {
		feeds(func(from, to int32) { add(to, from) })
	})
	loops := graph.Components(feeders)
	stage := slices.Repeat([]int32{-1}, len(d.Neurons))
	for loop := range loops.Keys() {
		var depth int32
		for _, neuron := range loops.Of(loop) {
			for _, feeder := range feeders.Of(neuron) {
				depth = max(depth, stage[feeder]+1)
			}
		}
		for _, neuron := range loops.Of(loop) {
			stage[neuron] = depth
		}
	}
	l.stages = graph.Group(int(slices.Max(stage))+1, func(add func(int32, int32)) {
		for neuron, s := range stage {
			add(s, int32(neuron))
		}
	})
	l.loopTo = graph.Group(len(d.Neurons), func(add func(int32, int32)) {
		feeds(func(from, to int32) {
			if stage[from] == stage[to] {
				add(from, to)
			}
		})
	})
}
