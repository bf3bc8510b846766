// Package sliced is the emulator's engine that is bit-sliced over time: it takes a block of ticks through each
// cell at once.
//
// It is exact on recurrent networks too. A block is first computed as if no soma of a loop spiked; the neurons
// whose inputs then turn out to differ are computed again, until none does. Every round settles at least one more
// tick, since every delay is at least one.
package sliced

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/emu/internal/crew"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// BlockTicks is the most ticks that the engine takes at once.
const BlockTicks = bitrow.Ticks

// Config says how an engine runs.
type Config struct {
	Edges   bool // traces show the plateaus too
	Workers int
	Kernels bitrow.Kernels
}

// An Engine runs a design. Load gives it its first state.
type Engine struct {
	*layout
	Config
	outputBits []int32
	memory     bitrow.Bits
	inlets     *bitrow.Inlets
	workers    []*worker
	crew       *crew.Crew

	now      int64
	noise    noise.State
	inFlight []spike.Event // in order: every spike of the last longestTap ticks
	// The first tick at which each monoflop is off: as of now, and as of the end of the block being computed.
	nodeUntil, nextNodeUntil   []int64
	gatedUntil, nextGatedUntil []int64 // by gate
	heardUntil                 []int64 // by node: from this tick on, the pulses that it has from somas are surely off
	awakeUntil                 []int64 // by neuron: after this tick it is at rest, unless one of its leaves reaches its threshold
	liveUntil                  []int64 // by neuron: from this tick on, the rows of its spikes are empty; 0 if they already are
	live                       []int32 // the neurons whose rows may not be empty

	ticks  int           // of the block being computed
	inputs []spike.Event // its spikes
	screening
	entry       entry
	hidden      bitrow.Row // if they were poured: the ticks at which a pulse may start without its row rising
	noiseRows   *bitrow.Noise
	noiseStates *[BlockTicks]noise.State
	spiked      []bool          // by neuron: its track holds spikes of this block
	edges       [][]spike.Event // by neuron
	queued      []bool          // by neuron: it is in the next round
	round       []int32         // the neurons being evaluated
	rounds      [2][]int32      // room for the next two
	unsorted    []spike.Event
	somaSpikes  []spike.Event
}

// New returns an engine for a design, or nil if its pulses or delays are too long to hold as rows.
func New(d *hw.Design, config Config) *Engine {
	l := newLayout(d)
	if l == nil {
		return nil
	}
	config.Workers = min(config.Workers, 1+int(l.blockCost/worthSharing))
	e := &Engine{
		layout: l, Config: config, outputBits: cells.OutputBits(d),
		memory: make(bitrow.Bits, l.words+config.Workers*(l.privateWords+workerGap)), inlets: bitrow.NewInlets(l.inletPlans, l.spareRow),
		nodeUntil: make([]int64, len(d.Nodes)), nextNodeUntil: make([]int64, len(d.Nodes)),
		heardUntil: make([]int64, len(d.Nodes)),
		awakeUntil: make([]int64, len(d.Neurons)), liveUntil: make([]int64, len(d.Neurons)),
		spiked: make([]bool, len(d.Neurons)), queued: make([]bool, len(d.Neurons)),
	}
	e.screening, e.crew = newScreening(len(l.leaves), e.memory), crew.New(config.Workers)
	if len(d.Gates) > 0 {
		e.noiseRows, e.noiseStates = new(bitrow.Noise), new([BlockTicks]noise.State)
		e.gatedUntil, e.nextGatedUntil = make([]int64, len(d.Gates)), make([]int64, len(d.Gates))
	}
	if config.Edges {
		e.edges = make([][]spike.Event, len(d.Neurons))
	}
	for i := range config.Workers {
		e.workers = append(e.workers, newWorker(e, i))
	}
	return e
}

// Now returns the tick that comes next.
func (e *Engine) Now() int64 { return e.now }

// NodeUntil returns the first tick at which a node's monoflop is off.
func (e *Engine) NodeUntil(id hw.NodeID) int64 { return e.nodeUntil[id] }

// LeastCost estimates what a block costs when nothing fires.
func (e *Engine) LeastCost() int64 { return e.blockCost / int64(e.Workers) }

// SomaSpikes returns the spikes of all somas in the last block, by source.
func (e *Engine) SomaSpikes() []spike.Event { return e.somaSpikes }

// Advance takes a batch of at most BlockTicks ticks, whose spikes follow the held ones, and returns what that cost.
// If feedback drives the cost past budget it gives up: Store then yields the state before the batch, and the
// engine needs a Load to go on.
func (e *Engine) Advance(held []spike.Event, batch spike.Batch, budget int64, trace *spike.Trace) (cost int64, done bool) {
	e.ticks, e.entry = int(batch.Until-e.now), e.chooseEntry(len(batch.Spikes))
	e.shapeSources(held, batch.Spikes)
	e.screen()
	copy(e.nextNodeUntil, e.nodeUntil)
	nextNoise := e.fillNoise()
	for stage := range e.stages.Keys() {
		round := e.stages.Of(stage)
		for i := 0; len(round) > 0; i++ {
			if cost += e.collectCost(); i > 0 && cost > budget {
				return cost, false
			}
			round = e.settle(round, &e.rounds[i%2])
		}
	}
	e.report(held, batch.Spikes, trace)
	e.turnSources()
	clear(e.spiked)
	e.nodeUntil, e.nextNodeUntil = e.nextNodeUntil, e.nodeUntil
	e.gatedUntil, e.nextGatedUntil = e.nextGatedUntil, e.gatedUntil
	e.now, e.noise = batch.Until, nextNoise
	return max(cost+e.collectCost()+e.fixedCost/int64(e.Workers)+int64(len(batch.Spikes)/spikesPerCost), e.LeastCost()), true
}

// fillNoise computes the generator's rows, and returns its state after the block.
func (e *Engine) fillNoise() noise.State {
	state := e.noise
	if e.noiseRows != nil {
		state.Run(e.noiseStates[:e.ticks])
		e.Kernels.Noise(e.noiseRows, e.noiseStates)
	}
	return state
}

// settle evaluates a round of neurons, passes on the spikes that changed, and returns the neurons that must
// therefore be evaluated again.
func (e *Engine) settle(round []int32, next *[]int32) []int32 {
	e.round = e.awake(e.round, round)
	e.share(len(e.round), max(neuronCost, e.blockCost/int64(len(e.spiked))), (*worker).evaluateRound)
	*next = (*next)[:0]
	for _, w := range e.workers {
		for i := range w.changes {
			neuron := w.changes[i].neuron
			e.workers[0].publish(neuron, &w.changes[i].spikes)
			for _, reader := range e.loopTo.Of(neuron) {
				if !e.queued[reader] {
					e.queued[reader] = true
					*next = append(*next, reader)
				}
			}
		}
		w.changes = w.changes[:0]
	}
	for _, neuron := range *next {
		e.queued[neuron] = false
	}
	return *next
}

// report adds the block's events to the trace, and keeps the spikes that delay lines still hold.
func (e *Engine) report(held, inputs []spike.Event, trace *spike.Trace) {
	e.unsorted = e.unsorted[:0]
	for neuron, spiked := range e.spiked {
		if spiked {
			source := e.design.Spiker(int32(neuron))
			e.unsorted = appendEvents(e.unsorted, e.memory[e.sources[source].at:], 1, e.ticks+1, e.now-1, int32(source))
		}
	}
	e.somaSpikes = e.appendByTick(e.somaSpikes[:0], e.unsorted)
	for _, s := range e.somaSpikes {
		if bit := e.outputBits[int(s.Line())-len(e.design.Inputs)]; bit != hw.None {
			trace.Spikes = append(trace.Spikes, spike.At(s.Tick(), bit))
		}
	}
	e.unsorted = e.unsorted[:0]
	for neuron, edges := range e.edges {
		e.unsorted, e.edges[neuron] = append(e.unsorted, edges...), edges[:0]
	}
	trace.Edges = e.appendByTick(trace.Edges, e.unsorted)

	oldest := max(0, e.now+int64(e.ticks)-int64(e.longestTap))
	_, kept := spike.Split(e.inFlight, oldest)
	recent := len(inputs)
	for recent > 0 && inputs[recent-1].Tick() >= oldest {
		recent--
	}
	_, held = spike.Split(held, oldest)
	_, somas := spike.Split(e.somaSpikes, oldest)
	if len(kept) == 0 {
		kept = e.inFlight[:0]
	}
	if e.inFlight = append(append(append(kept, held...), inputs[recent:]...), somas...); len(somas) > 0 {
		slices.Sort(e.inFlight[len(kept):])
	}
}

// appendEvents appends an event for each set bit in a range, where bit 0 is the tick origin.
func appendEvents(events []spike.Event, b bitrow.Bits, from, to int, origin int64, line int32) []spike.Event {
	for bit := b.First(from, to); bit < to; bit = b.First(bit+1, to) {
		events = append(events, spike.At(origin+int64(bit), line))
	}
	return events
}

// appendByTick appends events of this block, which come line by line, in order.
func (e *Engine) appendByTick(to, events []spike.Event) []spike.Event {
	first := len(to)
	if to = append(to, events...); len(events) < 100 {
		slices.Sort(to[first:])
		return to
	}
	var next [BlockTicks + 1]int32
	for _, event := range events {
		next[event.Tick()-e.now+1]++
	}
	for t := range BlockTicks {
		next[t+1] += next[t]
	}
	for _, event := range events {
		slot := &next[event.Tick()-e.now]
		to[first+int(*slot)] = event
		*slot++
	}
	return to
}
