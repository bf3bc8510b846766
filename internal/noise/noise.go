// Package noise is the random source behind probabilistic synapses: one xoshiro256 state for the whole
// network, from which each random element picks its own bits.
package noise

import (
	"math/bits"
	"sync"
)

const (
	// DrawBits is the width of a draw.
	DrawBits = 16
	// Certain is the chance that every draw lies below: probability 1.
	Certain = 1 << DrawBits
	// Ordinals is the number of random elements that have distinct keys.
	Ordinals = 1 << 24
)

// State is the generator's state during one tick.
type State [4]uint64

// Seed returns the state of tick 0, filled by splitmix64.
func Seed(seed uint64) State {
	var s State
	for i := range s {
		seed += 0x9e3779b97f4a7c15
		z := (seed ^ seed>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		s[i] = z ^ z>>31
	}
	return s
}

func next(a, b, c, d uint64) (uint64, uint64, uint64, uint64) {
	c, d = c^a, d^b
	return a ^ d, b ^ c, c ^ b<<17, bits.RotateLeft64(d, 45)
}

// Step moves to the next tick.
func (s *State) Step() { s[0], s[1], s[2], s[3] = next(s[0], s[1], s[2], s[3]) }

// Run moves on by as many ticks as states is long, and records the state during each.
func (s *State) Run(states []State) {
	a, b, c, d := s[0], s[1], s[2], s[3]
	for i := range states {
		at := &states[i]
		at[0], at[1], at[2], at[3] = a, b, c, d
		a, b, c, d = next(a, b, c, d)
	}
	*s = State{a, b, c, d}
}

// RunByWord is Run with a list for each word of the state. The first says how many ticks there are.
func (s *State) RunByWord(as, bs, cs, ds []uint64) {
	a, b, c, d := s[0], s[1], s[2], s[3]
	bs, cs, ds = bs[:len(as)], cs[:len(as)], ds[:len(as)]
	for i := range as {
		as[i], bs[i], cs[i], ds[i] = a, b, c, d
		a, b, c, d = next(a, b, c, d)
	}
	*s = State{a, b, c, d}
}

// Skip moves n ticks on, in time that grows with the logarithm of n.
func (s *State) Skip(n int64) {
	for range n % (1 << shortestJump) {
		s.Step()
	}
	for rest := uint64(n) >> shortestJump; rest != 0; rest &= rest - 1 {
		*s = jumps()[bits.TrailingZeros64(rest)].apply(*s)
	}
}

// shortestJump is the power of two from which a matrix product beats single steps.
const shortestJump = 12

// A jump is a power of Step, which is linear over GF(2): the image of each state bit.
type jump [256]State

func (j *jump) apply(s State) (sum State) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			for i, part := range &j[64*w+bits.TrailingZeros64(word)] {
				sum[i] ^= part
			}
		}
	}
	return sum
}

// jumps returns the jumps over 2^shortestJump ticks and each higher power of two.
var jumps = sync.OnceValue(func() []jump {
	powers := make([]jump, 63)
	for bit := range powers[0] {
		powers[0][bit][bit/64] = 1 << (bit % 64)
		powers[0][bit].Step()
	}
	for p := 1; p < len(powers); p++ {
		for bit, image := range &powers[p-1] {
			powers[p][bit] = powers[p-1].apply(image)
		}
	}
	return powers[shortestJump:]
})

// A Key holds one rotation of 6 bits for each word of the state.
type Key uint32

// KeyOf returns the key of the random element with the given ordinal.
func KeyOf(ordinal int32) Key {
	x := uint32(ordinal) * 0x9e3779 % Ordinals
	x = (x ^ x>>12) * 0x85ebcb % Ordinals
	return Key(x ^ x>>12)
}

// Rotation returns how far the key rotates word i of the state to the left.
func (k Key) Rotation(i int) int { return int(k >> (6 * i) & 63) }

// Draw returns this tick's draw, below Certain, for the element with key k.
func (s *State) Draw(k Key) int32 {
	x := bits.RotateLeft64(s[0], k.Rotation(0)) ^ bits.RotateLeft64(s[1], k.Rotation(1)) ^
		bits.RotateLeft64(s[2], k.Rotation(2)) ^ bits.RotateLeft64(s[3], k.Rotation(3))
	return int32(x >> (64 - DrawBits))
}
