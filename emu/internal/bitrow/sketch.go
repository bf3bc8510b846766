package bitrow

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/model/spike"
)

// A sketch is how inlets take a block with few spikes: each is written straight into its rows, and
// erased again afterwards, so that silent lines cost nothing.
type sketch struct {
	marks   []mark   // in order
	carried int      // how many of them reach in from the last block
	recent  []uint32 // the lines whose last starts are not empty
	shaped  bool     // the last block was no sketch, so neither list holds
	drawn   []int32  // the rows whose outlines are not empty
	stale   bool     // any outline may not be
	poured  bool     // the last block's pulses are not all marked
}

// A mark is a pulse that was written.
type mark struct{ line, bit uint32 }

// StartSketch empties the rows, but for the pulses that reach in from the last block.
func (in *Inlets) StartSketch(memory Bits) {
	if in.poured {
		first := int(in.lines[0].On)
		clear(memory[first:][:Words*len(in.lines)])
		in.stale = true
	}
	if in.shaped {
		for _, l := range in.lines {
			*memory.Row(int(l.On)), *memory.Row(int(l.Starts)) = Row{}, Row{}
		}
		in.Flush(memory)
		in.Load(memory)
	}
	for _, m := range in.marks {
		l, word := &in.lines[m.line], int32(m.bit/64)
		if memory[l.Starts+word] = 0; !in.poured {
			memory[l.On+word], memory[l.On+(word+1)&(Words-1)] = 0, 0
		}
	}
	in.marks, in.poured = in.marks[:0], false
	for _, n := range in.recent {
		l := &in.lines[n]
		if left := int(l.Length) - 1 - bits.LeadingZeros64(*in.last(n)); left > 0 {
			in.marks, memory[l.On] = append(in.marks, mark{line: n}), lowBits(left)
		}
	}
	in.carried = len(in.marks)
}

// OutlineSketch brings the outlines up to date with a sketch that was not poured, at a cost that goes by its pulses.
func (in *Inlets) OutlineSketch(o Outlines, memory Bits) {
	if in.stale {
		for _, l := range in.lines {
			clear(o.of(l.On)[:])
		}
	}
	for _, row := range in.drawn {
		clear(o.of(row)[:])
	}
	in.drawn, in.stale = in.drawn[:0], false
	for _, m := range in.marks {
		row := in.lines[m.line].On
		for _, word := range [...]uint{uint(m.bit / 64), uint(m.bit/64+1) % Words} {
			o.draw(row, word, memory[uint(row)+word])
		}
		in.drawn = append(in.drawn, row)
	}
}

// Sketch enters the spikes that fall on the first ticks of the block, where bit 0 is the tick origin. They are in order.
func (in *Inlets) Sketch(memory Bits, spikes []spike.Event, origin int64, ticks int) {
	marks, lines := slices.Grow(in.marks, len(spikes)), in.lines
	for _, s := range spikes {
		l, bit := &lines[s.Line()], uint(s.Tick()-origin)
		if bit >= uint(ticks) {
			break
		}
		length, on := uint(l.Length), uint(l.On)
		start := uint64(1) << (bit % 64)
		if memory[on+bit/64]&start != 0 && length > 1 { // several lines may share the spare row
			continue
		}
		marks = append(marks, mark{uint32(s.Line()), uint32(bit)})
		memory[uint(l.Starts)+bit/64] |= start
		memory[on+bit/64] |= start<<(length%64) - start
		if bit < Ticks-64 {
			spill, _ := bits.Mul64(start, 1<<(length%64)-1)
			memory[on+bit/64+1] = spill
		}
	}
	in.marks = marks
}

// TurnSketch is Turn for a block that was sketched.
func (in *Inlets) TurnSketch(memory Bits, ticks int) {
	set := func(n uint32, last uint64) {
		if *in.last(n) = last; in.tiles[n/TileLines].lookBack>>(n%TileLines)&1 != 0 {
			memory[in.lines[n].Starts-1] = last
		}
	}
	in.recent = slices.DeleteFunc(in.recent, func(n uint32) bool {
		set(n, *in.last(n)>>ticks)
		return *in.last(n) == 0
	})
	for _, m := range slices.Backward(in.marks[in.carried:]) {
		bit := int(m.bit) + 64 - ticks
		if bit < 0 {
			break
		}
		if *in.last(m.line) == 0 {
			in.recent = append(in.recent, m.line)
		}
		set(m.line, *in.last(m.line)|1<<bit)
	}
}
