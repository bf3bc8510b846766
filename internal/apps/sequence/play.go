// Package sequence puts streams of symbols through a sequence memory, and reads its predictions.
package sequence

import (
	"context"
	"crypto/sha256"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// A Code is the columns that stand for a symbol, ascending.
type Code []int32

// CodeOf returns so many of the columns, at random. It depends on no other symbol.
func CodeOf(symbol string, active, columns int) Code {
	return RandomCode(rand.New(rand.NewChaCha8(sha256.Sum256([]byte(symbol)))), active, columns)
}

// RandomCode draws so many of the columns, with every set equally likely.
func RandomCode(random *rand.Rand, active, columns int) Code {
	code := make(Code, 0, active)
	for last := columns - active; last < columns; last++ { // Floyd's sampling
		column := random.Int32N(int32(last) + 1)
		if slices.Contains(code, column) {
			column = int32(last)
		}
		code = append(code, column)
	}
	slices.Sort(code)
	return code
}

// AppendSpikes adds the code's spikes on some inputs.
func (c Code) AppendSpikes(spikes []spike.Event, tick int64, inputs model.Lines) []spike.Event {
	for _, column := range c {
		spikes = append(spikes, spike.At(tick, inputs.First+column))
	}
	return spikes
}

// Overlap counts the columns that two codes share.
func (c Code) Overlap(other Code) (shared int) {
	for _, column := range c {
		if _, found := slices.BinarySearch(other, column); found {
			shared++
		}
	}
	return shared
}

// A Moment is one tick of a memory.
type Moment struct {
	Tick      int64
	Predicted Code          // the columns that had a basal plateau before the tick's input came
	Spikes    []spike.Event // of the outputs; valid until the next moment
}

// Play runs a job on a sequence memory, and visits its ticks in order. If saving, it returns the last state.
func Play(ctx context.Context, job sim.Job, backend sim.Backend, saving bool, visit func(Moment) error) (*model.State, error) {
	m := job.Network.Memory
	var now int64
	var predicted Code
	if job.From != nil {
		predicted = predictedColumns(m, job.From.Memory.Plateaus)
	}
	on := map[int32]bool{}
	emit := func(until int64, trace *spike.Trace) error {
		for spikes, edges := trace.Spikes, trace.Edges; now < until; now++ {
			moment := Moment{Tick: now, Predicted: predicted}
			moment.Spikes, spikes = spike.Split(spikes, now+1)
			if err := visit(moment); err != nil {
				return err
			}
			for ; len(edges) > 0 && edges[0].Tick() == now; edges = edges[1:] {
				if segment := edges[0].Line(); on[segment] {
					delete(on, segment)
				} else {
					on[segment] = true
				}
			}
			predicted = predictedColumns(m, slices.Sorted(maps.Keys(on)))
		}
		return nil
	}
	if job.Plateaus = true; saving {
		_, state, err := sim.RunAndSave(ctx, job, backend, emit)
		return state, err
	}
	_, err := sim.Run(ctx, job, backend, emit)
	return nil, err
}

func predictedColumns(m *model.Memory, plateaus []int32) (columns Code) {
	for _, segment := range plateaus {
		if cell := segment / m.Slots(); m.IsBasal(segment) && !m.IsDead(cell) {
			columns = append(columns, cell/m.Cells)
		}
	}
	return slices.Compact(columns)
}
