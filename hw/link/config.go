// Package link describes the interfaces around a fabric: their settings and ports, and the words, registers and
// frames that pass through them. docs/interfaces.md is the manual.
package link

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/dendra-hw/dendra/model/spike"
)

// A Kind is a kind of interface.
type Kind string

// The kinds of interface.
const (
	AXIS Kind = "axis" // words over AXI4-Stream
	AER  Kind = "aer"  // addresses with four-phase handshakes
	APB  Kind = "apb"  // words through registers, with an interrupt
	UART Kind = "uart" // words in frames with checksums
)

// Kinds returns every kind of interface.
func Kinds() []Kind { return []Kind{AXIS, AER, APB, UART} }

// A TickSource says what takes the ticks after a reset.
type TickSource string

// The sources of ticks.
const (
	HostTicks  TickSource = "host"
	ClockTicks TickSource = "clock" // a divider, which a host can turn off
)

// Fabric is what an interface knows of the design inside it.
type Fabric struct {
	Inputs, Outputs int
	Latency         int
	State           Probe // all that there is to see
	Seed            uint64
	Fingerprint     uint64 // of the network, in 48 bits
	Tick            spike.Period
	Sensor          *spike.Sensor // nil for no sensor port; else it has an address
}

// Learns is the bit of a fingerprint that says that the network learns, so that a host can spare what it has learned.
const Learns = 1

// A Config describes an interface.
type Config struct {
	Kind      Kind
	Ticks     TickSource
	ClockHz   int64
	Baud      int64
	Depth     int  // of each FIFO: words, or for a UART bytes
	Stretch   int  // for how many ticks a detection shows; 0 for no such ports
	ActiveLow bool // AER requests and acknowledgements rest high
	Probed    bool // a host can read the fabric's state
	Fabric    Fabric
	Core      *Core // nil for a fabric; else Fabric describes some network for it
}

// The boards' clock, and a rate that divides it exactly and suits their USB bridges.
const (
	DefaultClockHz = 12_000_000
	DefaultBaud    = 1_000_000
)

// The limits of a Config.
const (
	MaxClockHz     = 10_000_000_000
	MaxDepth       = 1 << 16
	MaxStretch     = 1 << 28
	MinDepth       = 4
	MinSerialDepth = 16 // holds the host's greeting

	minClocksPerBit  = 4
	minClocksPerTick = 8
	dividerBits      = 48
)

// Default returns the usual settings for an interface around a fabric.
func Default(kind Kind, fabric Fabric) Config {
	c := Config{Kind: kind, Ticks: HostTicks, ClockHz: DefaultClockHz, Baud: DefaultBaud, Depth: 16, Fabric: fabric}
	if kind == AER || fabric.Sensor != nil {
		c.Ticks = ClockTicks
	}
	if kind == UART {
		c.Depth = 512 // one block of RAM on an iCE40
	}
	if kind == AER || kind == UART {
		const visible = spike.Period(100e9) // 100 ms
		c.Stretch = int(min((visible+fabric.Tick-1)/fabric.Tick, MaxStretch))
	}
	return c
}

// Check returns an error unless the interface can be built.
func (c Config) Check() error {
	least := MinDepth
	if c.Kind == UART {
		least = MinSerialDepth
	}
	switch {
	case c.Kind != AXIS && c.Kind != AER && c.Kind != APB && c.Kind != UART:
		return fmt.Errorf("there is no interface %q: choose axis, aer, apb or uart", c.Kind)
	case c.Ticks != HostTicks && c.Ticks != ClockTicks:
		return fmt.Errorf("ticks cannot come from %q: choose host or clock", c.Ticks)
	case c.ClockHz < 1 || c.ClockHz > MaxClockHz:
		return fmt.Errorf("the clock cannot be %d Hz: stay within 10 GHz", c.ClockHz)
	case c.Depth < least || c.Depth > MaxDepth || bits.OnesCount(uint(c.Depth)) != 1:
		return fmt.Errorf("the FIFO's depth cannot be %d: give a power of two from %d to %d", c.Depth, least, MaxDepth)
	case c.Stretch < 0 || c.Stretch > MaxStretch:
		return fmt.Errorf("a detection cannot last %d ticks: stay within %d", c.Stretch, MaxStretch)
	case c.Fabric.Sensor != nil && !c.Fabric.Sensor.HasAddress():
		return errors.New(`the sensor has no wires: name their bits under "address"`)
	}
	return errors.Join(c.checkBaud(), c.checkDivider(), c.checkProbe(), c.checkCore())
}

func (c Config) checkBaud() error {
	if c.Kind != UART {
		return nil
	}
	if c.Baud < 1 || c.Baud > c.ClockHz/minClocksPerBit || c.ClockHz/c.Baud >= 1<<24 {
		return fmt.Errorf("a clock of %d Hz cannot make %d baud: a bit takes from %d to %d clocks",
			c.ClockHz, c.Baud, minClocksPerBit, 1<<24-1)
	}
	// Ten bits at 2% off still leave the last sample well inside its bit.
	if off := c.Baud*int64(c.ClocksPerBit()) - c.ClockHz; 50*max(off, -off) > c.ClockHz {
		return fmt.Errorf("a clock of %d Hz misses %d baud by more than 2%%: the nearest is %d baud",
			c.ClockHz, c.Baud, c.ClockHz/int64(c.ClocksPerBit()))
	}
	return nil
}

func (c Config) checkDivider() error {
	switch ratio := c.clocksPerTick(); {
	case c.Ticks != ClockTicks || c.Core != nil: // a core's period comes with each network
	case ratio.Cmp(big.NewRat(minClocksPerTick, 1)) < 0:
		return fmt.Errorf("a tick of %v is shorter than %d clocks at %d Hz: take ticks from the host, or raise the clock",
			c.Fabric.Tick, minClocksPerTick, c.ClockHz)
	case ratio.Num().BitLen() > dividerBits:
		return fmt.Errorf("no divider of %d bits makes a tick of %v from %d Hz: round one of them",
			dividerBits, c.Fabric.Tick, c.ClockHz)
	}
	return nil
}

// ClocksPerBit returns the length of a bit on the UART.
func (c Config) ClocksPerBit() int { return int((c.ClockHz + c.Baud/2) / c.Baud) }

// Divider says, in lowest terms, that so many clocks are exactly so many ticks.
func (c Config) Divider() (clocks, ticks int64) {
	ratio := c.clocksPerTick()
	return ratio.Num().Int64(), ratio.Denom().Int64()
}

func (c Config) clocksPerTick() *big.Rat {
	const picoseconds = 1e12
	return new(big.Rat).Mul(big.NewRat(c.ClockHz, 1), big.NewRat(int64(c.Fabric.Tick), picoseconds))
}

// AddressMap returns the map behind the sensor port, or nil if there is no such port. An AER interface always has
// one: without a sensor, an address is the number of an input.
func (c Config) AddressMap() *spike.Sensor {
	if c.Fabric.Sensor != nil || c.Kind != AER {
		return c.Fabric.Sensor
	}
	width := IndexBits(c.Fabric.Inputs)
	return &spike.Sensor{X: spike.Field{Bits: uint8(width)}, Width: 1 << width, Height: 1, PoolX: 1, PoolY: 1, Keep: spike.BothMerged}
}

// Features returns the mode after a reset, which shows whether there is a divider and a sensor port.
func (c Config) Features() (m Mode) {
	if c.Ticks == ClockTicks {
		m |= Timed
	}
	if c.AddressMap() != nil {
		m |= Listening
	}
	return m
}

// IndexBits returns the number of wires that number so many things.
func IndexBits(things int) int { return bits.Len(uint(max(things, 2) - 1)) }
