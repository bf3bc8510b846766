// Package crew shares out tasks that take only microseconds, which is less than waking a sleeping core does.
package crew

import (
	"sync/atomic"
	"time"
)

// A Crew has helpers that watch for work, and leave when none has come for a while. So it needs no closing.
//
// Other programs may need the cores too. The caller therefore does whatever no helper has picked up, and works alone for a
// while once waiting for helpers has cost more than they lately saved, or they keep leaving, as they do if they share its core.
type Crew struct {
	seats      []seat
	aloneUntil time.Time
	rest       time.Duration // how long it last worked alone
	saved      time.Duration // by helpers, less the waiting for them; at most mostSaved
	hired      int           // helpers started in the last hiringSpell, which began at hiringFrom
	hiringFrom time.Time
}

type seat struct {
	task   func(part int)
	done   chan struct{}
	state  atomic.Int32
	manned atomic.Bool
	_      [104]byte // a pair of cache lines to itself
}

const (
	idle = iota
	offered
	taken
	awaited // and the caller sleeps
)

const (
	patience     = 200_000 // how many times a core looks before it gives way: for some 100 µs
	longestWatch = 5 * time.Millisecond
	mostSaved    = 50 * time.Millisecond

	shortestRest, longestRest = 10 * time.Millisecond, time.Second

	hiringSpell = 5 * time.Millisecond
	mostHired   = 8 // for each seat in one spell
)

// New returns a crew for tasks of up to so many parts.
func New(parts int) *Crew {
	c := &Crew{seats: make([]seat, parts)}
	for part := range c.seats {
		c.seats[part].done = make(chan struct{}, 1)
	}
	return c
}

// Do runs the parts of a task side by side. A part mostly runs on the same core each time.
func (c *Crew) Do(parts int, task func(part int)) {
	start := time.Now()
	if start.Before(c.aloneUntil) {
		for part := range parts {
			task(part)
		}
		return
	}
	for part := 1; part < parts; part++ {
		s := &c.seats[part]
		s.task = task
		if s.state.Store(offered); !s.manned.Load() {
			c.hire(part, start)
		}
	}
	task(0)
	own := time.Since(start)
	waited := false
	for part := 1; part < parts; part++ {
		s := &c.seats[part]
		if s.take(part) {
			continue
		}
		if c.saved += own; !s.endsSoon() {
			<-s.done
			waited = true
		}
	}
	if waited {
		c.saved -= time.Since(start) - own
	}
	if c.saved = min(c.saved, mostSaved); c.saved < 0 {
		c.backOff()
	}
}

// backOff works alone for a while, and for longer if the trouble has come back at once.
func (c *Crew) backOff() {
	now := time.Now()
	if c.rest = min(4*c.rest, longestRest); now.Sub(c.aloneUntil) > 3*shortestRest {
		c.rest = shortestRest
	}
	c.aloneUntil, c.saved = now.Add(c.rest), 0
}

func (c *Crew) hire(part int, now time.Time) {
	if now.Sub(c.hiringFrom) > hiringSpell {
		c.hired, c.hiringFrom = 0, now
	}
	if c.hired++; c.hired > mostHired*(len(c.seats)-1) {
		c.backOff()
	}
	c.seats[part].manned.Store(true)
	go c.seats[part].serve(part)
}

func (s *seat) take(part int) bool {
	if s.state.Load() != offered || !s.state.CompareAndSwap(offered, taken) {
		return false
	}
	if s.task(part); s.state.Swap(idle) == awaited {
		s.done <- struct{}{}
	}
	return true
}

// endsSoon watches a part that a helper has taken. If it goes on for long, its end is signalled instead.
func (s *seat) endsSoon() bool {
	for range patience {
		if s.state.Load() == idle {
			return true
		}
	}
	return !s.state.CompareAndSwap(taken, awaited)
}

// serve watches for work. A helper that has done much waits longer, such as while the results of a batch are written,
// since one that is started again may be put on the caller's core.
func (s *seat) serve(part int) {
	hired := time.Now()
	for idleSince := hired; ; {
		if s.worksSoon(part) {
			idleSince = time.Now()
		} else if time.Since(idleSince) >= min(idleSince.Sub(hired)/4, longestWatch) {
			break
		}
	}
	s.manned.Store(false)
}

func (s *seat) worksSoon(part int) bool {
	for range patience {
		if s.state.Load() == offered && s.take(part) {
			return true
		}
	}
	return false
}
