// Package link emulates a fabric or a core behind an interface. On every clock it has the Verilog's value on every port.
// docs/interfaces.md has the rules.
package link

import (
	"errors"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/hw/link"
)

// An offer is what the sending side of a handshake shows.
type offer[T any] struct {
	value T
	valid bool
}

// pins are the levels of the inputs.
type pins [link.Signals]uint32

func (p *pins) high(s link.Signal) bool { return p[s] != 0 }

func level(high bool) uint32 {
	if high {
		return 1
	}
	return 0
}

// A host is the side of an interface that carries commands and reports.
type host interface {
	command() offer[link.Word]
	output(link.Signal) uint32
	// clock takes an edge. It says whether that took the report, and whether it lost something.
	clock(fromSequencer) (taken, lost bool)
}

// fromSequencer is what a host sees before an edge.
type fromSequencer struct {
	report      offer[link.Word]
	commandDone bool
	idle        bool
}

// A Machine is an interface in motion. It is not safe for concurrent use.
type Machine struct {
	config link.Config
	widths [link.Signals]int // of the inputs
	pins   pins

	fabric    *probedFabric // nil for a core
	shell     *shell        // nil for a fabric
	flash     flashPort
	registers registers
	host      host
	sensor    sensorPort
	sequencer sequencer
	divider   divider
	lamps     lamps
}

// New returns a machine in the state after a reset, with all inputs at rest.
func New(d *hw.Design, c link.Config) (*Machine, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if len(d.Inputs) != c.Fabric.Inputs || len(d.Outputs) != c.Fabric.Outputs || int(d.Latency) != c.Fabric.Latency ||
		c.NeedsState() && c.Fabric.State != (link.Probe{Segments: d.Segments(), Somas: len(d.Integrators)}) {
		return nil, errors.New("the interface is set up for another fabric")
	}
	return (&Machine{config: c, fabric: newProbedFabric(d, c)}).start(), nil
}

func (m *Machine) start() *Machine {
	c := m.config
	for _, port := range c.Ports() {
		if port.Input {
			m.widths[port.Signal] = port.Bits
		}
	}
	m.pins[link.Receive], m.pins[link.FlashIn] = 1, 1
	for _, s := range []link.Signal{link.SpikeAcknowledge, link.TickRequest, link.SensorRequest} {
		m.pins[s] = level(c.ActiveLow && c.Kind != link.AXIS)
	}
	m.reset()
	return m
}

// Set drives an input until it is set again. Bits that the port lacks are cut off.
func (m *Machine) Set(s link.Signal, value uint32) {
	if width := m.widths[s]; width > 0 {
		m.pins[s] = value & (1<<width - 1)
	}
}

// Get returns the level of a port. For the wide port of link.DetectEach, see Detects.
func (m *Machine) Get(s link.Signal) uint32 {
	switch {
	case m.widths[s] > 0:
		return m.pins[s]
	case s == link.SensorAcknowledge:
		return m.sensor.acknowledge()
	case s == link.Overflow:
		return level(m.registers.overflowed())
	case s == link.Detect:
		return level(m.lamps.anyLit())
	case s >= link.FlashSelect:
		return m.flash.output(s, m.host.command())
	}
	return m.host.output(s)
}

// Detects returns one bit of link.DetectEach.
func (m *Machine) Detects(output int) bool { return m.lamps.lit(output) }

// Clock takes a rising edge of the clock.
func (m *Machine) Clock() {
	if m.pins.high(link.Reset) {
		m.reset()
		return
	}
	serial, isSerial := m.host.(*serialHost)
	marked := isSerial && serial.marked()
	if m.shell != nil {
		m.clockCore(marked)
		return
	}
	s := &m.sequencer
	restarts, timed := s.phase == restarting, s.mode&link.Timed != 0
	seen := fromSequencer{report: s.report, idle: s.phase == resting && !s.report.valid}
	if s.phase == showing {
		m.lamps.show(m.fabric.Spikes())
		m.registers[link.Saturations] = min(m.registers[link.Saturations]+level(m.fabric.saturated), link.MaxValue)
	}

	served := s.clock(requests{m.host.command(), m.sensor.event, m.divider.owed > 0})
	seen.commandDone = served.command
	taken, lost := m.host.clock(seen)
	if taken {
		s.report.valid = false
	}
	m.sensor.clock(served.event)
	m.registers.count(link.Missed, m.divider.clock(timed, served.tick))
	m.registers.count(link.Refused, served.refused)
	m.registers.count(link.Lost, lost)

	if marked {
		m.resetLink()
	} else if restarts {
		m.restart()
	}
}

// reset resets everything.
func (m *Machine) reset() {
	switch m.config.Kind {
	case link.AXIS:
		m.host = &streamHost{pins: &m.pins, queues: newQueues(m.config.Depth)}
	case link.APB:
		m.host = &busHost{pins: &m.pins, registers: &m.registers, queues: newQueues(m.config.Depth)}
	case link.AER:
		m.host = newEventHost(&m.pins, m.config, &m.sequencer.report.value)
	case link.UART:
		m.host = newSerialHost(&m.pins, m.config)
	}
	if m.sensor = newSensorPort(&m.pins, m.config); m.shell != nil {
		m.resetCore()
	} else {
		m.resetLink()
	}
}

// resetLink leaves only the handshakes at the pins as they are.
func (m *Machine) resetLink() {
	m.sequencer = newSequencer(m.config, m.fabric, &m.registers)
	m.restart()
}

// restart begins the run afresh.
func (m *Machine) restart() {
	m.fabric.reset()
	m.registers = m.config.Constants()
	m.divider = newDivider(m.config)
	m.lamps = newLamps(m.config)
}

type registers [link.Registers]uint32

func (r *registers) count(tally link.Register, happened bool) {
	r[tally] = min(r[tally]+level(happened), link.MaxTally)
}

func (r *registers) overflowed() bool { return r[link.Missed]+r[link.Refused]+r[link.Lost] > 0 }
