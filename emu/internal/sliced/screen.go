package sliced

import "github.com/dendra-hw/dendra/emu/internal/bitrow"

// A screening holds the drives from inputs of all leaves, which are counted in one go. A neuron sleeps through a block
// unless one of its leaves reaches its threshold, or it has cause to be awake.
type screening struct {
	every     []int32      // each leaf's number
	reaching  []int32      // scratch
	leafRows  []bitrow.Row // where the drives reach their thresholds, of those that do
	leafRowOf []int32      // by leaf: one more than the index of its row, or 0
	outlines  bitrow.Outlines
	outlined  bool // in this block they rule out leaves first
	respite   int  // for how many blocks they are not drawn, since they ruled out too few
}

const blocksOfRespite = 64

func newScreening(leaves int, memory bitrow.Bits) screening {
	s := screening{
		every: make([]int32, leaves), reaching: make([]int32, leaves), leafRows: make([]bitrow.Row, leaves),
		leafRowOf: make([]int32, leaves), outlines: bitrow.NewOutlines(memory),
	}
	for leaf := range s.every {
		s.every[leaf] = int32(leaf)
	}
	return s
}

func (e *Engine) screen() {
	clear(e.leafRowOf)
	drawn := e.drawOutlines()
	e.share(len(e.leaves), e.fixedCost/int64(len(e.leaves)+1), (*worker).screenLeaves)
	ruledOut := 0
	for _, w := range e.workers {
		for _, neuron := range w.woken {
			e.wake(neuron, e.now)
		}
		ruledOut, w.woken, w.ruledOut = ruledOut+w.ruledOut, w.woken[:0], 0
	}
	// Counting an outline takes a third of the time of its row, and drawing it as long as counting two rows.
	if e.outlined && e.leafTaps*(3*ruledOut-len(e.leaves)) <= 6*drawn*len(e.leaves) {
		e.respite = blocksOfRespite
	}
}

// drawOutlines outlines the inputs' rows if that is likely to pay, and returns for how many it read the whole row.
func (e *Engine) drawOutlines() (drawn int) {
	if e.outlined, e.respite = e.entry != shaped && e.respite == 0, max(0, e.respite-1); !e.outlined {
		return 0
	}
	if e.entry == poured {
		pulses := e.pulses[:e.firstTrain[e.design.Spiker(0)]]
		e.Kernels.Outline(e.outlines, e.memory, pulses)
		return len(pulses)
	}
	e.inlets.OutlineSketch(e.outlines, e.memory)
	for _, i := range e.laterTrains {
		e.Kernels.Outline(e.outlines, e.memory, e.pulses[i:i+1])
	}
	return len(e.laterTrains)
}

func (w *worker) screenLeaves(from, to int) {
	listed, room := w.every[from:to], w.reaching[from:to]
	if w.outlined {
		listed = w.Kernels.ScreenOutlines(room, listed, w.outlines, w.leaves)
		w.ruledOut += to - from - len(listed)
	}
	for i, leaf := range w.Kernels.Screen(room, listed, w.leafRows[from:to], w.memory, w.leaves) {
		w.leafRowOf[leaf], w.woken = int32(from+i+1), append(w.woken, w.leafOf[leaf])
	}
}

func (e *Engine) wake(neuron int32, until int64) {
	e.awakeUntil[neuron] = max(e.awakeUntil[neuron], until)
}

// awake fills to with those of some neurons that are awake, without a branch on each.
func (e *Engine) awake(to, neurons []int32) []int32 {
	to, found := append(to[:0], neurons...), 0
	for _, neuron := range neurons {
		to[found] = neuron
		found += int(uint64(e.now-1-e.awakeUntil[neuron]) >> 63)
	}
	return to[:found]
}
