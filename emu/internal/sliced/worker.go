package sliced

import (
	"sync/atomic"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
)

// A worker is what one core needs to evaluate neurons beside the others.
type worker struct {
	*Engine
	private     uint32 // where its gated pulses lie in memory
	scratch     []bitrow.Row
	tileScratch *bitrow.TileScratch
	taps        []bitrow.Tap
	gatedPulses []bitrow.Pulse
	tree
	woken    []int32
	ruledOut int // leaves, by their outlines
	changes  []change
	cost     int64
}

// A change is a neuron's spikes, where they differ from those that its readers have seen.
type change struct {
	neuron int32
	spikes bitrow.Row
}

const (
	// worthSharing is the cost from which a task repays moving its rows to another core.
	worthSharing = 30_000
	// workerGap keeps the workers' memory aligned and on different cache lines.
	workerGap = 32
)

func newWorker(e *Engine, number int) *worker {
	return &worker{
		Engine: e, private: uint32(e.words+number*(e.privateWords+workerGap)+15) &^ 7,
		scratch: make([]bitrow.Row, e.scratchRows), tileScratch: new(bitrow.TileScratch), tree: newTree(e.widestNeuron),
	}
}

// share runs task over the items 0 to n-1, on as many workers as their cost is worth.
func (e *Engine) share(n int, itemCost int64, task func(w *worker, from, to int)) {
	workers := min(len(e.workers), n, 1+int(int64(n)*itemCost/worthSharing))
	if workers <= 1 {
		task(e.workers[0], 0, n)
		return
	}
	var taken atomic.Int64
	portion := max(1, n/(16*workers))
	e.crew.Do(workers, func(number int) {
		for {
			to := int(taken.Add(int64(portion)))
			if to-portion >= n {
				return
			}
			task(e.workers[number], to-portion, min(to, n))
		}
	})
}

// collectCost returns what the workers have spent side by side since the last call.
func (e *Engine) collectCost() (cost int64) {
	for _, w := range e.workers {
		cost, w.cost = cost+w.cost, 0
	}
	return cost / int64(len(e.workers))
}
