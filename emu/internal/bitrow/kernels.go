package bitrow

import "github.com/dendra-hw/dendra/internal/noise"

//go:generate go run -C ../../../tools ./asm -out ../emu/internal/bitrow/kernels_amd64.s -stubs ../emu/internal/bitrow/stubs_amd64.go -pkg bitrow

// Kernels are the hot loops, in vector instructions or in portable Go. Both give the same rows. The zero value is portable.
type Kernels struct{ vector bool }

// Fastest returns the best kernels that this processor runs.
func Fastest() Kernels { return Kernels{hasVectors} }

// Narrow sets out to the ticks of within at which a counter reaches its threshold or also is set, and reports whether
// there are any. Out may be within. A tally is counted only near those ticks.
func (k Kernels) Narrow(out, within, also *Row, memory Bits, c *Counter, scratch []Row) bool {
	if k.vector {
		return vectorNarrow(out, within, also, memory, c, scratch)
	}
	return narrow(out, within, also, memory, c, scratch)
}

func narrow(out, within, also *Row, memory Bits, c *Counter, scratch []Row) bool {
	var reached Row
	if c.IsTally() {
		tally(&reached, memory, c)
	} else {
		count(&reached, memory, c, scratch)
	}
	return out.narrow(within, &reached, also)
}

// NarrowToRises is Narrow, for the ticks at which any tap of an aligned counter turns on. The first tick is unreliable.
func (k Kernels) NarrowToRises(out, within, also *Row, memory Bits, c *Counter) bool {
	if k.vector {
		return vectorNarrowToRises(out, within, also, memory, c)
	}
	return narrowToRises(out, within, also, memory, c)
}

func narrowToRises(out, within, also *Row, memory Bits, c *Counter) bool {
	var rises Row
	for _, t := range c.Taps {
		words := (*[Words + 1]uint64)(memory[t.Word-1:])
		for i := range rises {
			rises[i] |= words[i+1] &^ (words[i+1]<<1 | words[i]>>63)
		}
	}
	return out.narrow(within, &rises, also)
}

// A Pulse is a pulse monoflop on two rows in memory. The assembly knows its layout.
type Pulse struct {
	On     int32 // the word at which its output row starts
	Starts int32 // likewise for its triggers, which follow the starts of the last Length ticks
	Length int32
}

// Pulses plays pulses, and removes the triggers that they ignore. It returns how many took the slow way.
func (k Kernels) Pulses(memory Bits, pulses []Pulse) (slow int) {
	for ; len(pulses) > 0; slow++ {
		if k.vector {
			if pulses = pulses[vectorStretch(memory, pulses):]; len(pulses) == 0 {
				break
			}
		}
		p, start := pulses[0], 64*int(pulses[0].Starts)
		until := memory.Last(start-int(p.Length), start) - start + int(p.Length)
		monoflop(memory.Row(int(p.On)), memory.Row(int(p.Starts)), int(p.Length), until)
		pulses = pulses[1:]
	}
	return slow
}

// Gate sets passed to the arrivals whose draw for a key is below chance.
func (k Kernels) Gate(passed *Row, memory Bits, arrivals Tap, n *Noise, key noise.Key, chance int32) {
	if !k.vector {
		gate(passed, memory, arrivals, n, key, chance)
	} else {
		vectorGate(passed, memory, arrivals, n, key, chance)
	}
}

// Noise fills n from the generator's states at the block's ticks, which it takes as scratch.
func (k Kernels) Noise(n *Noise, states *[Ticks]noise.State) {
	if !k.vector {
		fillNoise(n, states)
	} else {
		vectorNoise(n, states)
	}
}
