package bitrow

import (
	"math/bits"

	"github.com/dendra-hw/dendra/model/spike"
)

// Pouring is the fastest sketch, for inlets whose pulses have one length and whose rows lie side by side. A spike costs
// one store, since its start is not written: that shows as a rise of the row, unless the pulse follows another without a gap.
const (
	// LongestPour is the longest pulse that fits in one store.
	LongestPour = 56
	// MostPoured is how many rows stay in the second-level cache.
	MostPoured = 4096
)

// WorthPouring reports whether so many spikes in a block are faster poured than sketched or shaped. The more pulses
// overlap, the more branches are guessed wrong.
func (in *Inlets) WorthPouring(spikes int) bool {
	perLine := spikes / len(in.lines)
	return 8*spikes > len(in.lines) && perLine*(64+perLine*int(in.lines[0].Length)) < Ticks
}

// Pour is Sketch for spikes after bit 0. It sets hidden to the ticks at which a start may
// show as no rise. Only at those do the rows of starts hold.
func (k Kernels) Pour(in *Inlets, memory Bits, hidden *Row, spikes []spike.Event, origin int64, ticks int) {
	first := in.lines[0]
	rows, width := memory[first.On:][:Words*len(in.lines)], 2<<bits.Len32(uint32(first.Length+7)/16)
	end := max(1, ticks-8*(width-1))     // later pulses may reach into the next block
	*hidden, in.poured = Row{0b11}, true // what was sketched before
	hidden.Bits().Fill(end, ticks)
	early := spikes
	for len(early) > 0 && early[len(early)-1].Tick() >= origin+int64(end) {
		early = early[:len(early)-1]
	}
	late := spikes[len(early):]
	for pulse := lowBits(int(first.Length)) << 1; len(early) > 0; early = early[1:] {
		if k.vector {
			early = early[vectorPour(rows, early, spike.At(origin+1, 0), pulse, width):]
		} else {
			early = early[pour(rows, early, spike.At(origin+1, 0), pulse):]
		}
		if len(early) == 0 {
			break
		}
		in.Sketch(memory, early[:1], origin, ticks)
		hidden.Bits().Set(int(early[0].Tick() - origin))
	}
	in.Sketch(memory, late, origin, ticks)
}

// pour writes pulses up to the first that would leave no gap, and returns the number of spikes before that. First is
// bit 1 of line 0, and pulse has the ticks after a tick.
func pour(rows Bits, spikes []spike.Event, first spike.Event, pulse uint64) int {
	for i, s := range spikes {
		row, before := rows.Row(Words*int(s.Line())), uint((s - first).Tick())
		word, bit := before/64%Words, before%64
		if row[word]>>bit&1 == 0 {
			spill, low := bits.Mul64(pulse, 1<<bit)
			row[word] |= low
			row[(word+1)%Words] |= spill
		} else if row[(before+1)/64%Words]>>((before+1)%64)&1 == 0 {
			return i
		}
	}
	return len(spikes)
}
