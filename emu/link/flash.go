package link

import "github.com/dendra-hw/dendra/hw/link"

// A flashStage is what a flashPort is doing.
type flashStage uint8

const (
	passing   flashStage = iota // the host's commands go through
	offering                    // a word of an image is whole
	judging                     // so is its checksum
	answering                   // the shell has yet to report the answer
	waking                      // this and those below move bits
	exchanging
	polling
	addressing
	reading
	summing
)

// A flashPort boots from an SPI flash, and carries out Flash commands. The zero value passes all commands on.
type flashPort struct {
	pins  *pins
	seal  link.FlashSum
	pause int

	stage             flashStage
	clocks            int // of the pause, or of the stage: two to a bit
	selected, booting bool
	slot              int
	heard             uint32
	sum               link.FlashSum
}

func newFlashPort(p *pins, c link.Config) flashPort {
	if !c.Core.Flash {
		return flashPort{}
	}
	return flashPort{pins: p, seal: link.FlashSum(c.Constants()[link.Sealing]), pause: 1 << c.PauseBits(), stage: waking, booting: true}
}

// transfer returns the stage's length in bits, and what it sends.
func (f *flashPort) transfer(command link.Word) (bits int, sent uint32) {
	const release, readStatus, read = 0xab, 0x05, 0x03
	switch f.stage {
	case waking:
		return 8, release
	case exchanging:
		return 8, command.Value()
	case polling:
		return 16, readStatus<<8 | readStatus
	case addressing:
		return 32, read<<24 | uint32(link.SlotAddress(f.slot))
	}
	return 32, 0
}

func (f *flashPort) output(s link.Signal, command offer[link.Word]) uint32 {
	switch s {
	case link.FlashSelect:
		return level(f.selected)
	case link.FlashClock:
		return uint32(f.clocks % 2)
	case link.FlashOut:
		bits, sent := f.transfer(command.value)
		return sent >> (bits - 1 - f.clocks/2%bits) & 1
	}
	return 0b11
}

func (f *flashPort) booted() bool { return f.booting && f.stage == judging && f.sum == 0 }

func (f *flashPort) word() link.Word { return link.Word(f.heard << 4 >> 4) }

func (f *flashPort) writes() bool {
	return f.word().Code() >= link.Table && f.word().Code() <= link.Store
}

// passed returns what the shell sees in place of the host's command.
func (f *flashPort) passed(command offer[link.Word]) offer[link.Word] {
	if f.booting {
		return offer[link.Word]{f.word(), f.stage == offering && f.writes()}
	}
	return command
}

func (f *flashPort) answer(command link.Word) link.Word {
	if command&link.FlashCheck != 0 {
		return link.Flash.Of(level(f.sum == 0))
	}
	return link.Flash.Of(f.heard & 0xff)
}

// clock takes whether the shell is done with what it saw, and returns whether the host's command is.
func (f *flashPort) clock(command link.Word, asked, done, clears bool) bool {
	booting := f.booting
	switch {
	case f.stage >= waking:
		f.move(command)
	case f.stage == passing && asked:
		if f.stage = exchanging; command&link.FlashCheck != 0 {
			f.stage, f.selected, f.slot = polling, false, int(command%link.Slots)
		}
	case f.stage == offering && !f.writes():
		f.stage = summing
	case f.stage == offering && (done || !booting):
		f.stage = reading
	case f.stage == judging && !booting:
		f.stage = answering
	case f.stage == judging && f.sum != 0 && f.slot < link.Slots-1:
		f.stage, f.slot = addressing, f.slot+1
	case f.stage == judging || f.stage == answering && done:
		f.stage, f.booting = passing, false
	}
	if clears && !booting {
		f.stage, f.selected, f.clocks = passing, false, 0
	}
	return done && !booting
}

func (f *flashPort) move(command link.Word) {
	if f.clocks++; !f.selected {
		f.clocks %= f.pause
		f.selected = f.clocks == 0
		return
	}
	if in := f.pins[link.FlashIn]; f.clocks%2 == 0 {
		f.heard, f.sum = f.heard<<1|in, f.sum.With(in)
	}
	if bits, _ := f.transfer(command); f.clocks < 2*bits {
		return
	}
	switch f.clocks = 0; f.stage {
	case waking:
		f.stage, f.selected = polling, false
	case exchanging:
		f.stage, f.selected = answering, command&link.FlashRelease == 0
	case polling:
		const busy, protected = 0x01, 0x80 // both are set if there is no flash
		if f.selected = false; f.heard&(busy|protected) != busy {
			f.stage = addressing
		}
	case addressing:
		f.stage, f.sum = reading, f.seal
	case reading:
		f.stage = offering
	case summing:
		f.stage, f.selected = judging, false
	}
}
