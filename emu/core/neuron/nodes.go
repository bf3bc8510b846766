package neuron

import (
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
)

// A verdict is what a node's rule makes of a tick.
type verdict struct {
	fires    bool
	restless bool // it needs a visit in the next tick, even if it is not on
	notable  bool
}

// visit takes a node that is awake through the tick.
func (c *Core) visit(index int32) {
	n := &c.nodes[index]
	running, supported, excited := n.Left > 0, n.Children >= n.Need, n.Drive >= n.Threshold
	c.clocks += neuron.NodeClocks

	v := verdict{restless: excited}
	switch n.Kind {
	case neuron.Soma:
		v.fires = excited && supported && !running
	case neuron.Segment:
		if v.fires = n.Stirred && excited; running {
			v.fires = v.fires && n.Retrigger && (supported || n.Spreads)
		} else {
			v.fires = v.fires && supported && (!n.Spreads || !c.isHeld(n))
		}
		v.notable = n.On != (v.fires || running)
	case neuron.Leaky:
		v = c.integrate(index, running, supported)
	case neuron.Sampling:
		v.restless = false
	}

	wasOn := n.On
	n.On, n.Stirred, n.Left = v.fires || running, false, max(n.Left-1, 0)
	if v.fires {
		n.Left = n.Rest
	}
	if n.On || v.restless {
		c.awakeNodes[(c.now+1)&1].add(index)
	}
	if v.notable && c.watch {
		c.events = append(c.events, core.Event{Clock: c.clocks, Index: index, Watched: true})
		c.clocks += neuron.WatchClocks
	}
	if rises := v.fires && !running; n.Kind == neuron.Segment && (rises || n.On != wasOn) {
		parent := &c.nodes[n.Link]
		parent.Children += core.Bit(n.On) - core.Bit(wasOn)
		parent.Stirred = parent.Stirred || rises
		c.clocks += neuron.ParentClocks
	} else if n.Kind != neuron.Segment && v.fires {
		c.emit(n.Link)
	}
}

// isHeld reports whether an ancestor segment runs.
func (c *Core) isHeld(n *node) bool {
	for c.clocks += neuron.AncestorClocks; ; {
		c.clocks += neuron.AncestorClocks
		if n = &c.nodes[n.Link]; n.Kind != neuron.Segment || n.Left > 0 {
			return n.Kind == neuron.Segment
		}
	}
}

func (c *Core) emit(place int32) {
	if c.Spike(c.settings.Inputs + place); place < c.settings.Outputs {
		c.events = append(c.events, core.Event{Clock: c.clocks, Index: place})
	}
	c.clocks += neuron.SpikeClocks
}
