package bitrow

// Outlines are the rows of a memory at a quarter of their size: a bit says whether any of four ticks is set. Where
// rows are nearly empty, counting their outlines shows at a fraction of the cost that a counter does not reach its threshold.
type Outlines []uint64

const (
	outlineWords = 4
	outlineShift = 2 // takes a row's first word to its outline's
)

// NewOutlines returns room for the rows of a memory.
func NewOutlines(memory Bits) Outlines { return make(Outlines, len(memory)>>outlineShift+1) }

func (o Outlines) of(row int32) *[outlineWords]uint64 {
	return (*[outlineWords]uint64)(o[row>>outlineShift:])
}

// draw adds a word of a row to its outline. The quarters of the row are interleaved there, which takes the fewest instructions.
func (o Outlines) draw(row int32, word uint, ticks uint64) {
	ticks |= ticks >> 1
	o[uint(row)>>outlineShift+word%outlineWords] |= (ticks | ticks>>2) & 0x1111_1111_1111_1111 << (word / outlineWords % 4)
}

// Outline draws the outlines of some pulses' rows.
func (k Kernels) Outline(o Outlines, memory Bits, pulses []Pulse) {
	if k.vector && len(pulses) > 0 {
		vectorOutline(o, memory, pulses)
		return
	}
	for _, p := range pulses {
		clear(o.of(p.On)[:])
		for word, ticks := range memory.Row(int(p.On)) {
			o.draw(p.On, uint(word), ticks)
		}
	}
}

// ScreenOutlines leaves out of a list those tallies that surely stay below their threshold. The rest go into room,
// which may be the list itself.
func (k Kernels) ScreenOutlines(room, listed []int32, o Outlines, tallies []Counter) []int32 {
	if k.vector && len(listed) > 0 {
		return room[:vectorScreenOutlines(room, listed, o, tallies)]
	}
	room = room[:0]
	for _, i := range listed {
		for word := range outlineWords {
			if tallyWord(o[word:], outlineShift, &tallies[i]) != 0 {
				room = append(room, i)
				break
			}
		}
	}
	return room
}
