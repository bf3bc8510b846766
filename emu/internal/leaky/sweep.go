package leaky

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

//go:generate go run -C ../../../tools ./asm/leaky -out ../emu/internal/leaky/kernels_amd64.s -stubs ../emu/internal/leaky/stubs_amd64.go -pkg leaky

// blockLanes is how many integrators the widest vector holds.
const blockLanes = 16

// lanes is the state that the kernels sweep, in whole blocks.
type lanes struct {
	potential, current []int32
	input              []int32 // the drive of this tick
	held               []int32 // minus the ticks for which it is still refractory
	rules              []*rules
}

// rules are the constants of a block. A lane is plain in a tick if its potential and current stay within their bounds.
type rules struct {
	decay, currentDecay, bias, floor   [blockLanes]int32
	low, high, currentLow, currentHigh [blockLanes]int32
	firing                             [blockLanes]firing
}

// firing is the rest of a lane's constants, which the kernels do not read.
type firing struct {
	threshold, reset, highest, refractory int32
	subtracts, floored                    bool
}

// shareRules gives equal blocks the same rules, so that those of an ensemble stay in the nearest cache.
func shareRules(d *hw.Design) (byBlock []*rules) {
	shared := map[rules]*rules{}
	for block := range slices.Chunk(d.Integrators, blockLanes) {
		var r rules
		for i, c := range block {
			r.decay[i], r.currentDecay[i], r.bias[i], r.floor[i] = c.Decay, c.CurrentDecay, c.Bias, math.MinInt32
			r.low[i], r.high[i] = c.Potential.Low, min(c.Potential.High, c.Threshold-1)
			r.currentLow[i], r.currentHigh[i] = math.MinInt32, math.MaxInt32
			r.firing[i] = firing{c.Threshold, c.Reset, c.Potential.High, d.Nodes[c.Soma].Length, c.Subtract, c.Floored}
			if c.Floored {
				r.floor[i] = c.Potential.Low
			}
			if c.CurrentDecay > 0 {
				r.currentLow[i], r.currentHigh[i] = c.Current.Low, c.Current.High
			}
		}
		if shared[r] == nil {
			shared[r] = new(r)
		}
		byBlock = append(byBlock, shared[r])
	}
	return byBlock
}

func leak(value, decay int32) int32 { return int32(int64(value) * int64(decay) >> hw.DecayBits) }

// sweep takes a tick in each plain lane and leaves the others as they are. It sets their bits in marks.
func sweep(l *lanes, marks []uint64) {
	clear(marks)
	for block, r := range l.rules {
		of := func(values []int32) *[blockLanes]int32 { return (*[blockLanes]int32)(values[block*blockLanes:]) }
		potentials, currents, inputs, held := of(l.potential), of(l.current), of(l.input), of(l.held)
		for i, v := range potentials {
			current := leak(currents[i], r.currentDecay[i]) + inputs[i] + r.bias[i]
			if held[i] == 0 {
				v = max(leak(v, r.decay[i])+current, r.floor[i])
			}
			if v < r.low[i] || v > r.high[i] || current < r.currentLow[i] || current > r.currentHigh[i] {
				lane := block*blockLanes + i
				marks[lane/64] |= 1 << (lane % 64)
			} else {
				potentials[i], currents[i], inputs[i], held[i] = v, current, 0, min(held[i]+1, 0)
			}
		}
	}
}
