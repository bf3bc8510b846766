package link

import (
	emucore "github.com/dendra-hw/dendra/emu/core"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
)

// A shell drives a core. The core takes a whole tick at once, and the shell lays its clocks and events out in time.
type shell struct {
	core              emucore.Core
	config            *link.Core
	features, allowed link.Mode
	registers         *registers
	tables            tables

	teller
	turn     party
	mode     link.Mode
	taken    uint32 // steps of the current command
	started  bool   // the core has been restarted since it was loaded
	clearing bool   // the link was reset, and the core is to restart once it is idle

	// What the last clock saw of the host's command
	decoded, allTaken bool
	asksFlash         bool

	// What the last clock has asked for
	starting, restarting, storing bool
	fetching                      int // for so many clocks

	stepping, spiked bool
	spent, length    int64 // the core's busy clocks
	events           []core.Event
}

func newShell(c link.Config, inner emucore.Core, r *registers) shell {
	return shell{
		core: inner, config: c.Core, features: c.Features(), allowed: allowedModes(c), registers: r, tables: newTables(c.Core, inner),
		mode: c.Features(), clearing: true,
	}
}

func (s *shell) idle() bool     { return s.spent == s.length }
func (s *shell) quiet() bool    { return s.idle() && !s.starting && !s.restarting && !s.storing }
func (s *shell) open() bool     { return s.quiet() && !s.clearing && s.fetching == 0 }
func (s *shell) tickEnds() bool { return s.stepping && s.idle() }

func (s *shell) ticking() bool {
	return s.mode&link.Timed != 0 && s.started && !s.clearing && !s.restarting && (s.idle() || s.stepping)
}

func (s *shell) clock(r requests, flash *flashPort, clears bool) (done served) {
	asking := [...]bool{
		theHost:    r.command.valid,
		theSensor:  r.event.valid && s.mode&link.Listening != 0 && s.started,
		theDivider: r.tick && s.mode&link.Timed != 0 && s.started,
	}
	t := turn{shell: s, flash: flash, open: s.open(), settled: s.open() && !s.stepping, overdue: s.untold >= longestUntold}
	cleared, tickEnds := s.clearing && s.quiet() && !clears, s.tickEnds()
	command, allTaken := r.command.value, s.taken == r.command.value.Value()
	switch {
	case !asking[s.turn] || s.clearing:
	case s.turn == theHost:
		done.command = t.obey(command)
	case s.turn == theSensor:
		done.event = t.sense(uint32(r.event.value))
	default:
		done.tick = t.step()
	}
	if t.settled && t.overdue {
		s.tellTime()
	}
	if !asking[s.turn] || done.command || done.event || t.starts {
		s.turn = s.turn.next(asking)
	}
	s.decoded, s.allTaken = r.command.valid && !done.command && !s.storing && !s.clearing, allTaken
	s.asksFlash = s.decoded && s.config.Flash && command.Code() == link.Flash && command.Value() < 2*link.FlashCheck
	s.work()
	s.starting, s.restarting, s.storing = t.starts, t.restarts || cleared, t.stores
	if s.fetching = (s.fetching + int(level(t.fetches || s.fetching > 0))) % fetchClocks; tickEnds {
		s.stepping = false
		s.untold++
	}
	if s.clearing {
		s.teller, s.turn, s.taken, s.fetching = teller{}, theHost, 0, 0
	}
	if cleared {
		s.mode = s.features
	}
	if s.clearing = s.clearing && !cleared || clears || flash.booted(); flash.booting {
		s.tables.loaded = flash.booted()
	}
	done.refused = t.refused
	return done
}

const fetchClocks = 3

// work is the core's part of a clock.
func (s *shell) work() {
	switch {
	case s.starting:
		s.length, s.events = s.core.Step(s.mode&link.Watching != 0, s.mode&link.Frozen == 0)
		s.spent, s.stepping, s.spiked = 0, true, false
	case s.restarting && s.tables.loaded:
		s.spent, s.length, s.started = 0, s.core.Restart(), true
	case s.storing:
		s.started = !s.tables.store(1) && s.started
	case s.idle():
	case len(s.events) == 0 || s.events[0].Clock > s.spent:
		s.spent++
	default:
		if s.tell(s.note(s.events[0])) {
			s.spent, s.events = s.spent+1, s.events[1:]
		}
	}
}

// note returns an event's report.
func (s *shell) note(event core.Event) link.Word {
	if event.Watched {
		return link.Watched.Of(uint32(event.Index))
	}
	s.spiked = true
	return link.Spike.Of(uint32(event.Index))
}

// A turn is one clock, with what held before its edge. Each of its methods says whether it is done.
type turn struct {
	*shell
	flash   *flashPort
	open    bool // the core can take a command
	settled bool // and the time is up to date
	overdue bool // the time must be reported before another step

	starts, restarts, stores, fetches, refused bool
}

func (t *turn) obey(w link.Word) bool {
	switch code, value := w.Code(), w.Value(); {
	case code == link.Spike && t.started:
		return t.spike(value)
	case code != link.Spike && !t.decoded:
		return false
	case code == link.Step && value <= link.MaxSteps && t.started:
		if t.allTaken {
			t.taken = 0
			return true
		}
		t.taken += level(t.step())
		return false
	case code == link.Read && value < link.Registers:
		return t.answer(link.Read.Of(t.registers[value]))
	case code == link.Read && int(value) < t.config.Registers():
		return t.answer(link.Read.Of(uint32(t.config.Shape.Parameters[value-link.Registers].Value)))
	case code == link.Control && link.Mode(value)&^t.allowed == 0:
		if !t.answer(w) {
			return false
		}
		t.mode, t.claimed, t.restarts = link.Mode(value), true, link.Mode(value)&link.Restart != 0
		return true
	case t.asksFlash:
		return t.flash.stage == answering && t.answer(t.flash.answer(w))
	case t.tables.isFetch(w):
		return t.fetch(value)
	case code >= link.Table && code <= link.Store:
		if t.open {
			t.tables.write(code, value)
			t.stores = code == link.Store
			t.refused = t.stores && !t.tables.inCore() && !t.tables.inLabel()
		}
		return t.open
	case code == link.Sync:
		return t.answer(t.synced(w, t.registers))
	}
	return t.refuse()
}

func (t *turn) fetch(value uint32) bool {
	if t.settled {
		t.tellTime()
		t.fetches = !t.report.valid
	}
	if t.fetching < fetchClocks-1 {
		return false
	}
	if t.refused = !t.tables.inCore(); !t.refused {
		t.tell(t.tables.fetch(value))
	}
	return true
}

func (t *turn) sense(input uint32) bool {
	if t.mode&link.Capturing != 0 && !t.answer(link.Sensed.Of(input)) {
		return false
	}
	return t.spike(input)
}

func (t *turn) spike(input uint32) bool {
	if input >= t.tables.inputs() {
		return t.refuse()
	}
	if t.open {
		t.core.Spike(int32(input))
	}
	return t.open
}

func (t *turn) step() bool {
	t.starts = t.open && !t.overdue
	return t.starts
}

func (t *turn) answer(w link.Word) bool { return t.settled && t.tell(w) }

func (t *turn) refuse() bool {
	t.refused = t.open
	return t.open
}
