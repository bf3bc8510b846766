package board

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/sim"
)

// The commands and sizes that SPI NOR flashes have in common.
const (
	programPage  = 0x02
	readBytes    = 0x03
	readStatus   = 0x05
	enableWrites = 0x06
	readIdentity = 0x9f
	eraseBlock   = 0xd8

	pageBytes, blockBytes = 1 << 8, 1 << 16
	// longestErase is well beyond any data sheet's.
	longestErase = 20 * time.Second
)

// A FlashError is what is wrong with a board's flash.
type FlashError string

func (e FlashError) Error() string { return string(e) }

// WriteFlash makes an image the one that the core behind a line boots. Wherever it is cut off, the core boots the old
// image or the new: it fills the slot that is not in use, and only then spoils the first if that would still win.
func WriteFlash(line sim.Line, image []byte, progress func(written, all int)) error {
	f := flash{line: line}
	slot := 0
	if f.holdsImage(0) {
		slot = 1
	}
	f.checkSize()
	start := link.SlotAddress(slot)
	for at := 0; at < len(image) && f.err == nil; at += pageBytes {
		if at%blockBytes == 0 {
			f.change(eraseBlock, start+at, nil)
		}
		page := image[at:min(at+pageBytes, len(image))]
		f.change(programPage, start+at, page)
		progress(at+len(page), len(image))
	}
	const sumBytes = 4 // which tell this image from an older one that is sound too
	sum := f.transact(addressed(readBytes, start+len(image)-sumBytes, make([]byte, sumBytes)))
	f.require(f.holdsImage(slot) && bytes.HasSuffix(image, sum[len(sum)-sumBytes:]))
	if slot > 0 {
		f.change(programPage, link.SlotAddress(0), make([]byte, sumBytes))
		f.require(!f.holdsImage(0))
	}
	return f.err
}

// A flash does nothing after its first error.
type flash struct {
	line sim.Line
	err  error
}

func (f *flash) fail(format string, args ...any) {
	f.err = cmp.Or[error](f.err, FlashError(fmt.Sprintf(format, args...)))
}

func (f *flash) require(written bool) {
	if !written {
		f.fail("has a flash that does not keep what is written, so it still boots what it did: the flash may be protected or worn out")
	}
}

// checkSize refuses a flash in which the slots would wrap round onto the bitstream.
func (f *flash) checkSize() {
	const leastPower, mostPower = 22, 34
	identity := f.transact([]byte{readIdentity, 0, 0, 0})[1:]
	if power := identity[2]; power < leastPower || power > mostPower {
		f.fail("has no flash of 4 MiB or more: its JEDEC identity reads %x", identity)
	}
}

func (f *flash) holdsImage(slot int) bool {
	return f.ask([]link.Word{link.Flash.Of(link.FlashCheck | uint32(slot))})[0] != 0
}

// change erases or programs, and waits until that is over.
func (f *flash) change(command byte, address int, data []byte) {
	const busy = 1
	poll := []byte{readStatus, 0}
	answers := f.transact([]byte{enableWrites}, addressed(command, address, data), poll)
	for start := time.Now(); answers[len(answers)-1]&busy != 0; answers = f.transact(poll) {
		if time.Since(start) > longestErase {
			f.fail("has a flash that is still busy after %v", longestErase)
		}
	}
}

func addressed(command byte, address int, data []byte) []byte {
	return append([]byte{command, byte(address >> 16), byte(address >> 8), byte(address)}, data...)
}

// transact selects the flash for each run of bytes, and returns all that it sends meanwhile.
func (f *flash) transact(runs ...[]byte) []byte {
	var commands []link.Word
	for _, run := range runs {
		for _, b := range run {
			commands = append(commands, link.Flash.Of(uint32(b)))
		}
		commands[len(commands)-1] |= link.FlashRelease
	}
	return f.ask(commands)
}

// ask returns the answer to each command, which is 0 after an error.
func (f *flash) ask(commands []link.Word) []byte {
	var log link.Log
	if f.err == nil {
		_, f.err = f.line.Exchange(append(commands, link.Sync.Of(0)), link.Eager, &log)
	}
	answers := make([]byte, len(commands))
	reports := slices.DeleteFunc(log.Reports, func(w link.Word) bool { return w.Code() != link.Flash })
	if len(reports) != len(commands) {
		f.fail("gave %d answers to %d commands for its flash", len(reports), len(commands))
	}
	for i := 0; i < len(answers) && f.err == nil; i++ {
		answers[i] = byte(reports[i].Value())
	}
	return answers
}
