package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Kind is NumPy's letter for a kind of value.
type Kind byte

// The kinds that can be decoded.
const (
	Bool     Kind = 'b'
	Signed   Kind = 'i'
	Unsigned Kind = 'u'
	Float    Kind = 'f'
	Unicode  Kind = 'U'
	Bytes    Kind = 'S'
)

const runeSize = 4

// A Type is a plain NumPy dtype.
type Type struct {
	Kind      Kind
	Size      int // in bytes
	BigEndian bool
}

func parseType(text string) (Type, error) {
	if text == "|O" {
		return Type{}, errors.New("the array holds pickled Python objects, which are never loaded: save plain numbers")
	}
	if len(text) > 2 && strings.ContainsAny(text[:1], "<>|") {
		digits, _, _ := strings.Cut(text[2:], "[") // dates and durations name their unit
		size, err := strconv.ParseUint(digits, 10, 14)
		t := Type{Kind(text[1]), int(size), text[0] == '>'}
		if t.Kind == Unicode {
			t.Size *= runeSize
		}
		if err == nil && size > 0 {
			return t, nil
		}
	}
	return Type{}, fmt.Errorf("the array has the unknown type %q", text)
}

func (t Type) String() string {
	order, size := '<', t.Size
	if t.BigEndian {
		order = '>'
	}
	if t.Kind == Unicode {
		size /= runeSize
	}
	return fmt.Sprintf("%c%c%d", order, t.Kind, size)
}

// IsInteger reports whether Integers can decode the type.
func (t Type) IsInteger() bool {
	return (t.Kind == Bool || t.Kind == Signed || t.Kind == Unsigned) && t.Size <= 8 && t.Size&(t.Size-1) == 0
}

// IsFloat reports whether Floats can decode the type.
func (t Type) IsFloat() bool { return t.Kind == Float && (t.Size == 4 || t.Size == 8) }

// IsText reports whether Text can decode the type.
func (t Type) IsText() bool { return t.Kind == Unicode || t.Kind == Bytes }

func (t Type) bits(data []byte) uint64 {
	if t.BigEndian {
		var word [8]byte
		copy(word[8-t.Size:], data[:t.Size])
		return binary.BigEndian.Uint64(word[:])
	}
	switch t.Size {
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	}
	return uint64(data[0])
}

// Integers fills values from items that lie stride bytes apart. Unsigned values saturate at the largest int64.
func (t Type) Integers(values []int64, data []byte, stride int) {
	switch spare := uint(64-8*t.Size) % 64; {
	case t == Type{Kind: Signed, Size: 8}:
		for i := range values {
			values[i] = int64(binary.LittleEndian.Uint64(data[i*stride : i*stride+8]))
		}
	case t == Type{Kind: Signed, Size: 4}:
		for i := range values {
			values[i] = int64(int32(binary.LittleEndian.Uint32(data[i*stride : i*stride+4])))
		}
	case t.Kind == Signed:
		for i := range values {
			values[i] = int64(t.bits(data[i*stride:])<<spare) >> spare
		}
	default:
		for i := range values {
			values[i] = int64(min(t.bits(data[i*stride:]), math.MaxInt64))
		}
	}
}

// Floats is Integers for floating-point types.
func (t Type) Floats(values []float64, data []byte, stride int) {
	switch {
	case t == Type{Kind: Float, Size: 8}:
		for i := range values {
			values[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[i*stride : i*stride+8]))
		}
	case t.Size == 8:
		for i := range values {
			values[i] = math.Float64frombits(t.bits(data[i*stride:]))
		}
	default:
		for i := range values {
			values[i] = float64(math.Float32frombits(uint32(t.bits(data[i*stride:]))))
		}
	}
}

// Text decodes the string at the start of data.
func (t Type) Text(data []byte) string {
	if t.Kind == Bytes {
		return strings.TrimRight(string(data[:t.Size]), "\x00")
	}
	var text strings.Builder
	for unit := range slices.Chunk(data[:t.Size], runeSize) {
		text.WriteRune(rune(Type{Unsigned, runeSize, t.BigEndian}.bits(unit)))
	}
	return strings.TrimRight(text.String(), "\x00")
}

// Strings returns the whole file for a list of strings.
func Strings(texts []string) []byte {
	longest := 1
	for _, text := range texts {
		longest = max(longest, len([]rune(text)))
	}
	data := Header{Fields: []Field{{Type: Type{Kind: Unicode, Size: longest * runeSize}}}, Shape: []int64{int64(len(texts))}}.AppendTo(nil)
	for _, text := range texts {
		end := len(data) + longest*runeSize
		for _, r := range text {
			data = binary.LittleEndian.AppendUint32(data, uint32(r))
		}
		data = append(data, make([]byte, end-len(data))...)
	}
	return data
}

// Scalar returns the whole file for one number.
func Scalar(value float64) []byte {
	header := Header{Fields: []Field{{Type: Type{Kind: Float, Size: 8}}}}
	return binary.LittleEndian.AppendUint64(header.AppendTo(nil), math.Float64bits(value))
}
