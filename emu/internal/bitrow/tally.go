package bitrow

import (
	"math/bits"
	"slices"
)

// A tally is the usual counter: its taps are aligned and count one each, and its sum fits in registers. It has no columns.
const tallyPlaces = 4

// IsTally reports whether the counter is a tally.
func (c *Counter) IsTally() bool { return c.Columns == nil }

func appendTally(pool *Counter, terms []Weighted, threshold int64) (c Counter, ok bool) {
	unfit := func(t Weighted) bool { return min(t.Weight, threshold) != 1 || t.Shift != 0 || t.Invert != 0 }
	if threshold > 1<<tallyPlaces || slices.ContainsFunc(terms, unfit) {
		return c, false
	}
	first := len(pool.Taps)
	for _, t := range terms {
		pool.Taps = append(pool.Taps, t.Tap)
	}
	for place := range c.Start {
		c.Start[place] = -int8((1<<tallyPlaces - threshold) >> place & 1)
	}
	if threshold > 1 {
		c.Places = uint8(max(3, bits.Len64(uint64(threshold-1))))
	}
	c.Taps, c.Aligned = pool.Taps[first:], true
	return c, true
}

// Screen leaves out of a list those tallies that never reach their threshold. The rest go into room, which may be
// the list itself, and the ticks at which they reach it into ticks. Both need room for all.
func (k Kernels) Screen(room, listed []int32, ticks []Row, memory Bits, tallies []Counter) []int32 {
	if k.vector && len(listed) > 0 {
		return room[:vectorScreen(room, listed, ticks, memory, tallies)]
	}
	room = room[:0]
	for _, i := range listed {
		if tally(&ticks[len(room)], memory, &tallies[i]) {
			room = append(room, i)
		}
	}
	return room
}

func tally(out *Row, memory Bits, c *Counter) bool {
	if c.Places == 0 {
		*out = Row{}
		for _, t := range c.Taps {
			out.Or(memory.Row(int(t.Word)))
		}
	} else {
		for w := range out {
			out[w] = tallyWord(memory[w:], 0, c)
		}
	}
	return *out != Row{}
}

// tallyWord tallies one word of each tap, whose index is the tap's shifted right.
func tallyWord(words []uint64, shift uint, c *Counter) (reached uint64) {
	ones, twos, fours, eights := uint64(c.Start[0]), uint64(c.Start[1]), uint64(c.Start[2]), uint64(c.Start[3])
	add := func(sum, a, b uint64) (uint64, uint64) { return sum ^ a ^ b, a&b | sum&(a^b) }
	word := func(t Tap) uint64 { return words[t.Word>>(shift&31)] }
	for taps := c.Taps; len(taps) > 0; {
		var a, b uint64
		if len(taps) >= 4 {
			ones, a = add(ones, word(taps[0]), word(taps[1]))
			ones, b = add(ones, word(taps[2]), word(taps[3]))
			taps = taps[4:]
		} else {
			ones, a = add(ones, word(taps[0]), 0)
			taps = taps[1:]
		}
		twos, a = add(twos, a, b)
		fours, a = add(fours, a, 0)
		eights, a = add(eights, a, 0)
		reached |= a
	}
	return reached
}
