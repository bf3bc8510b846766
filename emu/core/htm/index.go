package htm

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw/core/htm"
)

// An index lets a step skip whatever no spike reaches. Its lists ascend.
type index struct {
	spiked    []uint8   // 1 for a source that spiked in the last tick; see hears
	listeners [][]int32 // by source: the segment of each of its connected synapses, in any order
	counted   set       // the ripe segments of living cells, which the hardware scans
	scans     int64     // how many those are

	fired     []int32 // the lines that fired in the last tick
	predicted []int32 // the columns with a prediction
	on        []int32 // the segments with a plateau

	// These serve within a step.
	active         []int32 // the lines with input
	winners        []int32 // by line
	counts         []uint8 // by segment
	touched, wasOn []int32
}

// hears returns 1 if a synapse's source spiked. Rounding up makes a free synapse read spiked[0], which stays 0.
func hears(spiked []uint8, s htm.Synapse) uint8 {
	return spiked[(uint64(s)+1<<htm.PermanenceBits-1)>>htm.PermanenceBits]
}

func (c *Core) makeIndex() {
	g, sources := c.g, 1<<c.g.SourceBits()
	c.indexed, c.index = true, index{
		spiked: make([]uint8, sources+1), listeners: make([][]int32, sources), counted: newSet(g.Segments()),
		winners: make([]int32, g.Lines()), counts: make([]uint8, g.Segments()), active: c.active,
	}
	for _, segment := range slices.Clone(c.ripe).drain(nil) {
		c.setRipe(segment, true)
	}
	for segment := int32(0); segment < g.Segments() && (c.wired || c.connected(0)); segment++ {
		for _, s := range c.synapsesOf(segment) {
			if c.connected(s) {
				c.listeners[s.Source()] = append(c.listeners[s.Source()], segment)
			}
		}
	}
	for line := range g.Lines() {
		if c.lines[line].Fired != 0 {
			c.fired = append(c.fired, line)
		}
		if line < g.Columns && c.predictions[line] != 0 {
			c.predicted = append(c.predicted, line)
		}
	}
	c.markFired(1)
	c.on = slices.Clone(c.plateaus).drain(nil)
}

func (c *Core) markFired(mark uint8) {
	for _, line := range c.fired {
		spiked := c.spiked[1+line*c.sources:]
		for cell := range members(c.lines[line].Fired) {
			spiked[cell] = mark
		}
	}
}

func (c *Core) connected(s htm.Synapse) bool { return s.Permanence() >= c.settings.Connected }

// rewrite changes a synapse of a segment.
func (c *Core) rewrite(segment int32, s *htm.Synapse, to htm.Synapse) {
	if was, is := c.connected(*s), c.connected(to); was && !is {
		list := c.listeners[s.Source()]
		last := len(list) - 1
		list[slices.Index(list, segment)], c.listeners[s.Source()] = list[last], list[:last]
	} else if is && !was {
		c.listeners[to.Source()] = append(c.listeners[to.Source()], segment)
	}
	*s = to
}

func (c *Core) setRipe(segment int32, ripe bool) {
	c.ripe.put(segment, ripe)
	cell := segment / c.g.Slots()
	counted := ripe && c.columns[cell/c.g.Cells].Alive>>(cell%c.g.Cells)&1 != 0
	if counted == c.counted.has(segment) {
		return
	}
	if c.counted.put(segment, counted); counted {
		c.scans++
	} else {
		c.scans--
	}
}

// A set holds small numbers.
type set []uint64

func newSet(size int32) set { return make(set, (size+63)/64) }

func (s set) has(i int32) bool { return s[i>>6]>>(i&63)&1 != 0 }

func (s set) put(i int32, in bool) {
	if s[i>>6] &^= 1 << (i & 63); in {
		s[i>>6] |= 1 << (i & 63)
	}
}

// drain moves the members to the end of a list.
func (s set) drain(list []int32) []int32 {
	for i, word := range s {
		for bit := range members(word) {
			list = append(list, int32(64*i)+bit)
		}
	}
	clear(s)
	return list
}

// A ranker counts the members of a set up to bounds that do not fall.
type ranker struct {
	set
	words   int32
	members int // in so many words
}

func (r *ranker) upTo(last int32) int64 {
	for ; r.words < last>>6; r.words++ {
		r.members += bits.OnesCount64(r.set[r.words])
	}
	return int64(r.members + bits.OnesCount64(r.set[r.words]<<(63-last&63)))
}

func members(word uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for word != 0 && yield(int32(bits.TrailingZeros64(word))) {
			word &= word - 1
		}
	}
}
