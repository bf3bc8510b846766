package neuron

import "github.com/dendra-hw/dendra/hw/core/neuron"

// deliver starts and ends the pulses of one source.
func (c *Core) deliver(number int32) {
	source, spiked := c.sources[number], &c.spiked[2*number+c.now&1]
	recent := c.history[number]<<1 | *spiked
	*spiked = 0
	if c.clocks += neuron.SourceClocks; !source.Wired {
		return
	}
	for at, ordinal := source.First, source.Ordinal; ; {
		leader := &c.entries[at]
		synapses := c.entries[at : at+1]
		if at++; leader.Weight == 0 {
			synapses = c.entries[at : at+leader.Target+1]
			at += leader.Target + 1
		}
		c.clocks += neuron.RowClocks
		seeks := leader.Weight == 0
		if arrives := recent>>leader.Tap&1 != 0; arrives && leader.Plastic {
			c.arrive(leader)
			seeks = true
		} else if arrives || leader.On {
			seeks = c.row(leader, synapses, arrives, ordinal)
			if leader.On {
				c.wake(number, leader.End)
			}
		}
		if leader.Last {
			c.remember(number, recent&(1<<leader.Tap-1))
			return
		}
		if seeks {
			c.clocks += neuron.SeekClocks
		}
		if leader.Class > 0 {
			ordinal++
		}
	}
}

func (c *Core) remember(source int32, inFlight uint64) {
	if c.shape.Delay > 1 {
		c.clocks += neuron.HistoryClocks
		if c.history[source] = inFlight; inFlight != 0 {
			c.wake(source, c.now+1)
		}
	}
}

// row moves a row's pulse on, and reports whether the core must then seek the next row.
func (c *Core) row(leader *neuron.Entry, synapses []neuron.Entry, arrives bool, ordinal int32) (seeks bool) {
	ends := leader.On && leader.End == c.now
	starts := arrives && (!leader.On || ends)
	switch {
	case starts && leader.Class > 0:
		c.clocks, seeks = c.clocks+neuron.DrawClocks, true
		if ends {
			c.pulse(synapses, false, true)
		}
		if starts = uint64(c.draw(ordinal)) < c.chances[leader.Class]; starts {
			c.pulse(synapses, true, false)
		}
	case starts || ends:
		if c.pulse(synapses, starts, ends); leader.Weight == 0 {
			c.clocks += int64(len(synapses)) * neuron.SynapseClocks
		}
	default:
		return leader.Weight == 0
	}
	if leader.Kick || !starts && !ends {
		return seeks
	}
	leader.On, leader.End = starts, (c.now+leader.Pulse)&c.timeMask
	c.clocks += neuron.WriteClocks
	return true
}

// pulse tells the targets of some synapses that their pulse starts, runs out, or both.
func (c *Core) pulse(synapses []neuron.Entry, starts, ends bool) {
	var sign int64
	if starts {
		sign++
	}
	if ends {
		sign--
	}
	nodes, awake := c.nodes, c.awakeNodes[c.now&1]
	for i := range synapses {
		s := &synapses[i]
		n := &nodes[s.Target]
		n.Drive += sign * int64(s.Weight)
		if s.Weight < 0 && ends || s.Weight > 0 && starts {
			n.Stirred = true
		}
		if s.Shunt && starts {
			n.Left = 0
		}
		if s.Kick || n.Drive >= n.Threshold && n.Kind != neuron.Sampling {
			awake.add(s.Target)
		}
	}
}
