package link

import (
	"errors"
	"fmt"
)

// A Probe lets a host read so many segments and LIF somas. The zero value is no probe.
type Probe struct{ Segments, Somas int }

// PlateauRegisters returns how many registers hold the segments, a bit each, from the lowest of the register State.
func (p Probe) PlateauRegisters() int { return (p.Segments + valueBits - 1) / valueBits }

// Potential returns the first of the two registers that hold a soma's potential, as 32 signed bits.
func (p Probe) Potential(soma int) Register { return State + Register(p.PlateauRegisters()+2*soma) }

// Registers returns the number of all registers.
func (p Probe) Registers() int { return int(p.Potential(p.Somas)) }

// Probe returns what the interface shows of the fabric's state.
func (c Config) Probe() Probe {
	if !c.Probed {
		return Probe{}
	}
	return c.Fabric.State
}

// CountsSaturations reports whether the register Saturations counts. It needs no probe, only registers to be read from.
func (c Config) CountsSaturations() bool { return c.Fabric.State.Somas > 0 && c.Kind != AER }

// NeedsState reports whether the interface uses the fabric's ports that show its state.
func (c Config) NeedsState() bool { return c.Probed || c.CountsSaturations() }

// Watched returns how many things a Spike report can name: the outputs, and then the probe's segments and somas.
func (c Config) Watched() int { return c.Fabric.Outputs + c.Probe().Segments + c.Probe().Somas }

func (c Config) checkProbe() error {
	switch {
	case !c.Probed:
	case c.Kind == AER:
		return errors.New("address events cannot carry a probe: choose axis, apb or uart")
	case c.Probe() == Probe{}:
		return errors.New("there is nothing to probe: the network has no segment and no LIF soma")
	case max(c.Watched(), c.Probe().Registers()) > MaxValue:
		return fmt.Errorf("a probe can number at most %d things", MaxValue)
	}
	return nil
}
