package place

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

func (p *plan) planMembrane(node int32) {
	c, shift := p.network.MembraneOf(node), bits.TrailingZeros32(uint32(p.commonFactor(node)))
	m := neuron.Membrane{
		Reset: int64(c.Reset), Low: -int64(c.Limit()) - 1, Bias: int64(c.Bias), Decay: int64(c.Decay), CurrentDecay: int64(c.CurrentDecay),
		Top: c.Bits - 1, Shift: uint8(shift), Silent: c.Threshold == model.Never, Subtract: c.Subtract, Floored: c.Floored,
	}
	if !m.Silent {
		m.Threshold = int64(c.Threshold)
	}
	if m.Floored {
		m.Low = int64(c.Floor)
	}
	p.membranes[p.seats[node]] = m

	lowest, highest := p.count(node, 1<<shift)
	raise(&p.need.PotentialBits, int32(c.Bits))
	raise(&p.need.InputBits, signedBits(lowest<<shift+m.Bias, highest<<shift+m.Bias))
	raise(&p.need.DecayBits, int32(model.DecayBits-bits.TrailingZeros32(uint32(c.Decay|c.CurrentDecay|model.NoDecay))))
	raise(&p.need.Currents, core.Bit(c.CurrentDecay > 0))
	raise(&p.need.ShiftBits, core.IndexBits(shift+1))
}

// writeMembranes fills the table up to the last LIF soma.
func (p *plan) writeMembranes(w writer) {
	for node := int32(0); len(w.Potentials.Indices) < len(p.membranes); node++ {
		m, leaky := p.membranes[node]
		m.Decay, m.CurrentDecay = m.Decay>>(model.DecayBits-w.shape.DecayBits), m.CurrentDecay>>(model.DecayBits-w.shape.DecayBits)
		if w.add(neuron.MembraneTable, &m); leaky {
			w.Potentials.Indices = append(w.Potentials.Indices, node)
			w.WorstClocks += int64(neuron.LeakClocks + neuron.CurrentClocks*core.Bit(m.CurrentDecay > 0))
		}
	}
}
