// Package forecast works out the arbiters' noise for many ticks at once. It depends on nothing that they choose.
package forecast

import (
	"math/bits"
	"sync"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
)

//go:generate go run -C ../../../tools ./asm/forecast -out ../emu/internal/forecast/kernel_amd64.s -stubs ../emu/internal/forecast/stubs_amd64.go -pkg forecast

// Ticks is how far a forecast can reach.
const Ticks = 256

// A Row is the heated noise of one ordinal, by tick.
type Row [Ticks]int32

// A Forecast has a row for each ordinal and offset that it has been asked for.
type Forecast struct {
	Vector bool // it may use vector instructions

	lanes  []*lane
	byName map[[2]int32]*lane
	states [4][Ticks]uint64 // by word, and then by tick
}

type lane struct {
	row    Row
	shifts [2][4]uint64 // to the left and to the right, which make up each word's rotation
	offset int32
}

// Row returns where Fill puts the noise of an ordinal, to which an offset is added before it is heated.
func (f *Forecast) Row(ordinal, offset int32) *Row {
	name := [2]int32{ordinal, offset}
	if f.byName == nil {
		f.byName = map[[2]int32]*lane{}
	}
	if f.byName[name] == nil {
		l := &lane{offset: offset}
		for i := range f.states {
			l.shifts[0][i] = uint64(noise.KeyOf(ordinal).Rotation(i))
			l.shifts[1][i] = 64 - l.shifts[0][i]
		}
		f.byName[name], f.lanes = l, append(f.lanes, l)
	}
	return &f.byName[name].row
}

// gumbels has a spare entry, as the vector kernel reads two at a time.
var gumbels = sync.OnceValue(func() *[noise.Certain + 1]int16 {
	table := new([noise.Certain + 1]int16)
	for draw := range int32(noise.Certain) {
		table[draw] = int16(noise.Gumbel(draw))
	}
	return table
})

// Fill fills the start of each row from the generator's state, which it moves on by so many ticks.
func (f *Forecast) Fill(state *noise.State, ticks int, heat int32) {
	state.RunByWord(f.states[0][:ticks], f.states[1][:], f.states[2][:], f.states[3][:])
	for _, l := range f.lanes {
		if f.Vector && hasVectors {
			f.vectorShape(l, ticks, heat)
		} else {
			f.shape(l, ticks, heat)
		}
	}
}

func (f *Forecast) shape(l *lane, ticks int, heat int32) {
	table, s, left := gumbels(), &f.states, &l.shifts[0]
	for t := range l.row[:ticks] {
		mixed := bits.RotateLeft64(s[0][t], int(left[0])) ^ bits.RotateLeft64(s[1][t], int(left[1])) ^
			bits.RotateLeft64(s[2][t], int(left[2])) ^ bits.RotateLeft64(s[3][t], int(left[3]))
		l.row[t] = (int32(table[mixed>>(64-noise.DrawBits)]) + l.offset) * heat >> hw.HeatBits
	}
}
