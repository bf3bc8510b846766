package link

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// A flash has two slots for images, clear of any iCE40's bitstream. A core boots the first that is sound.
const (
	Slots     = 2
	SlotBytes = 1 << 20
)

// SlotAddress returns where a slot begins.
func SlotAddress(slot int) int { return (1 + slot) * SlotBytes }

// The bits of a Flash command, above its byte.
const (
	FlashRelease = 1 << 8 // the byte is the last before the flash is deselected
	FlashCheck   = 1 << 9 // in place of an exchange, answer 1 if the slot in bit 0 holds a sound image
)

const maxFlashClockHz = 100_000_000

// PauseBits says that the flash rests for 2 to this power of clocks before it is selected.
func (c Config) PauseBits() int {
	const wakesPerSecond = 1_000_000 / 30 // the slowest flashes take 30 µs
	return max(6, bits.Len64(uint64(c.ClockHz/wakesPerSecond)))
}

// FlashImage returns what a slot is to hold: the commands that load a network, a Sync, and their CRC-32 from the
// core's seal, each with its highest byte first.
func FlashImage(load []Word, seal uint32) (image []byte, _ error) {
	if size := 4 * (len(load) + 2); size > SlotBytes {
		return nil, fmt.Errorf("the network's image has %d bytes, and a slot of the flash holds %d", size, SlotBytes)
	}
	for _, w := range load {
		image = binary.BigEndian.AppendUint32(image, uint32(w))
	}
	image = binary.BigEndian.AppendUint32(image, uint32(Sync.Of(0)))
	sum := FlashSum(seal)
	for _, b := range image {
		for bit := 7; bit >= 0; bit-- {
			sum = sum.With(uint32(b>>bit) & 1)
		}
	}
	return binary.BigEndian.AppendUint32(image, uint32(sum)), nil
}

// A FlashSum is a CRC-32 with the highest bit first. That of a whole, sound image is zero.
type FlashSum uint32

// With returns the sum after one more bit.
func (s FlashSum) With(bit uint32) FlashSum {
	const polynomial = 0x04c11db7
	return s<<1 ^ (s>>31^FlashSum(bit))*polynomial
}
