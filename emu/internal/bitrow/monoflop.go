package bitrow

import "math/bits"

// monoflop plays a monoflop that ignores triggers while it is on. It is on for the
// first ticks of the block up to until. The ignored triggers are removed from starts.
func monoflop(on, starts *Row, length, until int) {
	pulse := lowBits(length)
	for w := range starts {
		lit := lowBits(max(until, 0))
		var taken uint64
		for waiting := starts[w] &^ lit; waiting != 0; waiting &^= lit {
			t := bits.TrailingZeros64(waiting)
			taken |= waiting & -waiting
			lit |= pulse << (t & 63)
			until = t + length
		}
		on[w], starts[w] = lit, taken
		until -= 64
	}
}

// A Plateau is a monoflop that may be retriggered and cleared.
type Plateau struct {
	Length  int
	Fire    *Row // fires it when it is not running; nil for never
	Refire  *Row // fires it when it is running; nil for never
	Cleared *Row // ends it, before the tick's firing; nil for never
}

// Play runs the monoflop through the first ticks of a block, at whose start it is on up to until. It marks
// where it is on and where it fires without running, and returns the new until. Its cost goes by plateaus, not
// by firings.
func (p Plateau) Play(on, rise *Row, ticks, until int) int {
	*on, *rise = Row{}, Row{}
	for t := 0; t < ticks; t = until {
		from := t
		if until <= t {
			if p.Fire == nil {
				break
			}
			if from = p.Fire.Bits().First(t, ticks); from == ticks {
				break
			}
			rise.Bits().Set(from)
			t, until = from+1, from+p.Length
		}
		for {
			end := min(until, ticks)
			cut := end
			if p.Cleared != nil {
				cut = p.Cleared.Bits().First(t, end)
			}
			last := t - 1
			if p.Refire != nil {
				last = p.Refire.Bits().Last(t, cut)
			}
			if cut < end {
				until = cut
				break
			}
			if last < t {
				break
			}
			t, until = end, last+p.Length
		}
		on.Bits().Fill(from, min(until, ticks))
	}
	return until
}

// Play is the plateau's own. The usual plateau, which every firing restarts and which outlasts a word, has a kernel: only
// the first and last firing of a word then matter, and no branch depends on them.
func (k Kernels) Play(p *Plateau, on, rise *Row, ticks, until int) int {
	if k.vector && p.Fire != nil && p.Fire == p.Refire && p.Cleared == nil && p.Length >= 64 && ticks == Ticks {
		return vectorPlay(p, on, rise, until)
	}
	return p.Play(on, rise, ticks, until)
}
