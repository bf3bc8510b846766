package link

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/link"
)

// A phase is what the sequencer does with the fabric during a clock.
type phase uint8

const (
	resting    phase = iota
	restarting       // the fabric is reset
	stepping         // it takes a step
	showing          // its outputs are new
	scanning         // some have spiked, and each gets a look
)

type sequencer struct {
	config    link.Fabric
	allowed   link.Mode
	watched   int
	fabric    *probedFabric
	registers *registers

	teller
	phase   phase
	turn    party
	mode    link.Mode
	inputs  []int  // for the next step
	looked  int    // at so many outputs
	filling int    // steps until the fabric shows tick 0
	taken   uint32 // steps of the current command
}

func newSequencer(c link.Config, fabric *probedFabric, r *registers) sequencer {
	return sequencer{
		config: c.Fabric, allowed: allowedModes(c), watched: c.Watched(), fabric: fabric, registers: r, mode: c.Features(), filling: c.Fabric.Latency,
	}
}

func (s *sequencer) clock(r requests) (done served) {
	asking := [...]bool{
		theHost:    r.command.valid,
		theSensor:  r.event.valid && s.mode&link.Listening != 0 && (s.filling == 0 || s.mode&link.Capturing == 0),
		theDivider: r.tick && s.mode&link.Timed != 0,
	}
	m := moment{
		sequencer: s, settled: s.phase == resting, overdue: s.untold >= longestUntold,
		open: s.phase == resting || s.phase == showing && len(s.fabric.news) == 0,
	}
	s.phase = s.advance()
	switch {
	case !asking[s.turn]:
	case s.turn == theHost:
		done.command = m.obey(r.command.value)
	case s.turn == theSensor:
		done.event = m.sense(r.event.value)
	default:
		done.tick = m.step()
	}
	if m.settled && m.overdue {
		s.tellTime()
	}
	if !asking[s.turn] || done.command || done.event || s.phase == stepping {
		s.turn = s.turn.next(asking)
	}
	done.refused = m.refused
	return done
}

// advance does the current phase's work, and returns the next phase unless a request starts another.
func (s *sequencer) advance() phase {
	switch s.phase {
	case restarting:
		s.inputs, s.filling = s.inputs[:0], s.config.Latency
	case stepping:
		s.fabric.step(s.inputs, s.mode&link.Watching != 0)
		s.inputs = s.inputs[:0]
		return showing
	case showing:
		if s.looked = 0; len(s.fabric.news) > 0 {
			return scanning
		}
		s.endTick()
	case scanning:
		if _, spiked := slices.BinarySearch(s.fabric.news, s.looked); !spiked || s.tell(link.Spike.Of(uint32(s.looked))) {
			s.looked++
		}
		if s.looked < s.watched {
			return scanning
		}
		s.endTick()
	}
	return resting
}

func (s *sequencer) endTick() {
	if s.filling > 0 {
		s.filling--
	} else {
		s.untold++
	}
}

// A moment is one clock, with what held before its edge. Each of its methods says whether it is done.
type moment struct {
	*sequencer
	open    bool // the fabric can take a spike or a step
	settled bool // and the time is up to date
	overdue bool // the time must be reported before another step
	refused bool
}

func (m *moment) obey(w link.Word) bool {
	switch code, value := w.Code(), w.Value(); {
	case code == link.Spike:
		return m.spike(int(value))
	case code == link.Step && value <= link.MaxSteps:
		if m.taken == value {
			m.taken = 0
			return true
		}
		m.taken += level(m.step())
		return false
	case code == link.Read && value < link.Registers:
		return m.answer(link.Read.Of(m.registers[value]))
	case code == link.Read && int(value) < m.fabric.probe.Registers():
		return m.answer(link.Read.Of(m.fabric.read(link.Register(value))))
	case code == link.Control && link.Mode(value)&^m.allowed == 0:
		return m.control(link.Mode(value))
	case code == link.Sync:
		return m.answer(m.synced(w, m.registers))
	}
	return m.refuse()
}

func (m *moment) control(mode link.Mode) bool {
	if !m.answer(mode.Word()) {
		return false
	}
	if m.mode, m.claimed = mode, true; mode&link.Restart != 0 {
		m.phase = restarting
	}
	return true
}

func (m *moment) sense(input int) bool {
	if m.mode&link.Capturing != 0 && input < m.config.Inputs && !m.answer(link.Sensed.Of(uint32(input))) {
		return false
	}
	return m.spike(input)
}

func (m *moment) spike(input int) bool {
	if input >= m.config.Inputs {
		return m.refuse()
	}
	if m.open && !slices.Contains(m.inputs, input) {
		m.inputs = append(m.inputs, input)
	}
	return m.open
}

func (m *moment) step() bool {
	if !m.open || m.overdue {
		return false
	}
	m.phase = stepping
	return true
}

func (m *moment) answer(w link.Word) bool { return m.settled && m.tell(w) }

func (m *moment) refuse() bool {
	m.refused = m.open
	return m.open
}
