package bitrow

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/model/spike"
)

// A sketch is how inlets take a block with few spikes: each is written straight into its rows and their outline, and
// erased again afterwards, so that silent lines cost nothing.
type sketch struct {
	marks   []mark   // in order
	carried int      // how many of them reach in from the last block
	recent  []uint32 // the lines whose last starts are not empty
	shaped  bool     // the last block was no sketch, so neither list holds
	epoch   int64    // where bit 0 lies on a clock that never turns back
}

// A mark is a pulse that was written.
type mark struct{ line, bit uint32 }

// A line is an inlet as a sketch needs it.
type line struct {
	Pulse
	free int64 // when a pulse can start again, on the clock of the epoch
}

// StartSketch empties the rows, but for the pulses that reach in from the last block.
func (in *Inlets) StartSketch(memory Bits, o Outlines) {
	if in.shaped {
		for _, l := range in.lines {
			*memory.Row(int(l.On)), *memory.Row(int(l.Starts)), o[l.On>>wordsShift] = Row{}, Row{}, 0
		}
		in.Flush(memory)
		in.Load(memory)
	}
	for _, m := range in.marks {
		l, word := &in.lines[m.line], int32(m.bit/64)
		memory[l.On+word], memory[l.On+(word+1)&(Words-1)], memory[l.Starts+word], o[l.On>>wordsShift] = 0, 0, 0, 0
	}
	in.marks, in.epoch = in.marks[:0], in.epoch+2*Ticks
	for _, n := range in.recent {
		l := &in.lines[n]
		if left := int(l.Length) - 1 - bits.LeadingZeros64(*in.last(n)); left > 0 {
			l.free, in.marks = in.epoch+int64(left), append(in.marks, mark{line: n})
			memory[l.On], o[l.On>>wordsShift] = lowBits(left), lowBits((left+outlineTicks-1)/outlineTicks)
		}
	}
	in.carried = len(in.marks)
}

// Sketch enters the spikes that fall on the first ticks of the block, where bit 0 is the tick origin. They are in order.
func (in *Inlets) Sketch(memory Bits, o Outlines, spikes []spike.Event, origin int64, ticks int) {
	marks, lines, epoch := slices.Grow(in.marks, len(spikes)), in.lines, in.epoch
	for _, s := range spikes {
		l, bit := &lines[s.Line()], uint(s.Tick()-origin)
		if bit >= uint(ticks) {
			break
		}
		if epoch+int64(bit) < l.free {
			continue
		}
		length, on := uint(l.Length), uint(l.On)
		l.free, marks = epoch+int64(bit+length), append(marks, mark{uint32(s.Line()), uint32(bit)})
		start, last := uint64(1)<<(bit%64), min(bit+length, Ticks)-1
		memory[uint(l.Starts)+bit/64] |= start
		memory[on+bit/64] |= start<<(length%64) - start
		if bit < Ticks-64 {
			spill, _ := bits.Mul64(start, 1<<(length%64)-1)
			memory[on+bit/64+1] = spill
		}
		o[on>>wordsShift] |= 2<<(last/outlineTicks%64) - 1<<(bit/outlineTicks%64)
	}
	in.marks = marks
}

// TurnSketch is Turn for a block that was sketched.
func (in *Inlets) TurnSketch(memory Bits, ticks int) {
	set := func(n uint32, last uint64) { *in.last(n), memory[in.lines[n].Starts-1] = last, last }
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
