package event

import (
	"math"
	"math/bits"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A runner is what goes into the score of one of an arbiter's choices.
type runner struct {
	bias      int64
	rank      int64 // rankMask less its choice: below a score, it breaks ties and tells who won
	soma      int32 // for resting, the spare place after the nodes' surpluses
	need      int32
	offset    int32
	rotations [4]uint8
}

const (
	rankBits = 25 // enough for any group
	rankMask = 1<<rankBits - 1
	// mostPlain is the size up to which drawing for every member costs less than asking who needs a draw.
	mostPlain = 16
)

func runnersOf(d *hw.Design, a *hw.Arbiter) (runners []runner, plain bool) {
	add := func(r runner, choice, ordinal int32) {
		for i := range r.rotations {
			r.rotations[i] = uint8(noise.KeyOf(ordinal).Rotation(i))
		}
		r.rank = rankMask - int64(choice)
		runners, plain = append(runners, r), plain && r.need == 0
	}
	if plain = a.Size() <= mostPlain; a.Rests {
		add(runner{soma: int32(len(d.Nodes)), offset: a.Reluctance}, 0, a.Ordinal+a.Size())
	}
	for i, n := range d.Members(a) {
		add(runner{bias: int64(a.Biases[i]), soma: int32(n.Soma), need: d.Nodes[n.Soma].Need}, int32(1+i), a.Ordinal+int32(i))
	}
	return runners, plain
}

// coarse holds the Gumbel variates, without their dither, for all draws that differ only in the lowest bits. It stays in
// the first-level cache, and is wrong only far out in the tails.
var coarse = func() (table [noise.Certain >> coarseBits]int16) {
	for i := range table {
		draw := int32(i << coarseBits)
		table[i] = int16(noise.Gumbel(draw) - draw%(1<<noise.DitherBits))
	}
	return table
}()

const coarseBits, tail = 4, 8 << 4

func (r *runner) draw(s *noise.State) uint16 {
	return uint16((bits.RotateLeft64(s[0], int(r.rotations[0])) ^ bits.RotateLeft64(s[1], int(r.rotations[1])) ^
		bits.RotateLeft64(s[2], int(r.rotations[2])) ^ bits.RotateLeft64(s[3], int(r.rotations[3]))) >> (64 - noise.DrawBits))
}

// sprint returns the choice with the highest score.
func sprint(runners []runner, surplus []int64, s *noise.State, heat int64) int {
	best := int64(math.MinInt64)
	for i := range runners {
		r := &runners[i]
		draw := r.draw(s)
		gumbel := int32(coarse[draw>>coarseBits]) + int32(draw%(1<<noise.DitherBits))
		if draw+tail < 2*tail {
			gumbel = noise.Gumbel(int32(draw))
		}
		best = max(best, r.mark(surplus, gumbel, heat))
	}
	return rankMask - int(best&rankMask)
}

// mark returns the score, with the rank below it.
func (r *runner) mark(surplus []int64, gumbel int32, heat int64) int64 {
	return (surplus[r.soma]+r.bias+int64(gumbel+r.offset)*heat>>hw.HeatBits)<<rankBits | r.rank
}

// race is sprint for any arbiter. The last winner goes first: it often wins again, and few others then need a draw.
func (e *Engine) race(a *arbiter) int {
	heat, best := e.rota.heat, int64(math.MinInt64|rankMask)
	run := func(r *runner) {
		if r.need == 0 || e.nodes[r.soma].childrenOn >= r.need {
			best = max(best, r.mark(e.surplus, noise.Gumbel(int32(r.draw(&e.noise))), heat))
		}
	}
	run(&a.runners[max(0, a.chosen+len(a.runners)-len(a.choices))])
	luckiest := noise.HighestGumbel * heat >> hw.HeatBits
	for i := range a.runners {
		if r := &a.runners[i]; e.surplus[r.soma]+r.bias+luckiest >= best>>rankBits || r.offset > 0 {
			run(r)
		}
	}
	return rankMask - int(best&rankMask)
}
