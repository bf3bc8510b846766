package sliced

import "github.com/dendra-hw/dendra/emu/internal/bitrow"

// A screening holds the drives from inputs of all leaves, which are counted in one go. A neuron sleeps through a block
// unless one of its leaves reaches its threshold, or it has cause to be awake.
type screening struct {
	reaching  []int32      // scratch
	leafRows  []bitrow.Row // where the drives reach their thresholds, of those that do
	leafRowOf []int32      // by leaf: one more than the index of its row, or 0
}

func newScreening(leaves int) screening {
	return screening{make([]int32, leaves), make([]bitrow.Row, leaves), make([]int32, leaves)}
}

func (e *Engine) screen() {
	clear(e.leafRowOf)
	e.share(len(e.leaves), e.fixedCost/int64(len(e.leaves)+1), (*worker).screenLeaves)
	for _, w := range e.workers {
		for _, neuron := range w.woken {
			e.wake(neuron, e.now)
		}
		w.woken = w.woken[:0]
	}
}

func (w *worker) screenLeaves(from, to int) {
	var found int
	if w.outlined {
		found = w.Kernels.ScreenOutlines(w.reaching[from:to], w.leafRows[from:to], w.memory, w.outlines, w.leaves[from:to])
	} else {
		found = w.Kernels.Screen(w.reaching[from:to], w.leafRows[from:to], w.memory, w.leaves[from:to])
	}
	for i, offset := range w.reaching[from:][:found] {
		leaf := from + int(offset)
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
