package bitrow

import (
	"math/bits"

	"github.com/dendra-hw/dendra/model/spike"
)

// TileLines is how many lines Shape takes at once.
const TileLines = 32

// LongestHold is the longest pulse that an inlet can play.
const LongestHold = 63

// Inlets turn the spikes of input lines into rows. Spikes come tick by tick, so they are first entered in a table that
// keeps the same word of all lines together, where the nearest cache holds it. The pulses are played there too, many
// lines abreast, and only then is the table turned into rows.
type Inlets struct {
	tiles  []tile
	table  []uint64 // empty between blocks
	stride int
	lines  []Pulse
	spare  int32
	sketch
}

// A tile is the inlets of neighbouring lines. The assembly knows its layout.
type tile struct {
	hold, rest [TileLines]uint64 // the length of the pulse, and 64 less that
	last, next [TileLines]uint64 // the starts in the 64 ticks before the block, and in its own last 64
	starts, on [TileLines]int32  // the words at which the rows lie
	lookBack   uint64            // a bit for each line that has LooksBack
	_          [7]uint64
}

// An Inlet plays a pulse of at most LongestHold. Its starts need a word of past.
type Inlet struct {
	Pulse
	LooksBack bool // that word is read between blocks; if not, only Flush brings it up to date
}

// TileScratch is the memory that one call of Shape works in.
type TileScratch [Words][TileLines]uint64

// NewInlets returns the inlets of some lines. The row at spare is theirs to overwrite, and an inlet whose pulse is
// of no use has that row and a length of 1.
func NewInlets(inlets []Inlet, spare int32) *Inlets {
	tiles := (len(inlets) + TileLines - 1) / TileLines
	in := &Inlets{tiles: make([]tile, tiles), lines: make([]Pulse, len(inlets)), spare: spare}
	in.stride = tiles*TileLines + 8 // the 8 spread a line's words over the cache's sets
	in.table = make([]uint64, Words*in.stride)
	for n := range tiles * TileLines {
		inlet, t, i := Inlet{Pulse: Pulse{On: spare, Starts: spare, Length: 1}}, &in.tiles[n/TileLines], n%TileLines
		if n < len(inlets) {
			inlet, in.lines[n] = inlets[n], inlets[n].Pulse
		}
		t.hold[i], t.rest[i], t.starts[i], t.on[i] = uint64(inlet.Length), uint64(64-inlet.Length), inlet.Starts, inlet.On
		if inlet.LooksBack {
			t.lookBack |= 1 << i
		}
	}
	return in
}

// Tiles returns the number of tiles.
func (in *Inlets) Tiles() int { return len(in.tiles) }

// Admit enters the spikes that fall on a range of bits, which starts a word. They are in order, and none lies before
// the range. Bit 0 is the tick origin.
func (k Kernels) Admit(in *Inlets, spikes []spike.Event, origin int64, from, to int) {
	for ; from < to && len(spikes) > 0; from += 64 {
		words, first, span := in.table[from/64*in.stride:], spike.At(origin+int64(from), 0), spike.At(int64(min(64, to-from)), 0)
		if k.vector {
			spikes = spikes[vectorAdmit(words, spikes, first, span):]
		} else {
			spikes = spikes[admit(words, spikes, first, span):]
		}
	}
}

// admit enters the spikes that lie less than span after first, and returns their number.
func admit(words []uint64, spikes []spike.Event, first, span spike.Event) int {
	for i, s := range spikes {
		if s -= first; s >= span {
			return i
		}
		words[s.Line()] |= 1 << (s.Tick() & 63)
	}
	return len(spikes)
}

// Shape makes the rows of a range of tiles from the spikes admitted since the last call.
func (k Kernels) Shape(memory Bits, in *Inlets, from, to int, scratch *TileScratch) {
	if k.vector && from < to {
		vectorShape(memory, in.tiles[from:to], in.table[from*TileLines:], in.stride, scratch)
		return
	}
	for n := from * TileLines; n < min(to*TileLines, len(in.lines)); n++ {
		l, t, i := &in.lines[n], &in.tiles[n/TileLines], n%TileLines
		starts := memory.Row(int(l.Starts))
		for w := range starts {
			starts[w], in.table[w*in.stride+n] = in.table[w*in.stride+n], 0
		}
		if l.On != in.spare {
			monoflop(memory.Row(int(l.On)), starts, int(l.Length), Bits(t.last[i:]).Last(0, 64)-int(t.rest[i]))
		}
		t.next[i] = starts[Words-1]
	}
}

// Turn ends a block of some ticks that Shape has made.
func (in *Inlets) Turn(memory Bits, ticks int) {
	in.shaped = true
	if ticks < Ticks {
		in.Flush(memory)
		for n, l := range in.lines {
			last := memory.Later(int(l.Starts)-1, ticks)
			*in.last(uint32(n)), memory[l.Starts-1] = last, last
		}
		return
	}
	for n := range in.tiles {
		t := &in.tiles[n]
		t.last = t.next
		for lines := t.lookBack; lines != 0; lines &= lines - 1 {
			i := bits.TrailingZeros64(lines)
			memory[t.starts[i]-1] = t.last[i]
		}
	}
}

func (in *Inlets) last(line uint32) *uint64 { return &in.tiles[line/TileLines].last[line%TileLines] }

// Flush writes the last word of each line's past to memory.
func (in *Inlets) Flush(memory Bits) {
	for n, l := range in.lines {
		memory[l.Starts-1] = *in.last(uint32(n))
	}
}

// Load is the inverse of Flush. The rows must be empty.
func (in *Inlets) Load(memory Bits) {
	in.marks, in.recent, in.shaped, in.stale = in.marks[:0], in.recent[:0], false, true
	for n, l := range in.lines {
		if *in.last(uint32(n)) = memory[l.Starts-1]; memory[l.Starts-1] != 0 {
			in.recent = append(in.recent, uint32(n))
		}
	}
}
