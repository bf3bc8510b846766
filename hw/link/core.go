package link

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"

	"github.com/dendra-hw/dendra/hw/core"
)

// A Core is what an interface knows of a programmable core inside it.
type Core struct {
	Shape  core.Shape
	Tables []core.Table // only their widths and depths count
	Flash  bool         // it boots from an SPI flash
}

// The bits of the Identity register, beside the Features, that describe a core.
const (
	HasFlash = 1 << 6
	IsCore   = 1 << 7
)

// The registers that mean something else on a core. Fingerprint and Inputs are those of the label.
const (
	ClockRate      Register = 3 // and the next, in hertz
	SensorMap      Register = 5 // a digest of it, or 0 without a sensor port
	Loaded         Register = 9 // 1 once a load is complete
	CoreKind       Register = 13
	Parameters     Register = 14 // how many its shape has
	Sealing        Register = 15 // from which the checksum of an image in flash starts
	FirstParameter Register = 16
)

// Label is the number of the shell's own table, which can only be stored.
const Label = core.MaxTables

// The label's records. Storing the last ends a load, and storing any other begins one.
const (
	LabelFingerprint = 0 // and the next
	LabelPeriod      = 2 // and the next: a Period
	LabelInputs      = 4
	LabelDepth       = 5
)

// RecordBits returns the width of the widest table.
func (c *Core) RecordBits() (width int) {
	for _, t := range c.Tables {
		width = max(width, int(t.Width))
	}
	return max(width, 1)
}

// InputBits returns the width of the label's number of inputs.
func (c *Core) InputBits() int {
	for _, p := range c.Shape.Parameters {
		if p.Name == "INPUTS" || p.Name == "SOURCES" {
			return max(1, bits.Len32(uint32(p.Value)))
		}
	}
	return valueBits
}

// Registers returns the number of all registers.
func (c *Core) Registers() int { return int(FirstParameter) + len(c.Shape.Parameters) }

// Parts returns how many words carry a record of some width.
func Parts(width int) int { return max(1, (width+valueBits-1)/valueBits) }

func (c Config) checkCore() error {
	switch {
	case c.Core == nil:
	case c.Kind == AER:
		return errors.New("address events cannot load a core: choose axis, apb or uart")
	case c.Probed:
		return errors.New("a core needs no probe: a host can always read its state")
	case c.Core.Flash && c.ClockHz > maxFlashClockHz:
		return fmt.Errorf("a flash is read at half the clock, which must so stay within %d MHz", maxFlashClockHz/1_000_000)
	}
	return nil
}

// SensorDigest tells one sensor's map from another. It is 0 only if there is none.
func (c Config) SensorDigest() uint32 {
	if c.Fabric.Sensor == nil {
		return 0
	}
	encoded, _ := c.Fabric.Sensor.MarshalMsg(nil) // appending to memory cannot fail
	return digest(encoded)
}

// seal tells apart all cores on which one image would mean different things.
func (c Config) seal() uint32 {
	return digest(fmt.Append(nil, Version, c.Core.Shape, c.ClockHz, c.SensorDigest()))
}

func digest(data []byte) uint32 { return crc32.ChecksumIEEE(data)%MaxValue + 1 }

// A Period tells a core's divider that so many clocks are so many ticks: their difference in the low 32 bits, and the
// ticks in the 16 above. With 0 it makes no ticks.
type Period uint64

// Divider is the reverse of Config.Period.
func (p Period) Divider() (clocks, ticks int64) {
	return int64(uint32(p)) + int64(p>>32), int64(p >> 32)
}

// Period returns that of the network's tick, or an error if a core's divider cannot make it.
func (c Config) Period() (Period, error) {
	ratio := c.clocksPerTick()
	if clocks, ticks := c.Divider(); ratio.Num().BitLen() <= 32 && ratio.Denom().BitLen() <= 16 && clocks >= minClocksPerTick*ticks {
		return Period(ticks<<32 | (clocks - ticks)), nil
	}
	return 0, fmt.Errorf("a core's divider cannot make a tick of %v from %d Hz: that is %s clocks, and must be at least %d, "+
		"and a fraction of at most 32 bits over 16", c.Fabric.Tick, c.ClockHz, ratio.RatString(), minClocksPerTick)
}

// WorstClocks returns the most clocks that a tick of an image takes behind the shell, if every input spikes once,
// every report is taken at once, and nothing is watched.
func WorstClocks(image *core.Image) int64 {
	const turnsAndTime = 10
	return image.WorstClocks + int64(image.Inputs) + int64(image.Outputs) + turnsAndTime
}
