package bitrow

import "math/bits"

// A Column is one binary place of a sum. The assembly knows its layout.
type Column struct {
	Taps int32 // how many of the taps count in this place
	Bias int32 // -1 if a constant 1 counts here too, else 0
}

// A Counter tells at which ticks a weighted sum of rows reaches a threshold.
//
// It adds the rows place by place with full adders, each place's carries going into the next. A constant bias
// lifts the threshold to a power of two. The last column is that place, where any bit at all means "reached",
// so the sum is never formed beyond the threshold. The assembly knows its layout.
type Counter struct {
	Taps    []Tap // column by column, and in each those that shift or invert last
	Columns []Column
	Start   [tallyPlaces]int8 // a tally's bias, with -1 for a set bit
	Places  uint8             // how many of them it needs: 0, 3 or all. The others start full, and so pass every carry on.
	Aligned bool              // no tap shifts or inverts
}

// A Weighted is a tap with a positive weight.
type Weighted struct {
	Tap
	Weight int64
}

// AppendCounter builds a counter at the end of pool, which lets many counters lie close together in memory.
// It also returns how many rows of scratch the counter needs.
func AppendCounter(pool *Counter, terms []Weighted, threshold int64) (c Counter, scratch int) {
	if threshold <= 0 {
		return Counter{Columns: always, Aligned: true}, 0
	}
	if c, ok := appendTally(pool, terms, threshold); ok {
		return c, 0
	}
	firstTap, firstColumn := len(pool.Taps), len(pool.Columns)
	top := bits.Len64(uint64(threshold - 1))
	bias, aligned, carries := 1<<top-threshold, true, 0
	for place := range top + 1 {
		column := Column{Bias: -int32(bias >> place & 1)}
		for _, plain := range [...]bool{true, false} {
			for _, t := range terms {
				if min(t.Weight, threshold)>>place&1 != 0 && plain == (t.Shift == 0 && t.Invert == 0) {
					pool.Taps = append(pool.Taps, t.Tap)
					column.Taps++
					aligned = aligned && plain
				}
			}
		}
		pool.Columns = append(pool.Columns, column)
		if place < top {
			carries = (carries+1)/2 + int(column.Taps+1)/2
			scratch = max(scratch, carries)
		}
	}
	return Counter{Taps: pool.Taps[firstTap:], Columns: pool.Columns[firstColumn:], Aligned: aligned}, scratch
}

var always = []Column{{Bias: -1}}

func count(out *Row, memory Bits, c *Counter, scratch []Row) {
	taps, carries := c.Taps, 0
	var spareA, spareB, none Row
	read := func(spare *Row) *Row {
		t := taps[0]
		if taps = taps[1:]; c.Aligned {
			return memory.Row(int(t.Word))
		}
		t.Read(memory, spare)
		return spare
	}
	for place, column := range c.Columns {
		for i := range out {
			out[i] = uint64(column.Bias)
		}
		if place == len(c.Columns)-1 {
			break
		}
		made := 0
		for i := 0; i < carries; i, made = i+2, made+1 {
			second := &none
			if i+1 < carries {
				second = &scratch[i+1]
			}
			fullAdd(out, &scratch[made], &scratch[i], second)
		}
		for left := column.Taps; left > 0; left, made = left-2, made+1 {
			first, second := read(&spareA), &none
			if left > 1 {
				second = read(&spareB)
			}
			fullAdd(out, &scratch[made], first, second)
		}
		carries = made
	}
	for i := range carries {
		out.Or(&scratch[i])
	}
	for len(taps) > 0 {
		out.Or(read(&spareA))
	}
}

func fullAdd(sum, carry, a, b *Row) {
	for i := range sum {
		s, x, y := sum[i], a[i], b[i]
		sum[i], carry[i] = s^x^y, x&y|s&(x^y)
	}
}
