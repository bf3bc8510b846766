package link

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw/core"
)

// A Word is a command to an interface or a report from it: a Code in the top byte, and a value below.
type Word uint32

// A Code says what a word means. Those from Watched to Store are only for cores.
type Code uint8

// The codes.
const (
	Spike   Code = 0  // the input, or in a report the output, spikes in the current tick
	Step    Code = 1  // take so many steps; in a report, so many ticks have passed
	Read    Code = 2  // read a Register; the report has its value
	Control Code = 3  // set the Mode; reported back
	Sensed  Code = 4  // only a report: the sensor spiked on this input, a latency after the current tick
	Watched Code = 5  // only a report: something watched happened in the current tick
	Flash   Code = 6  // exchange a byte with the flash, or check a slot; the report has the answer
	Fetch   Code = 7  // report a part of the current record: twice its number, plus 1 to go on to the next record
	Table   Code = 8  // go to the first record of a table
	Seek    Code = 9  // go to a record of that table
	Put     Code = 10 // shift the value into the record in the making, from below
	Store   Code = 11 // the same, then write the record and go on to the next
	Sync    Code = 14 // reported back after all that went before, with Trouble
	Invalid Code = 15
)

// The largest value of any word, and of a Step.
const (
	MaxValue = 1<<valueBits - 1
	MaxSteps = 1<<16 - 1

	valueBits = 24
)

// Of returns the word with this code and a value of at most MaxValue.
func (c Code) Of(value uint32) Word { return Word(c)<<valueBits | Word(value) }

// Code returns what the word means.
func (w Word) Code() Code { return Code(w >> valueBits) }

// Value returns what the word carries.
func (w Word) Value() uint32 { return uint32(w & MaxValue) }

func (w Word) String() string { return fmt.Sprintf("%d:%d", w.Code(), w.Value()) }

// A Mode is the value of a Control word.
type Mode uint32

// The bits of a Mode.
const (
	Restart   Mode = 1 << iota // reset the fabric, the time and the tallies, once
	Timed                      // the clock divider takes ticks
	Listening                  // the sensor port takes events
	Capturing                  // and each is reported
	Watching                   // Spike reports also name the probe's segments when they change, and its somas when they saturate
	Frozen                     // a core does not learn
)

// Word returns the command that sets the mode.
func (m Mode) Word() Word { return Control.Of(uint32(m)) }

// Trouble is the value of a Sync report.
type Trouble uint32

// The bits of Trouble.
const (
	Damaged    Trouble = 1 << iota // the command's own bit 0; on a UART, the frame failed its checksum
	Overflowed                     // some tally is not zero
	WasReset                       // no Control has come since the last reset
)

// A Register is a read-only value of 24 bits.
type Register uint32

// The registers. Values of several registers come with their lowest bits first.
const (
	Identity    Register = 0 // Magic, Version and the Features, a byte each
	Fingerprint Register = 1 // and the next
	Seed        Register = 3 // and the next two
	Latency     Register = 6
	Depth       Register = 7
	Inputs      Register = 8
	Outputs     Register = 9
	Missed      Register = 10 // ticks of the divider that were never taken
	Refused     Register = 11 // commands and events that make no sense
	Lost        Register = 12 // words or bytes that found no room, and garbled bytes
	Saturations Register = 13 // ticks in which some LIF soma saturated
	Segments    Register = 14 // of the probe
	Somas       Register = 15
	State       Register = 16 // the first of the probe's own

	// Registers is the number of those that every interface has.
	Registers = 16
)

// Word returns the command that reads the register.
func (r Register) Word() Word { return Read.Of(uint32(r)) }

// The top bytes of the Identity register.
const (
	Magic   = 0xde
	Version = 1
)

// The most that a tally counts, and the most ticks that may wait for their turn.
const (
	MaxTally = 255
	MaxOwed  = 15
)

// Constants returns the registers as they are after a reset.
func (c Config) Constants() (r [Registers]uint32) {
	wide := func(first Register, parts int, value uint64) {
		for i := range parts {
			r[int(first)+i] = uint32(value>>(valueBits*i)) & MaxValue
		}
	}
	r[Identity] = Magic<<16 | Version<<8 | uint32(c.Features())
	if r[Depth] = uint32(c.Depth); c.Core != nil {
		r[Identity] |= IsCore | HasFlash*uint32(core.Bit(c.Core.Flash))
		wide(ClockRate, 2, uint64(c.ClockHz))
		r[SensorMap], r[Sealing] = c.SensorDigest(), c.seal()
		r[CoreKind], r[Parameters] = uint32(c.Core.Shape.Kind), uint32(len(c.Core.Shape.Parameters))
		return r
	}
	wide(Fingerprint, 2, c.Fabric.Fingerprint)
	wide(Seed, 3, c.Fabric.Seed)
	r[Latency] = uint32(c.Fabric.Latency)
	r[Inputs], r[Outputs] = uint32(c.Fabric.Inputs), uint32(c.Fabric.Outputs)
	r[Segments], r[Somas] = uint32(c.Probe().Segments), uint32(c.Probe().Somas)
	return r
}

// Join returns the value that is spread over registers.
func Join(registers []uint32) (value uint64) {
	for i, part := range registers {
		value |= uint64(part) << (valueBits * i)
	}
	return value
}

// The addresses of the APB interface, in bytes.
const (
	BusStatus    = 0x00 // read only
	BusEnabled   = 0x04 // the bits of the status that raise the interrupt
	BusCommand   = 0x08 // write only
	BusReport    = 0x0c // read only; takes the word, or gives NoReport
	BusRegisters = 0x40 // read only: each Register, four bytes apart

	BusAddressBits = 7
)

// The bits of the APB interface's status.
const (
	StatusReport   = 1 << iota // a report is waiting
	StatusRoom                 // a command may be written
	StatusOverflow             // some tally is not zero
)

// NoReport is what BusReport gives while no report is waiting.
const NoReport Word = 0xffffffff
