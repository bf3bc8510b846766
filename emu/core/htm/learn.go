package htm

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/htm"
)

// A zone is what sets basal and apical learning apart.
type zone struct {
	firstSlot, slots int32
	match            int32
	firstLine, lines int32   // that its synapses come from
	fired            []int32 // of those
	teachers         int32
}

// learn is the first pass of a step. Nothing in it is reported, so only the sum of its clocks matters.
func (c *Core) learn() {
	g := &c.g
	split, _ := slices.BinarySearch(c.fired, g.Columns)
	basal := zone{0, g.Basal, c.settings.Basal.Match, 0, g.Columns, c.fired[:split], c.registers.Winners}
	apical := zone{g.Basal, g.Apical, c.settings.Apical.Match, g.Columns, g.Feedback, c.fired[split:], c.registers.Feedback}
	walk := int64(g.Cells*g.Basal) + 1
	c.clock += int64(g.Columns)
	for _, column := range c.active {
		if column >= g.Columns || c.columns[column].Alive == 0 {
			continue
		}
		c.clock += walk
		c.registers.Ties = uint64(xorshift(uint32(c.registers.Ties)))
		cells, burst := c.firing(column)
		winner := c.train(&basal, column, cells, burst)
		if c.winners[column] = winner; g.Apical > 0 && apical.teachers > 0 {
			c.clock += int64(g.Apical)
			c.train(&apical, column, 1<<winner, true)
		}
	}
	for _, column := range c.predicted {
		if _, right := slices.BinarySearch(c.active, column); !right && c.predictions[column]&c.columns[column].Alive != 0 {
			c.clock += walk
			c.punish(column)
		}
	}
}

func xorshift(x uint32) uint32 {
	x ^= x << 13
	x ^= x >> 17
	return x ^ x<<5
}

// train has the best segment of some cells learn, and returns its cell.
func (c *Core) train(z *zone, column int32, cells uint64, ageing bool) (winner int32) {
	const slotAt, meritAt, matchesAt, onAt = 6, 13, 24, 25
	best, chosen, shuffle := int32(-1), int32(0), int32(c.registers.Ties&63)
	for cell := range members(cells) {
		segment := c.firstSegment(column, cell) + z.firstSlot
		for slot := z.slots - 1; slot >= 0; slot, segment = slot-1, segment+1 {
			age := &c.ages[segment]
			rank := int32(*age) << meritAt
			if heard := c.heard(segment, z.match); heard >= z.match {
				rank = 1<<matchesAt | heard<<meritAt
			}
			if rank |= core.Bit(c.plateaus.has(segment))<<onAt | slot<<slotAt | (cell ^ shuffle); rank > best {
				best, chosen, winner = rank, segment, cell
			}
			if ageing && *age < htm.UnusedAge-1 {
				*age++
			}
		}
	}
	c.clock += int64(bits.OnesCount64(cells))*int64(z.slots)*c.g.ScanClocks() + 1
	if z.teachers == 0 {
		return winner
	}
	if c.ages[chosen] = 0; best>>matchesAt&1 != 0 {
		c.adapt(chosen, c.settings.Increment, -c.settings.Decrement)
	} else {
		c.adapt(chosen, math.MinInt16, math.MinInt16)
	}
	c.grow(z, chosen, z.firstLine+column%z.lines)
	c.setRipe(chosen, slices.ContainsFunc(c.synapsesOf(chosen), c.connected))
	return winner
}

// heard returns how many synapses of a segment come from sources that spiked, or 0 once they cannot be enough.
func (c *Core) heard(segment, enough int32) int32 {
	var n uint8
	synapses, spiked := c.synapsesOf(segment), c.spiked
	split := min(max(len(synapses)+1-int(enough), 0), len(synapses))
	for _, s := range synapses[:split] {
		n += hears(spiked, s)
	}
	if n == 0 {
		return 0
	}
	for _, s := range synapses[split:] {
		n += hears(spiked, s)
	}
	return int32(n)
}

func (c *Core) adapt(segment, ifHeard, ifNot int32) {
	c.clock += c.g.AdaptClocks()
	synapses, changes := c.synapsesOf(segment), [2]int32{ifNot, ifHeard}
	for i, s := range synapses {
		var to htm.Synapse
		if permanence := s.Permanence() + changes[hears(c.spiked, s)&1]; permanence > 0 && s.Permanence() > 0 {
			to = htm.MakeSynapse(s.Source(), min(permanence, math.MaxUint8))
		}
		c.rewrite(segment, &synapses[i], to)
	}
}

// grow goes once round the zone's lines, ending at origin. The hardware takes a clock for each line, and scans
// the segment at each that fired, and at the last. It stops at the first scan that finds no more need.
func (c *Core) grow(z *zone, segment, origin int32) {
	synapses, heard := c.synapsesOf(segment), c.heard(segment, 0)
	old, free := slices.Max(synapses) > 0, slices.Index(synapses, 0) // only an old segment can know a teacher
	if free < 0 || heard >= z.teachers {
		return
	}
	start, _ := slices.BinarySearch(z.fired, origin+1)
	for _, lines := range [...][]int32{z.fired[start:], z.fired[:start]} {
		for _, line := range lines {
			if c.clock += c.g.ScanClocks(); free == len(synapses) || heard >= z.teachers {
				c.clock += int64((line-origin-1+z.lines)%z.lines + 1)
				return
			}
			grown := htm.MakeSynapse(line*c.sources+c.lines[line].Winner, c.settings.Initial)
			if old && slices.ContainsFunc(synapses, func(s htm.Synapse) bool { return s != 0 && s.Source() == grown.Source() }) {
				continue
			}
			c.rewrite(segment, &synapses[free], grown)
			heard += int32(hears(c.spiked, grown))
			for free < len(synapses) && synapses[free] != 0 {
				free++
			}
		}
	}
	if c.clock += int64(z.lines); c.lines[origin].Fired == 0 {
		c.clock += c.g.ScanClocks()
	}
}

func (c *Core) punish(column int32) {
	for cell := range members(c.columns[column].Alive) {
		first := c.firstSegment(column, cell)
		for segment := first; segment < first+c.g.Basal; segment++ {
			if c.plateaus.has(segment) {
				c.adapt(segment, -c.settings.Punishment, 0)
				c.setRipe(segment, slices.ContainsFunc(c.synapsesOf(segment), c.connected))
			}
		}
	}
}
