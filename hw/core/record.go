package core

import "math/bits"

// A Record is one entry of a table, lowest bits first.
type Record []uint64

// RecordWords returns the length of a record of so many bits.
func RecordWords(width int32) int { return max(1, int(width+63)/64) }

// Bits returns a field of up to 64 bits. Bits beyond the record are 0.
func (r Record) Bits(at, width int32) (value uint64) {
	word, shift := int(at/64), at%64
	if word < len(r) {
		value = r[word] >> shift
	}
	if word+1 < len(r) {
		value |= r[word+1] << (64 - shift)
	}
	return value & (1<<width - 1)
}

// Signed returns a field in two's complement.
func (r Record) Signed(at, width int32) int64 {
	return int64(r.Bits(at, width)<<(64-width)) >> (64 - width)
}

// SetBits puts the low bits of a value into a field of up to 64 bits.
func (r Record) SetBits(at, width int32, value uint64) {
	if width == 0 {
		return
	}
	word, shift, mask := at/64, at%64, uint64(1)<<width-1
	r[word] = r[word]&^(mask<<shift) | value&mask<<shift
	if shift+width > 64 {
		r[word+1] = r[word+1]&^(mask>>(64-shift)) | value&mask>>(64-shift)
	}
}

// A Cursor goes over the fields of a record, from the lowest. One function that names the fields in order so
// serves to pack a record, to unpack it, and to measure it.
type Cursor struct {
	Record Record
	Packs  bool
	At     int32
}

// Unsigned takes the cursor over a field. One of no bits reads as 0.
func Unsigned[T ~uint8 | ~int32 | ~int64 | ~uint64](c *Cursor, value *T, width int32) {
	if c.Packs {
		c.Record.SetBits(c.At, width, uint64(*value))
	} else {
		*value = T(c.Record.Bits(c.At, width))
	}
	c.At += width
}

// Signed is Unsigned for two's complement.
func Signed[T ~int32 | ~int64](c *Cursor, value *T, width int32) {
	if Unsigned(c, value, width); !c.Packs {
		*value = T(c.Record.Signed(c.At-width, width))
	}
}

// Flag takes the cursor over a bit, if the record has it.
func Flag(c *Cursor, value *bool, present bool) {
	bit := Bit(*value)
	if Unsigned(c, &bit, Bit(present)); !c.Packs {
		*value = bit != 0
	}
}

// Bit returns 1 for true.
func Bit(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// IndexBits returns the width of a number below count: Verilog's $clog2.
func IndexBits[T int | int32 | int64](count T) int32 {
	return int32(bits.Len64(uint64(max(count, 1) - 1)))
}
