package spike

import (
	"cmp"
	"errors"
	"slices"
)

// A Recording is a run's input: spikes in order, which can be played any number of times.
type Recording struct {
	// Merged counts the rows that fell on the same input and tick as an earlier one.
	Merged int64
	// End is the tick after the last spike.
	End int64
	// Legend and Notes come from the file, if there was one. The notes are for its user.
	Legend Legend
	Notes  []string

	lines   int32 // one more than the highest
	spikes  spool[Event]
	repeats spool[Event] // the merged rows
}

// NewRecording returns the recording of spikes, which it takes over. They may be in any order and repeat.
func NewRecording(spikes []Event) *Recording {
	increasing, lines := survey(spikes)
	r := &Recording{lines: lines}
	if r.spikes.tail = spikes; !increasing {
		slices.Sort(spikes)
		r.spikes.tail, r.repeats.tail = splitRepeats(spikes)
	}
	if len(spikes) > 0 {
		r.End = r.spikes.tail[r.Len()-1].Tick() + 1
	}
	r.Merged = r.repeats.len()
	return r
}

// Len returns the number of spikes.
func (r *Recording) Len() int64 { return r.spikes.len() }

// Spikes returns a copy of all spikes.
func (r *Recording) Spikes() ([]Event, error) { return r.spikes.all() }

// Each hands all spikes to take, a block at a time. Take must not keep or change the block.
func (r *Recording) Each(take func([]Event) error) error { return r.spikes.each(take) }

// RowsFrom counts the rows at or after a tick, merged ones included.
func (r *Recording) RowsFrom(tick int64) (rows int64, err error) {
	if tick >= r.End {
		return 0, nil
	}
	count := func(events []Event) error {
		_, late := Split(events, tick)
		rows += int64(len(late))
		return nil
	}
	err = cmp.Or(r.spikes.each(count), r.repeats.each(count))
	return rows, err
}

// A Player reads a recording from its start. Several may read one recording at once.
type Player struct {
	of              *Recording
	buffer, pending []Event
	read            int64
}

// Play returns a player at tick 0.
func (r *Recording) Play() *Player {
	if r.spikes.written == 0 {
		return &Player{of: r, pending: r.spikes.tail, read: r.Len()}
	}
	return &Player{of: r}
}

// Next returns the batch up to a tick. It is valid until the next call, and must not be written to.
func (p *Player) Next(until int64) (batch Batch, err error) {
	lacks := func(events []Event) bool {
		return p.read < p.of.Len() && (len(events) == 0 || events[len(events)-1].Tick() < until)
	}
	if lacks(p.pending) {
		for p.buffer = append(p.buffer[:0], p.pending...); lacks(p.buffer); {
			before := len(p.buffer)
			if p.buffer, err = p.of.spikes.read(p.buffer, p.read); err != nil {
				return Batch{}, err
			}
			p.read += int64(len(p.buffer) - before)
		}
		p.pending = p.buffer
	}
	batch.Spikes, p.pending = Split(p.pending, until)
	batch.Until, batch.vouched, batch.lines = until, batch.Spikes, p.of.lines
	return batch, nil
}

// QuietUntil returns a tick before which no more spikes come.
func (p *Player) QuietUntil() int64 {
	switch {
	case len(p.pending) > 0:
		return p.pending[0].Tick()
	case p.read < p.of.Len():
		return 0
	}
	return MaxTicks
}

// Close frees the temporary files of a long recording.
func (r *Recording) Close() error { return errors.Join(r.spikes.close(), r.repeats.close()) }

// A recorder builds a Recording, in constant memory while the events come in time order.
type recorder struct {
	Recording
	pending   []Event // the latest events, whose last tick may have more to come
	flushAt   int
	unordered bool
}

func (r *recorder) add(events ...Event) error {
	if r.pending = append(r.pending, events...); len(r.pending) < max(r.flushAt, blockEvents) {
		return nil
	}
	complete := len(r.pending) - 1
	for last := r.pending[complete].Tick(); complete > 0 && r.pending[complete-1].Tick() == last; {
		complete--
	}
	err := r.keep(r.pending[:complete])
	r.pending = append(r.pending[:0], r.pending[complete:]...)
	r.flushAt = 2 * len(r.pending)
	return err
}

// keep spools the events of whole ticks.
func (r *recorder) keep(events []Event) error {
	if len(events) == 0 {
		return nil
	}
	var repeats []Event
	increasing, lines := survey(events)
	if !r.unordered && !increasing {
		r.unordered = !sortWithinTicks(events)
		events, repeats = splitRepeats(events)
	}
	r.unordered = r.unordered || events[0].Tick() < r.End
	r.End, r.lines = events[len(events)-1].Tick()+1, max(r.lines, lines)
	return cmp.Or(r.spikes.append(events...), r.repeats.append(repeats...))
}

// survey reports whether each event comes after the one before it, and how many lines they need.
func survey(events []Event) (increasing bool, lines int32) {
	highest, next, increasing := int32(-1), Event(0), true
	for _, e := range events {
		if e < next {
			increasing = false
		}
		highest, next = max(highest, e.Line()), e+1
	}
	return increasing, highest + 1
}

// sortWithinTicks orders each tick's events, and reports whether the ticks were in order.
func sortWithinTicks(events []Event) bool {
	for start, end := 0, 0; start < len(events); start = end {
		for end < len(events) && events[end].Tick() == events[start].Tick() {
			end++
		}
		if end < len(events) && events[end] < events[start] {
			return false
		}
		slices.Sort(events[start:end])
	}
	return true
}

// splitRepeats takes out each event that equals the one before it.
func splitRepeats(events []Event) (distinct, repeats []Event) {
	distinct = events[:min(1, len(events))]
	for _, e := range events[len(distinct):] {
		if e == distinct[len(distinct)-1] {
			repeats = append(repeats, e)
		} else {
			distinct = append(distinct, e)
		}
	}
	return distinct, repeats
}

func (r *recorder) finish() (*Recording, error) {
	if r.spikes.len() == 0 {
		return NewRecording(r.pending), nil
	}
	if err := r.keep(r.pending); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	if !r.unordered {
		r.Merged = r.repeats.len()
		return &r.Recording, nil
	}
	spikes, spikesErr := r.spikes.all()
	repeats, repeatsErr := r.repeats.all()
	return NewRecording(append(spikes, repeats...)), errors.Join(spikesErr, repeatsErr, r.Close())
}
