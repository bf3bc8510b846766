package sliced

import (
	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A gated pulse has draws of its own and one reader, so its rows live in a worker's memory while that is counted.
type gated struct {
	state      hw.GateID
	length     int32
	arrivals   bitrow.Tap
	key        noise.Key
	chance     int32
	starts, on track
}

// A node is an hw.Node ready to count on rows.
type node struct {
	drive   bitrow.Counter // without the pulses of somas, which are mostly silent
	gated   []gated
	cost    int32 // of counting its drive
	parent  int32 // counted from its neuron's first node
	leaf    int32 // among the leaves, or hw.None
	need    int32
	length  int32
	soma    bool
	refires bool
	spreads bool
	shunts  bool
}

// rarities are what a node counts far less often than its drive: that drive with the pulses of somas, if it has any,
// and for a segment the ticks at which it is stirred and shunted.
type rarities struct{ wholeDrive, stir, shunt bitrow.Counter }

// A listener is a node that counts the pulses of a soma.
type listener struct {
	node   hw.NodeID
	neuron int32
	wakes  bool // it needs no children, so those pulses alone may end its neuron's rest
}

// A nodeBuilder gathers the terms of one node at a time.
type nodeBuilder struct {
	*layout
	pool, rarePool                 bitrow.Counter // drives are counted far more often than stirs and shunts
	gatedPool                      []gated
	drive, fromInputs, stir, shunt []bitrow.Weighted
}

func (l *layout) buildNodes() {
	d := l.design
	b := nodeBuilder{layout: l, gatedPool: make([]gated, 0, len(d.Gates))}
	b.pool.Taps, b.rarePool.Taps = make([]bitrow.Tap, 0, len(d.Terms)), make([]bitrow.Tap, 0, len(d.Terms))
	l.nodes, l.rarities = make([]node, len(d.Nodes)), make([]rarities, len(d.Nodes))
	l.restless = make([]bool, len(d.Neurons))
	for id := range hw.NodeID(len(d.Nodes)) {
		n, neuron := b.build(id), d.Nodes[id].Neuron
		switch {
		case n.need == 0 && len(n.gated) == 0 && n.drive.IsTally():
			n.leaf, l.leaves, l.leafOf = int32(len(l.leaves)), append(l.leaves, n.drive), append(l.leafOf, neuron)
			l.blockCost += int64(n.cost)
			l.fixedCost += int64(n.cost)
			l.leafTaps += len(n.drive.Taps)
		case n.need == 0:
			l.blockCost += nodeCost + int64(n.cost)
			l.restless[neuron] = true
		case len(n.gated) > 0:
			l.blockCost += nodeCost
			l.restless[neuron] = true
		}
		l.nodes[id] = n
		l.widestNeuron = max(l.widestNeuron, int(id-d.FirstNode(d.Nodes[id].Neuron))+1)
	}
	l.listeners = graph.Group(len(d.Neurons), func(add func(int32, listener)) {
		for id, term := range d.AllTerms() {
			if neuron := l.source(d.Pulses[term.Pulse]) - d.Spiker(0); neuron >= 0 {
				add(int32(neuron), listener{id, d.Nodes[id].Neuron, d.Nodes[id].Need == 0})
			}
		}
	})
	l.firstNode = []hw.NodeID{0}
	for _, n := range d.Neurons {
		l.firstNode, l.spreads = append(l.firstNode, n.Soma+1), append(l.spreads, n.Spread)
	}
	l.scratchRows = max(l.scratchRows, l.widestNeuron) // for counting children
}

func (b *nodeBuilder) build(id hw.NodeID) node {
	d, cell := b.design, &b.design.Nodes[id]
	b.drive, b.fromInputs, b.stir, b.shunt = b.drive[:0], b.fromInputs[:0], b.stir[:0], b.shunt[:0]
	threshold, inputsThreshold, firstGated, private := cell.Counter.Threshold, cell.Counter.Threshold, len(b.gatedPool), 0
	for _, term := range d.TermsOf(id) {
		p := d.Pulses[term.Pulse]
		var starts, on track
		var shift int
		if p.Gate == hw.None {
			t := &b.trains[b.trainOf[term.Pulse]]
			starts, on, shift = t.starts, t.on, int(b.shift(p))
		} else {
			starts, on = place(&private, p.Length), place(&private, 0)
			gate, arrivals := d.Gates[p.Gate], bitrow.NewTap(int(b.sources[b.source(p)].at), int(b.shift(p)))
			b.gatedPool = append(b.gatedPool, gated{p.Gate, p.Length, arrivals, noise.KeyOf(gate.Ordinal), gate.Chance, starts, on})
		}
		read := func(t track, delay int, weight int64) bitrow.Weighted {
			tap := bitrow.NewTap(int(t.at), shift+delay)
			tap.Private = p.Gate != hw.None
			return bitrow.Weighted{Tap: tap, Weight: weight}
		}
		drive, stir := read(on, 0, int64(term.Weight)), read(starts, 0, 1)
		if term.Weight < 0 { // -w·on = w·(not on) - w
			drive.Invert, drive.Weight, threshold = -1, -drive.Weight, threshold-drive.Weight
			stir = read(starts, int(p.Length), 1)
			if source := b.source(p); source < d.Spiker(0) {
				b.inletPlans[source].LooksBack = true
			}
		}
		b.drive, b.stir = append(b.drive, drive), append(b.stir, stir)
		if b.longestPulse = max(b.longestPulse, p.Length); b.source(p) < d.Spiker(0) {
			b.fromInputs, inputsThreshold = append(b.fromInputs, drive), inputsThreshold-int64(min(term.Weight, 0))
		}
		if term.Shunt {
			b.shunt = append(b.shunt, read(starts, 0, 1))
		}
	}
	n := node{
		gated: b.gatedPool[firstGated:], parent: int32(cell.Parent - d.FirstNode(cell.Neuron)), need: cell.Need,
		length: cell.Length, soma: cell.Kind == hw.Soma, refires: cell.Retrigger, spreads: d.Spreads(id),
		shunts: len(b.shunt) > 0, leaf: hw.None,
	}
	var scratch, wholeScratch int
	n.drive, scratch = bitrow.AppendCounter(&b.pool, b.fromInputs, inputsThreshold)
	if b.rarities[id].wholeDrive = n.drive; len(b.fromInputs) < len(b.drive) {
		b.rarities[id].wholeDrive, wholeScratch = bitrow.AppendCounter(&b.rarePool, b.drive, threshold)
	}
	if !n.soma {
		b.rarities[id].stir, _ = bitrow.AppendCounter(&b.rarePool, b.stir, 1)
		b.rarities[id].shunt, _ = bitrow.AppendCounter(&b.rarePool, b.shunt, 1)
	}
	n.cost = int32(min(nodeCost+tapCost*len(b.rarities[id].wholeDrive.Taps)+gateCost*len(n.gated)+private/bitrow.Words, 1<<30))
	b.scratchRows, b.privateWords = max(b.scratchRows, scratch, wholeScratch), max(b.privateWords, private)
	return n
}
