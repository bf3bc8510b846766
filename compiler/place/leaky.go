package place

import (
	"math/bits"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

type leakySoma struct{}

func (leakySoma) planNode(p *plan, node int32, record *neuron.Node) {
	record.Kind = neuron.Leaky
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

func (leakySoma) plan(p *plan) { p.planLearners() }

// write fills the table of membranes up to the last LIF soma.
func (leakySoma) write(p *plan, w writer) {
	for node := int32(0); len(w.Potentials.Indices) < len(p.membranes); node++ {
		m, leaky := p.membranes[node]
		m.Decay, m.CurrentDecay = m.Decay>>(model.DecayBits-w.shape.DecayBits), m.CurrentDecay>>(model.DecayBits-w.shape.DecayBits)
		if w.add(neuron.MembraneTable, &m); leaky {
			w.Potentials.Indices = append(w.Potentials.Indices, node)
			w.WorstClocks += int64(neuron.LeakClocks + neuron.CurrentClocks*core.Bit(m.CurrentDecay > 0))
		}
	}
	p.writeLearners(w)
}

func (leakySoma) save(r *reader) {
	var soma neuron.Potential
	for i, m := range r.network.Membranes {
		r.read(neuron.PotentialTable, r.seats[r.network.Neurons[m.Neuron].Soma], &soma)
		r.state.Membranes[i] = model.MembraneState{Potential: int32(soma.Potential), Current: int32(soma.Current)}
	}
	r.learned()
}

func (leakySoma) resume(p *plan, w writer, state *model.State) {
	for i, m := range state.Membranes {
		soma := p.network.Neurons[p.network.Membranes[i].Neuron].Soma
		w.set(neuron.PotentialTable, p.seats[soma], &neuron.Potential{Potential: int64(m.Potential), Current: int64(m.Current)})
	}
	p.resumeLearners(w, state)
}
