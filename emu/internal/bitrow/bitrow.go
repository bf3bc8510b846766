// Package bitrow computes on signals that are bit-sliced over time: a row holds one bit for each tick of
// a block, so that one instruction takes 64 or 256 ticks.
package bitrow

import "math/bits"

const (
	// Ticks is the length of a block.
	Ticks = 1024
	// Words is the length of a row.
	Words = Ticks / 64
)

// A Row is one signal over a block. Bit t of the row, counting from the low end of word 0, is tick t.
type Row [Words]uint64

// And keeps the ticks that are also in other, and reports whether any is left.
func (r *Row) And(other *Row) bool {
	var some uint64
	for i := 0; i < Words; i += 4 {
		a, b, c, d := r[i]&other[i], r[i+1]&other[i+1], r[i+2]&other[i+2], r[i+3]&other[i+3]
		r[i], r[i+1], r[i+2], r[i+3], some = a, b, c, d, some|a|b|c|d
	}
	return some != 0
}

func (r *Row) narrow(within, either, or *Row) bool {
	var some uint64
	for i := range r {
		r[i] = within[i] & (either[i] | or[i])
		some |= r[i]
	}
	return some != 0
}

// Meets reports whether any tick is in both rows.
func (r *Row) Meets(other *Row) bool {
	var some uint64
	for i := 0; i < Words; i += 4 {
		some |= r[i]&other[i] | r[i+1]&other[i+1] | r[i+2]&other[i+2] | r[i+3]&other[i+3]
	}
	return some != 0
}

// AndNot removes the ticks that are in other.
func (r *Row) AndNot(other *Row) {
	for i := range r {
		r[i] &^= other[i]
	}
}

// Or adds the ticks that are in other.
func (r *Row) Or(other *Row) {
	for i := range r {
		r[i] |= other[i]
	}
}

// Bits views the row as a string of bits.
func (r *Row) Bits() Bits { return r[:] }

// Bits is a string of bits of any length. Ranges include their start and exclude their end.
type Bits []uint64

// Row returns the row that starts at a word.
func (b Bits) Row(word int) *Row { return (*Row)(b[word:]) }

// Set sets one bit.
func (b Bits) Set(at int) { b[at>>6] |= 1 << (at & 63) }

// Word returns the 64 bits from a position on. The word after that position's must exist.
func (b Bits) Word(at int) uint64 {
	return b[at>>6]>>(at&63) | b[at>>6+1]<<1<<(^at&63)
}

// Later returns the 64 bits that lie some ticks, at most a block, after a word.
func (b Bits) Later(word, ticks int) uint64 {
	if ticks == Ticks {
		return b[word+Words]
	}
	return b.Word(64*word + ticks)
}

// Fill sets a range.
func (b Bits) Fill(from, to int) {
	for ; from < to; from = from | 63 + 1 {
		b[from>>6] |= lowBits(to-from) << (from & 63)
	}
}

// First returns the first set bit of a range, or the range's end if there is none.
func (b Bits) First(from, to int) int {
	if from >= to {
		return to
	}
	if word := b[from>>6] >> (from & 63); word != 0 {
		return min(to, from+bits.TrailingZeros64(word))
	}
	for i, word := range b[from>>6+1 : (to+63)>>6] {
		if word != 0 {
			return min(to, from|63+1+64*i+bits.TrailingZeros64(word))
		}
	}
	return to
}

// Last returns the last set bit of a range, or from-1 if there is none.
func (b Bits) Last(from, to int) int {
	for last := to - 1; last >= from; last = last&^63 - 1 {
		if word := b[last>>6] << (^last & 63); word != 0 {
			return max(from-1, last-bits.LeadingZeros64(word))
		}
	}
	return from - 1
}

// lowBits returns a word with its n lowest bits set; n may be 64 or more.
func lowBits(n int) uint64 { return 1<<uint(n) - 1 }

// A Tap reads a row out of a larger string of bits, delayed and perhaps inverted. The assembly knows its layout.
type Tap struct {
	Word    uint32 // where the row would start if Shift were 0; at least 1
	Shift   uint8  // by how many ticks, below 64, it is delayed further
	Invert  int8   // -1 or 0
	Private bool   // for the caller: Word counts from memory of its own
}

// NewTap reads the row at a word, delayed by some ticks. The words before it must hold that much of its past.
func NewTap(word, delay int) Tap { return Tap{Word: uint32(word - delay/64), Shift: uint8(delay % 64)} }

// Read copies the tap's row out of memory.
func (t Tap) Read(memory Bits, into *Row) {
	words, shift, invert := (*[Words + 1]uint64)(memory[t.Word-1:]), t.Shift&63, uint64(t.Invert)
	for i := range into {
		into[i] = (words[i+1]<<shift | words[i]>>1>>(63-shift)) ^ invert
	}
}
