package leaky

import (
	"math/bits"
	"sync"

	"github.com/dendra-hw/dendra/emu/internal/crew"
	"github.com/dendra-hw/dendra/hw"
)

// A shard is the stretch of lanes that one core takes through a tick.
type shard struct {
	first int32
	lanes
	rows     rows
	pieces   []piece  // of this tick
	marks    []uint64 // a bit for each lane
	plain    bool     // the kernel left no lane in the last tick
	outcomes []Outcome
	_        [64]byte // away from the next shard's cache lines
}

// leastLanes is how many lanes repay meeting another core in every tick.
const leastLanes = 2000

func (b *Bank) cutShards(d *hw.Design, workers int) {
	count := max(1, min(workers, len(b.cells)/leastLanes))
	width := ((len(b.cells)+count-1)/count + 63) &^ 63
	var laying sync.WaitGroup
	for from := 0; from < len(b.cells); from += width {
		to := min(from+width, len(b.potential))
		s := &shard{
			first: int32(from), marks: make([]uint64, width/64),
			lanes: lanes{b.potential[from:to], b.current[from:to], b.input[from:to], b.held[from:to], b.rules[from/blockLanes : to/blockLanes]},
		}
		b.shards = append(b.shards, s)
		laying.Go(func() { s.rows = layRows(d, b.cells[from:min(to, len(b.cells))]) })
	}
	laying.Wait()
	b.crew, b.sweepShard = crew.New(len(b.shards)), func(number int) { b.sweep(b.shards[number]) }
}

// sweep takes a tick in a shard: by the kernel in each plain lane, and then in the others.
func (b *Bank) sweep(s *shard) {
	pieces := s.pieces[:0]
	for _, pulse := range b.arrived {
		if row := s.rows.pieces.Of(int32(pulse)); len(row) == 1 { // as most are, which saves a call
			pieces = append(pieces, row[0])
		} else {
			pieces = append(pieces, row...)
		}
	}
	if s.pieces = pieces; b.vector {
		vectorAdd(s.input, &s.rows, pieces)
		vectorSweep(&s.lanes, s.marks, b.hasCurrents)
	} else {
		add(s.input, &s.rows, pieces)
		sweep(&s.lanes, s.marks)
	}
	outcomes, plain := s.outcomes[:0], true
	for word, set := range s.marks {
		for ; set != 0; set &= set - 1 {
			lane := s.first + int32(64*word+bits.TrailingZeros64(set))
			if fires, saturates := b.settle(lane); fires || saturates {
				outcomes = append(outcomes, Outcome{lane, fires, saturates})
			}
			plain = false
		}
	}
	s.outcomes, s.plain = outcomes, plain
}
