package boardtest

import (
	"bytes"
	"math/rand/v2"

	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
)

// A Flash models an SPI NOR flash at its pins. It starts in deep power-down, as an iCE40 leaves it; ignores all but a
// read of its status while it is busy; and if its power fails then, leaves each bit that was to change at random.
type Flash struct {
	Bytes     []byte
	Protected bool

	awake, writable bool
	selected, clock bool
	bits            int
	heard           []byte // since it was selected
	in, out         byte

	busy, length int // clocks that are left of a change, and all of them
	at           int
	after        []byte
}

// The times that a Flash takes, in clocks: short, but longer than a host's next question.
const wakeClocks, programClocks, eraseClocks = 60, 1500, 4000

// NewFlash returns an erased flash of 2 to some power of bytes.
func NewFlash(power int) *Flash { return &Flash{Bytes: bytes.Repeat([]byte{0xff}, 1<<power)} }

// Serve follows a machine's pins, and drives its input. It comes before each edge of the machine's clock.
func (f *Flash) Serve(m *emulink.Machine) {
	if f.busy > 0 {
		if f.busy--; f.busy == 0 {
			copy(f.Bytes[f.at:], f.after)
			f.awake, f.after = true, nil
		}
	}
	selected, clock := m.Get(link.FlashSelect) != 0, m.Get(link.FlashClock) != 0
	switch {
	case !selected:
		if f.selected && f.bits%8 == 0 && len(f.heard) > 0 && f.busy == 0 {
			f.obey()
		}
		f.bits, f.heard, f.out = 0, f.heard[:0], 0xff
	case clock && !f.clock:
		if f.in, f.bits = f.in<<1|byte(m.Get(link.FlashOut)), f.bits+1; f.bits%8 == 0 {
			f.heard = append(f.heard, f.in)
		}
	case !clock && f.clock && f.bits > 0:
		if f.out <<= 1; f.bits%8 == 0 {
			f.out = f.answer()
		}
	}
	f.selected, f.clock = selected, clock
	m.Set(link.FlashIn, uint32(f.out>>7))
}

func (f *Flash) address() int {
	return (int(f.heard[1])<<16 | int(f.heard[2])<<8 | int(f.heard[3])) % len(f.Bytes)
}

// answer returns the next byte to send.
func (f *Flash) answer() byte {
	switch n := len(f.heard); {
	case !f.awake:
	case f.heard[0] == 0x05:
		return byte(min(f.busy, 1))
	case f.busy > 0:
	case f.heard[0] == 0x9f && n <= 3:
		power := byte(0)
		for 1<<power < len(f.Bytes) {
			power++
		}
		return []byte{0xef, 0x40, power}[n-1]
	case f.heard[0] == 0x03 && n >= 4:
		return f.Bytes[(f.address()+n-4)%len(f.Bytes)]
	}
	return 0xff
}

func (f *Flash) obey() {
	const page, block = 1 << 8, 1 << 16
	switch command := f.heard[0]; {
	case !f.awake:
		if command == 0xab {
			f.busy = wakeClocks
		}
	case command == 0x06:
		f.writable = !f.Protected
	case command == 0xd8 && len(f.heard) == 4 && f.writable:
		f.begin(eraseClocks, f.address()/block*block, bytes.Repeat([]byte{0xff}, block))
	case command == 0x02 && len(f.heard) > 4 && f.writable:
		at := f.address() / page * page
		after := bytes.Clone(f.Bytes[at:][:page])
		for i, b := range f.heard[4:] {
			after[(f.address()+i)%page] &= b
		}
		f.begin(programClocks, at, after)
	}
}

func (f *Flash) begin(clocks, at int, after []byte) {
	f.busy, f.length, f.at, f.after, f.writable = clocks, clocks, at, after, false
}

// Changing reports whether the flash is erasing or programming.
func (f *Flash) Changing() bool { return f.after != nil }

// LosePower cuts the power, and brings it back.
func (f *Flash) LosePower(r *rand.Rand) {
	for i, after := range f.after {
		for bit := byte(1); bit != 0 && f.Bytes[f.at+i] != after; bit <<= 1 {
			if r.IntN(f.length) >= f.busy {
				f.Bytes[f.at+i] = f.Bytes[f.at+i]&^bit | after&bit
			}
		}
	}
	*f = Flash{Bytes: f.Bytes, Protected: f.Protected}
}
