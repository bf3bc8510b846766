package link

import (
	"errors"

	"github.com/dendra-hw/dendra/emu/core"
	"github.com/dendra-hw/dendra/hw/link"
)

// NewCore returns a core behind its shell and an interface, after a reset, with nothing loaded.
func NewCore(c link.Config) (*Machine, error) {
	if c.Core == nil {
		return nil, errors.New("the interface is set up for a fabric")
	}
	if err := c.Check(); err != nil {
		return nil, err
	}
	inner, err := core.New(c.Core.Shape)
	if err != nil {
		return nil, err
	}
	return (&Machine{config: c, shell: &shell{core: inner}}).start(), nil
}

func (m *Machine) resetCore() {
	m.registers, m.divider, m.lamps = m.config.Constants(), divider{}, lamps{length: int64(m.config.Stretch), until: make([]int64, 1)}
	*m.shell, m.flash = newShell(m.config, m.shell.core, &m.registers), newFlashPort(&m.pins, m.config)
}

func (m *Machine) clockCore(marked bool) {
	s, command := m.shell, m.host.command()
	restarts, ticking, asksFlash := marked || s.restarting, s.ticking(), s.asksFlash
	seen := fromSequencer{report: s.report}
	if s.tickEnds() && s.spiked {
		m.lamps.show([]int{0})
	} else if s.tickEnds() {
		m.lamps.show(nil)
	}

	served := s.clock(requests{m.flash.passed(command), m.sensor.event, m.divider.owed > 0}, &m.flash, marked)
	seen.commandDone = m.flash.clock(command.value, asksFlash, served.command, marked)
	taken, lost := m.host.clock(seen)
	if taken {
		s.report.valid = false
	}
	m.sensor.clock(served.event)
	m.registers.count(link.Missed, m.divider.clock(ticking, served.tick))
	m.registers.count(link.Refused, served.refused)
	m.registers.count(link.Lost, lost)
	s.tables.show(&m.registers)

	if !ticking && m.config.Ticks == link.ClockTicks { // its first tick is to come at once
		clocks, ticks := s.tables.period().Divider()
		m.divider = divider{clocks: clocks, ticks: ticks, phase: clocks - ticks - 1}
	}
	if restarts {
		clear(m.registers[link.Missed : link.Lost+1])
		m.lamps.until[0], m.lamps.lastUntil = 0, 0
	}
}
