package compiler

import "github.com/dendra-hw/dendra/hw"

// sharePulses keeps one monoflop for each delay and length. A pulse behind a gate stays apart: it has draws of
// its own.
func sharePulses(d *hw.Design) {
	shared, moved := share[hw.PulseID](d.Pulses, func(p hw.Pulse) (uint64, bool) { return pairOf(p.Length, p.Delay), p.Gate == hw.None })
	movePulses(d, shared, moved)
}

// orderPulses puts like pulses side by side, and gated ones by ordinal, where the generator makes one wide cell
// of them.
func orderPulses(d *hw.Design) {
	sorted, moved := arrange[hw.PulseID](d.Pulses, func(p hw.Pulse) rank {
		if p.Gate == hw.None {
			return rankOf(int32(0), p.Length, p.Delay, int32(0))
		}
		return rankOf(int32(1), p.Length, d.Delays[p.Delay].Tap, d.Gates[p.Gate].Ordinal)
	})
	movePulses(d, sorted, moved)
}

func movePulses(d *hw.Design, pulses []hw.Pulse, moved []hw.PulseID) {
	d.Pulses = pulses
	for i, t := range d.Terms {
		d.Terms[i].Pulse = moved[t.Pulse]
	}
}
