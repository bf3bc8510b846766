package event

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/forecast"
	"github.com/dendra-hw/dendra/model/spike"
)

// In a small network a flip costs little but the branch that the processor mispredicts. So through long quiet stretches
// its levels are the bits of one word, in which each drive is looked up, and no branch depends on a choice.

const (
	mostPacked     = 16
	shortestPacked = 32 // ticks that repay the packing
)

// A listener is a sprinter or gate of a packed network. Below its score, its mark has its rank and then its bit of the word.
type listener struct {
	noise     *forecast.Row
	start     int64
	low, high [256]int64 // what each byte of the word adds to its mark
	unheard   int64      // its mark without any drive or noise
	drive     *int64
}

func (l *listener) mark(word uint32) int64 {
	return l.start + l.low[uint8(word)] + l.high[uint8(word>>8)]
}

// A pack is the levels of a small network.
type pack struct {
	levels    []*level // by bit
	listeners []listener
	gates     []listener // the last of those
}

// packLevels makes a pack, if the levels are few, their noise is forecast, and nothing else hears them.
func (e *Engine) packLevels() {
	r, levels := &e.rota, slices.DeleteFunc(slices.Clone(e.levels), func(l *level) bool { return l == nil })
	if len(levels) == 0 || len(levels) > mostPacked || slices.ContainsFunc(r.arbiters, func(a arbiter) bool {
		return a.sprinters == nil || slices.ContainsFunc(a.choices, func(c choice) bool { return c.loud })
	}) {
		return
	}
	p := &pack{levels: levels, listeners: make([]listener, 0, 2*mostPacked)}
	for i := range r.arbiters {
		a, first := &r.arbiters[i], len(p.listeners)
		for _, s := range a.sprinters {
			chosen := choiceOf(s.start)
			own := a.choices[chosen].level
			a.bits |= p.add(own, listener{noise: s.noise, drive: s.drive, unheard: s.start&^rankMask | int64(mostPacked-chosen)<<mostPacked})
		}
		a.listeners = p.listeners[first:]
	}
	first := len(p.listeners)
	for _, l := range levels {
		if l.until == nil {
			p.add(l, listener{drive: &e.surplus[l.node]})
		}
	}
	p.gates, e.pack = p.listeners[first:], p
}

// add completes the listener of a level, or of resting if that is nil, and returns its bit.
func (p *pack) add(own *level, l listener) (ownBit uint32) {
	for bit, source := range p.levels {
		if source == own {
			ownBit = 1 << bit
		}
		for _, f := range source.followers {
			for value := 0; value < 256 && own != nil && f.node == int32(own.node); value++ {
				l.low[value] += int64(f.weight) * int64(value>>bit&1) << rankBits
				l.high[value] += int64(f.weight) * int64(value<<8>>bit&1) << rankBits
			}
		}
	}
	l.unheard |= int64(ownBit)
	p.listeners = append(p.listeners, l)
	return ownBit
}

// samplePacked is sample for a pack. The tick after it must be taken in the usual way, which notes when levels flip.
func (e *Engine) samplePacked(until int64, trace *spike.Trace) {
	p := e.pack
	var word uint32
	for bit, l := range p.levels {
		if l.on {
			word |= 1 << bit
		}
	}
	for i := range p.listeners {
		l := &p.listeners[i]
		l.start += l.unheard + *l.drive<<rankBits - l.mark(word)
	}
	for e.now < until {
		if e.now >= e.rota.horizon {
			e.lookAhead()
		}
		word = e.runPacked(word, min(until, e.rota.horizon), trace)
	}
	for bit, l := range p.levels {
		if l.on != (word>>bit&1 == 1) {
			e.flip(l)
			l.flipped--
		}
		if l.until == nil {
			e.unsettled = append(e.unsettled, l)
		}
	}
	e.echo()
}

func (e *Engine) runPacked(word uint32, until int64, trace *spike.Trace) uint32 {
	r, count := &e.rota, len(trace.Spikes)
	spikes := slices.Grow(trace.Spikes, 1+int(until-e.now)*len(r.arbiters))
	spikes = spikes[:cap(spikes)]
	a, due := r.next, r.due
	for now := e.now; now < until; now++ {
		before := word
		if len(e.pack.gates) > 0 {
			word = settle(e.pack.gates, word)
		}
		for ; due == now; a, due = a.next, due+a.gap {
			if now >= a.until {
				best := bestMark(a.listeners, before, uint8(now-r.outset))
				outputBit := a.choose(mostPacked-int(best&rankMask>>mostPacked), now).outputBit
				word, spikes[count] = word&^a.bits|uint32(uint16(best)), spike.At(now, outputBit)
				count += 1 + int(outputBit>>31) // hw.None takes it back
			}
		}
	}
	r.next, r.due, e.now, trace.Spikes = a, due, until, spikes[:count]
	return word
}

// Inlined, these two would lose their registers, and max would become a branch.

//go:noinline
func bestMark(listeners []listener, word uint32, tick uint8) int64 {
	best := int64(nobody)
	for i := range listeners {
		l := &listeners[i]
		best = max(best, int64(l.noise[tick])<<rankBits+l.mark(word))
	}
	return best
}

//go:noinline
func settle(gates []listener, before uint32) uint32 {
	word := before
	for i := range gates {
		mark := gates[i].mark(before)
		word = (word | uint32(uint16(mark))) &^ uint32(uint16(mark&(mark>>63)))
	}
	return word
}
