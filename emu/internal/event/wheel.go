package event

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// An alarm is something to do at a tick: an action in the top bits, and the cell that it concerns below.
type alarm uint32

const (
	arrive   alarm = iota << 30 // a spike leaves a delay
	endPulse                    // a pulse runs out
	wake                        // a node's monoflop may have run out

	cellMask = 1<<30 - 1
)

func (a alarm) action() alarm { return a &^ cellMask }
func (a alarm) cell() int32   { return int32(a & cellMask) }

const (
	lapTicks = 1 << 11
	slots    = 2 * lapTicks
)

// A wheel holds the alarms to come, in a list for each tick of this lap and the next. Later ones wait aside.
type wheel struct {
	heads    [slots]int32 // 0 ends a list
	occupied [slots / 64]uint64
	entries  []entry
	free     int32
	horizon  int64 // the lists hold all alarms before this tick, which starts a lap
	later    []lap // in order
	lastUsed int   // a guess at the one that the next alarm goes into
}

type lap struct {
	start   int64
	entries []aside
}

type aside struct {
	offset int32 // from the start of its lap
	alarm  alarm
}

type entry struct {
	alarm alarm
	next  int32
}

func (w *wheel) reset(now int64) {
	*w = wheel{entries: append(w.entries[:0], entry{})}
	w.extend(now)
}

// extend moves the horizon past the next lap.
func (w *wheel) extend(now int64) {
	for w.horizon = now&^(lapTicks-1) + slots; len(w.later) > 0 && w.later[0].start < w.horizon; w.later = w.later[1:] {
		for _, e := range w.later[0].entries {
			w.set(w.later[0].start+int64(e.offset), e.alarm)
		}
		w.later[0].entries = nil
	}
}

func (w *wheel) setAside(due int64, a alarm) {
	start, i := due&^(lapTicks-1), w.lastUsed
	if i >= len(w.later) || w.later[i].start != start {
		var found bool
		if i, found = slices.BinarySearchFunc(w.later, start, func(l lap, start int64) int { return cmp.Compare(l.start, start) }); !found {
			w.later = slices.Insert(w.later, i, lap{start: start})
		}
		w.lastUsed = i
	}
	w.later[i].entries = append(w.later[i].entries, aside{int32(due - start), a})
}

func (w *wheel) set(due int64, a alarm) {
	if due >= w.horizon {
		w.setAside(due, a)
		return
	}
	at := w.free
	if at == 0 {
		at = int32(len(w.entries))
		w.entries = append(w.entries, entry{})
	}
	slot := uint64(due) % slots
	w.free = w.entries[at].next
	w.entries[at] = entry{a, w.heads[slot]}
	w.heads[slot] = at
	w.occupied[slot/64] |= 1 << (slot % 64)
}

// take removes the alarms of a tick and appends them to due.
func (w *wheel) take(tick int64, due []alarm) []alarm {
	if tick >= w.horizon-lapTicks {
		w.extend(tick)
	}
	slot := uint64(tick) % slots
	for at := w.heads[slot]; at != 0; {
		e := &w.entries[at]
		due = append(due, e.alarm)
		at, e.next, w.free = e.next, w.free, at
	}
	w.heads[slot] = 0
	w.occupied[slot/64] &^= 1 << (slot % 64)
	return due
}

// next returns a tick from the given one on, before which no alarm is due. It looks no further than limit.
func (w *wheel) next(from, limit int64) int64 {
	if len(w.later) > 0 {
		limit = min(limit, max(from, w.later[0].start))
	}
	for tick := from; tick <= from+slots; tick += 64 - tick%64 {
		if tick >= limit {
			return limit
		}
		if ahead := w.occupied[uint64(tick)%slots/64] >> (uint64(tick) % 64); ahead != 0 {
			return min(limit, tick+int64(bits.TrailingZeros64(ahead)))
		}
	}
	return limit
}

// all yields every alarm with its tick.
func (w *wheel) all() iter.Seq2[int64, alarm] {
	return func(yield func(int64, alarm) bool) {
		for _, l := range w.later {
			for _, e := range l.entries {
				if !yield(l.start+int64(e.offset), e.alarm) {
					return
				}
			}
		}
		for due := w.horizon - slots; due < w.horizon; due++ {
			for at := w.heads[due%slots]; at != 0; at = w.entries[at].next {
				if !yield(due, w.entries[at].alarm) {
					return
				}
			}
		}
	}
}
