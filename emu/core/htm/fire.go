package htm

import (
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/htm"
)

// offerDelay is the clock between making an event and offering it.
const offerDelay = 1

// fire is the second pass: a clock for each line, and then one for each cell of a column that fires.
func (c *Core) fire(learn bool) {
	c.markFired(0)
	for _, line := range c.fired {
		c.lines[line] = htm.Line{}
	}
	c.fired, c.registers.Winners, c.registers.Feedback = c.fired[:0], 0, 0
	for _, line := range c.active {
		cells, count := uint64(1), &c.registers.Feedback
		if line < c.g.Columns {
			if cells, _ = c.firing(line); cells == 0 {
				continue
			}
			c.report(&c.columns[line], cells, c.clock+int64(line)+1+offerDelay)
			c.clock, count = c.clock+int64(c.g.Cells), &c.registers.Winners
		}
		c.lines[line], c.winners[line] = htm.Line{Fired: cells, Winner: c.winners[line]}, 0
		c.fired = append(c.fired, line)
		*count += core.Bit(learn)
	}
	c.markFired(1)
	c.clock += int64(c.g.Lines())
}

func (c *Core) report(column *htm.Column, cells uint64, clock int64) {
	for cell := range members(cells & column.Shown) {
		output := column.FirstOutput + int32(bits.OnesCount64(column.Shown&(1<<cell-1)))
		c.events = append(c.events, core.Event{Clock: clock + int64(cell), Index: output})
	}
}

// predict is the last pass: a clock for each segment, after a scan if it is counted.
func (c *Core) predict(watch bool) {
	c.wasOn, c.on = c.on, c.findPlateaus(c.wasOn[:0])
	if watch {
		c.reportChanges()
	}
	for _, segment := range c.wasOn {
		c.plateaus.put(segment, false)
	}
	for _, column := range c.predicted {
		c.predictions[column] = 0
	}
	c.predicted = c.predicted[:0]
	slots, perColumn := c.g.Slots(), c.g.Slots()*c.g.Cells
	for rest := c.on; len(rest) > 0; {
		var basal, apical uint64
		column := rest[0] / perColumn
		for first := column * perColumn; len(rest) > 0 && rest[0] < first+perColumn; rest = rest[1:] {
			c.plateaus.put(rest[0], true)
			if cell := (rest[0] - first) / slots; rest[0]-first-cell*slots < c.g.Basal {
				basal |= 1 << cell
			} else {
				apical |= 1 << cell
			}
		}
		if basal&apical != 0 {
			basal &= apical
		}
		if basal != 0 {
			c.predictions[column], c.predicted = basal, append(c.predicted, column)
		}
	}
	c.clock += int64(c.g.Segments()) + c.scans*c.g.ScanClocks()
}

// findPlateaus counts along the connected synapses of the sources that spiked.
func (c *Core) findPlateaus(on []int32) []int32 {
	counts, touched := c.counts, c.touched[:0]
	for _, line := range c.fired {
		listeners := c.listeners[line*c.sources:]
		for cell := range members(c.lines[line].Fired) {
			for _, segment := range listeners[cell] {
				if counts[segment]++; counts[segment] == 1 {
					touched = append(touched, segment)
				}
			}
		}
	}
	for _, segment := range touched {
		threshold := c.settings.Basal.Plateau
		if c.g.Apical > 0 && segment%c.g.Slots() >= c.g.Basal {
			threshold = c.settings.Apical.Plateau
		}
		if int32(counts[segment]) >= threshold && c.counted.has(segment) {
			on = append(on, segment)
		}
		counts[segment] = 0
	}
	c.touched = touched
	slices.Sort(on)
	return on
}

func (c *Core) reportChanges() {
	scans := ranker{set: c.counted}
	for was, is := c.wasOn, c.on; len(was)+len(is) > 0; {
		var segment int32
		switch {
		case len(is) == 0 || len(was) > 0 && was[0] < is[0]:
			segment, was = was[0], was[1:]
		case len(was) == 0 || is[0] < was[0]:
			segment, is = is[0], is[1:]
		default:
			was, is = was[1:], is[1:]
			continue
		}
		clock := c.clock + offerDelay + int64(segment) + scans.upTo(segment)*c.g.ScanClocks()
		c.events = append(c.events, core.Event{Clock: clock, Index: segment, Watched: true})
	}
}
