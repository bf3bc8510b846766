package sliced

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/hw"
)

// A tree holds the rows of the neuron that a worker is evaluating, by the node's place in the neuron.
type tree struct {
	on       bitrow.Bits  // a row for each node, after a spare one
	rise     []bitrow.Row // the node fires and was not running
	held     []bitrow.Row // an ancestor segment of the node is running; only with spread
	lit      []bool       // the node is on at some tick; if not, its rows are stale
	waiting  []int32
	children []bitrow.Weighted
	pool     bitrow.Counter

	reached, enabled, stirred, cleared, fire bitrow.Row
}

func newTree(nodes int) tree {
	return tree{
		on: make(bitrow.Bits, bitrow.Words*(nodes+1)), rise: make([]bitrow.Row, nodes),
		held: make([]bitrow.Row, nodes), lit: make([]bool, nodes), waiting: make([]int32, nodes),
	}
}

func onWord(place int) int { return bitrow.Words * (place + 1) }

func (w *worker) evaluateRound(from, to int) {
	for _, neuron := range w.round[from:to] {
		w.evaluate(neuron)
	}
}

// evaluate takes a neuron through the block, and notes if its spikes are news to its readers.
func (w *worker) evaluate(neuron int32) {
	first, last, spreads := w.firstNode[neuron], w.firstNode[neuron+1]-1, w.spreads[neuron]
	nodes := w.nodes[first : last+1]
	if spreads {
		clear(w.held[:len(nodes)])
	}
	// With spread, plateaus hold back the segments behind them, which in turn enable those plateaus. Each pass
	// gets that right up to a later tick than the last.
	w.pass(nodes, first)
	for spreads && !w.hold(nodes) {
		w.pass(nodes, first)
	}

	w.wake(neuron, slices.Max(w.nextNodeUntil[first:last+1]))
	soma := len(nodes) - 1
	if spikes := &w.rise[soma]; w.spiked[neuron] {
		if !w.lit[soma] {
			*spikes = bitrow.Row{}
		}
		if *spikes != w.spikesOf(neuron) {
			w.changes = append(w.changes, change{neuron, *spikes})
		}
	} else if w.nextNodeUntil[last] != w.nodeUntil[last] {
		w.changes = append(w.changes, change{neuron, *spikes})
	}
	if w.Edges {
		w.findEdges(neuron, first, soma)
	}
}

// pass computes the rows of a neuron's nodes, children first.
func (w *worker) pass(nodes []node, first hw.NodeID) {
	until, next, lit := w.nodeUntil[first:][:len(nodes)], w.nextNodeUntil[first:][:len(nodes)], w.lit[:len(nodes)]
	waiting := w.waiting[:0] // lit nodes whose parent is yet to come
	w.cost += nodeCost * int64(len(nodes))
	for place := range nodes {
		n, running := &nodes[place], until[place] > w.now
		next[place], lit[place] = until[place], false
		if n.need > 0 && len(waiting) == 0 && !running && len(n.gated) == 0 {
			continue // most nodes, most of the time
		}
		k := len(waiting)
		for k > 0 && int(nodes[waiting[k-1]].parent) == place {
			k--
		}
		children := waiting[k:]
		enabled := w.enabledBy(children, n.need)
		// A node that its children do not enable is not counted at all.
		reached := enabled != nil || running && n.spreads && n.refires
		if len(n.gated) > 0 {
			w.advanceGated(n.gated, reached || running && n.shunts)
		}
		reached = reached && w.reach(n, first+hw.NodeID(place), enabled, children)
		if waiting = waiting[:k]; reached || running {
			next[place] = w.playNode(n, first+hw.NodeID(place), place, enabled, reached)
			if lit[place] = running || next[place] != until[place]; lit[place] {
				waiting = append(waiting, int32(place))
			}
		}
	}
}

var never bitrow.Row

// always is a row of ones.
var always = func() (row bitrow.Row) {
	row.Bits().Fill(0, bitrow.Ticks)
	return row
}()

// enabledBy returns the ticks at which enough of a node's lit children are on, or nil if there are none.
func (w *worker) enabledBy(children []int32, need int32) *bitrow.Row {
	switch {
	case need == 0:
		return &always
	case len(children) < int(need):
		return nil
	case len(children) == 1:
		return w.on.Row(onWord(int(children[0])))
	}
	if need == 1 || int(need) == len(children) {
		some := true
		w.enabled = *w.on.Row(onWord(int(children[0])))
		for _, child := range children[1:] {
			if on := w.on.Row(onWord(int(child))); need == 1 {
				w.enabled.Or(on)
			} else {
				some = w.enabled.And(on)
			}
		}
		if !some {
			return nil
		}
		return &w.enabled
	}
	w.children, w.pool.Taps, w.pool.Columns = w.children[:0], w.pool.Taps[:0], w.pool.Columns[:0]
	for _, child := range children {
		w.children = append(w.children, bitrow.Weighted{Tap: bitrow.NewTap(onWord(int(child)), 0), Weight: 1})
	}
	if counter, _ := bitrow.AppendCounter(&w.pool, w.children, int64(need)); !w.Kernels.Narrow(&w.enabled, &always, &never, w.on, &counter, w.scratch) {
		return nil
	}
	return &w.enabled
}

// reach finds the ticks at which a node is enabled, driven to its threshold and, if a segment, stirred. It reports whether
// there are any. With spread it leaves enabling to playNode.
func (w *worker) reach(n *node, id hw.NodeID, enabled *bitrow.Row, children []int32) bool {
	if n.spreads {
		enabled = &always
	}
	driven, heard := &w.reached, w.now < w.heardUntil[id]
	if n.leaf != hw.None && !heard {
		row := w.leafRowOf[n.leaf]
		if row == 0 {
			return false
		}
		driven = &w.leafRows[row-1]
	} else {
		drive := &n.drive
		if w.cost += int64(n.cost); heard {
			drive = &w.rarities[id].wholeDrive
		}
		if !w.narrow(driven, enabled, &never, n, drive) {
			return false
		}
	}
	if n.soma {
		w.reached = *driven
		return true
	}
	stirred := w.risesOf(children)
	switch {
	case w.entry != poured:
		return w.narrow(&w.reached, driven, stirred, n, &w.rarities[id].stir)
	case !heard && !driven.Meets(&w.hidden):
		return w.Kernels.NarrowToRises(&w.reached, driven, stirred, w.memory, &n.drive)
	}
	w.Kernels.NarrowToRises(&w.fire, driven, &never, w.memory, &n.drive)
	w.fire[0] &^= 1
	w.fire.Or(stirred)
	return w.narrow(&w.reached, driven, &w.fire, n, &w.rarities[id].stir)
}

// risesOf returns the ticks at which any of some lit children fires and was not running.
func (w *worker) risesOf(children []int32) *bitrow.Row {
	switch len(children) {
	case 0:
		return &never
	case 1:
		return &w.rise[children[0]]
	}
	w.stirred = w.rise[children[0]]
	for _, child := range children[1:] {
		w.stirred.Or(&w.rise[child])
	}
	return &w.stirred
}

// playNode plays the monoflop of a node, and returns the first tick at which it is then off. Reached says whether
// the row of that name holds the node's ticks, or there are none.
func (w *worker) playNode(n *node, id hw.NodeID, place int, enabled *bitrow.Row, reached bool) int64 {
	monoflop := bitrow.Plateau{Length: int(n.length)}
	switch {
	case !reached:
	case n.spreads: // running, it enables itself
		if enabled != nil {
			w.fire, monoflop.Fire = w.reached, &w.fire
			w.fire.And(enabled)
			w.fire.AndNot(&w.held[place])
		}
	default:
		monoflop.Fire = &w.reached
	}
	if reached && n.refires {
		monoflop.Refire = &w.reached
	}
	if n.shunts && w.narrow(&w.cleared, &always, &never, n, &w.rarities[id].shunt) {
		monoflop.Cleared = &w.cleared
	}
	w.cost += monoflopCost
	return w.now + int64(w.Kernels.Play(&monoflop, w.on.Row(onWord(place)), &w.rise[place], w.ticks, int(w.nodeUntil[id]-w.now)))
}

// narrow is the kernel of that name, on one of a node's counters.
func (w *worker) narrow(out, within, also *bitrow.Row, n *node, c *bitrow.Counter) bool {
	if len(n.gated) == 0 {
		return w.Kernels.Narrow(out, within, also, w.memory, c, w.scratch)
	}
	w.taps = append(w.taps[:0], c.Taps...)
	for i := range w.taps {
		if w.taps[i].Private {
			w.taps[i].Word += w.private
		}
	}
	private := *c
	private.Taps = w.taps
	return w.Kernels.Narrow(out, within, also, w.memory, &private, w.scratch)
}

// hold works out, from the soma outward, when each segment with children is held back. It reports whether the
// last pass assumed just that.
func (w *worker) hold(nodes []node) (settled bool) {
	settled = true
	for place := len(nodes) - 2; place >= 0; place-- {
		parent := int(nodes[place].parent)
		if !nodes[place].spreads || nodes[parent].soma {
			continue
		}
		var held bitrow.Row
		if w.lit[parent] {
			held = *w.on.Row(onWord(parent))
			held.AndNot(&w.rise[parent])
		}
		if held.Or(&w.held[parent]); held != w.held[place] {
			w.held[place], settled = held, false
		}
	}
	return settled
}

func (w *worker) findEdges(neuron int32, first hw.NodeID, segments int) {
	edges := w.edges[neuron][:0]
	for place := range segments {
		id := first + hw.NodeID(place)
		var before uint64
		if w.nodeUntil[id] >= w.now {
			before = 1
		} else if !w.lit[place] {
			continue
		}
		flips := bitrow.Row{before}
		if w.lit[place] {
			for i, word := range w.on.Row(onWord(place)) {
				flips[i], before = word^(word<<1|before), word>>63
			}
		}
		edges = appendEvents(edges, flips.Bits(), 0, w.ticks, w.now, w.design.PlateauBit(id))
	}
	w.edges[neuron] = edges
}
