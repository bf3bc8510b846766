package neuron

import "github.com/dendra-hw/dendra/hw/core/neuron"

// integrate takes a LIF soma through the tick. It may sleep once a tick without drive has changed nothing.
func (c *Core) integrate(index int32, running, supported bool) (v verdict) {
	n, m, state := &c.nodes[index], &c.membranes[index], &c.potentials[index]
	before, high := *state, int64(1)<<m.Top-1
	input := n.Drive<<m.Shift + m.Bias
	c.clocks += neuron.LeakClocks
	if m.CurrentDecay > 0 {
		c.clocks += neuron.CurrentClocks
		input += state.Current * m.CurrentDecay >> c.shape.DecayBits
		state.Current = min(max(input, ^high), high)
		input, v.notable = state.Current, state.Current != input
	}
	sum := state.Potential*m.Decay>>c.shape.DecayBits + input
	reached := !m.Silent && sum >= m.Threshold
	v.restless = n.Drive != 0 || reached || v.notable || (neuron.Potential{Potential: sum, Current: state.Current}) != before
	if v.fires = reached && supported && !running; v.fires && m.Subtract {
		sum -= m.Reset
	} else if v.fires {
		sum = m.Reset
	}
	if !running {
		state.Potential = min(max(sum, m.Low), high)
		v.notable = v.notable || sum > high || sum < m.Low && !m.Floored
	}
	n.Drive = 0
	return v
}
