package compiler

import (
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// shareDelays keeps one delay for each source and length, and orders them by length.
func shareDelays(d *hw.Design) {
	shared, moved := share[hw.DelayID](d.Delays, func(delay hw.Delay) (uint64, bool) { return pairOf(delay.Tap, delay.Source), true })
	sorted, movedAgain := arrange[hw.DelayID](shared, func(delay hw.Delay) rank { return rankOf(delay.Tap, delay.Source, int32(0), int32(0)) })
	for i, id := range moved {
		moved[i] = movedAgain[id]
	}
	moveDelays(d, sorted, moved)
}

// tapDelays joins the delays of each source into one line with taps, so that a source pays for its longest
// delay alone. It takes the delays by rising length, as shareDelays leaves them.
func tapDelays(d *hw.Design) {
	end := slices.Repeat([]hw.DelayID{hw.None}, d.Sources())
	for i := range d.Delays {
		delay := &d.Delays[i]
		if delay.From = end[delay.Source]; delay.From != hw.None {
			delay.Ticks = delay.Tap - d.Delays[delay.From].Tap
		}
		end[delay.Source] = hw.DelayID(i)
	}
}

// pipeline puts a register between the counters and the nodes, if every spike of a soma has a tick to spare for it.
func pipeline(d *hw.Design) {
	if d.CanBePipelined() && !slices.ContainsFunc(d.Delays, func(delay hw.Delay) bool { return delay.Source >= d.Spiker(0) && delay.Tap == 1 }) {
		d.Latency = 1
	}
}

// orderDelays puts like delays side by side, where the generator makes one wide cell of them.
func orderDelays(d *hw.Design) {
	sorted, moved := arrange[hw.DelayID](d.Delays, func(delay hw.Delay) rank { return rankOf(delay.Tap, delay.Ticks, delay.Source, int32(0)) })
	moveDelays(d, sorted, moved)
}

func moveDelays(d *hw.Design, delays []hw.Delay, moved []hw.DelayID) {
	d.Delays = delays
	for i, delay := range d.Delays {
		if delay.From != hw.None {
			d.Delays[i].From = moved[delay.From]
		}
	}
	for i, p := range d.Pulses {
		d.Pulses[i].Delay = moved[p.Delay]
	}
}
