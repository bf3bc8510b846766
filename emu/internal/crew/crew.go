// Package crew shares out tasks that take only microseconds, which is less than waking a sleeping core does.
package crew

import (
	"runtime"
	"sync/atomic"
)

// A Crew has helpers that watch for work, and leave when none has come for a while. So it needs no closing.
// The caller does whatever no helper has picked up, and so is little slower if the other cores are busy.
type Crew []seat

type seat struct {
	task   func(part int)
	state  atomic.Int32
	manned atomic.Bool
	_      [112]byte // a pair of cache lines to itself
}

const (
	idle = iota
	offered
	taken
)

// patience is how many times a core looks before it gives way: for some 100 µs.
const patience = 300_000

// New returns a crew for tasks of up to so many parts.
func New(parts int) Crew { return make(Crew, parts) }

// Do runs the parts of a task side by side. A part mostly runs on the same core each time.
func (c Crew) Do(parts int, task func(part int)) {
	for part := 1; part < parts; part++ {
		s := &c[part]
		s.task = task
		if s.state.Store(offered); !s.manned.Load() {
			s.manned.Store(true)
			go s.serve(part)
		}
	}
	task(0)
	for part := 1; part < parts; part++ {
		s := &c[part]
		s.take(part)
		for looks := 0; s.state.Load() != idle; looks++ {
			if looks > patience {
				runtime.Gosched()
			}
		}
	}
}

func (s *seat) take(part int) bool {
	if s.state.Load() != offered || !s.state.CompareAndSwap(offered, taken) {
		return false
	}
	s.task(part)
	s.state.Store(idle)
	return true
}

func (s *seat) serve(part int) {
	for looks := 0; looks < patience; looks++ {
		if s.take(part) {
			looks = 0
		}
	}
	s.manned.Store(false)
}
