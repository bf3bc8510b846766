package compiler

import (
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
)

func addIntegrators(network *model.Flat, d *hw.Design) {
	for i, m := range network.Membranes {
		neuron := &d.Neurons[m.Neuron]
		neuron.Integrator, d.Integrators = int32(i), append(d.Integrators, lowerMembrane(m, neuron.Soma))
	}
}

func lowerMembrane(m model.Membrane, soma hw.NodeID) hw.Integrator {
	whole := hw.Range{Low: -m.Limit() - 1, High: m.Limit()}
	c := hw.Integrator{
		Soma: soma, Decay: m.Decay, CurrentDecay: m.CurrentDecay, Bias: m.Bias, Threshold: m.Threshold,
		Reset: m.Reset, Subtract: m.Subtract, Floored: m.Floored, Potential: whole,
	}
	if m.Floored {
		c.Potential.Low = m.Floor
	}
	if m.CurrentDecay > 0 {
		c.Current = whole
	}
	return c
}

// narrowIntegrators shrinks the range of each potential and current to what it can reach. An end that has moved is
// never passed, so nothing is cut there.
func narrowIntegrators(d *hw.Design) {
	for i := range d.Integrators {
		c := &d.Integrators[i]
		input := hw.BiasedRange(d.TermsOf(c.Soma), c.Bias)
		if c.CurrentDecay > 0 {
			c.Current = settled(input, c.CurrentDecay, c.Current)
			input = c.Current
		}
		reach := settled(input, c.Decay, c.Potential)
		if d.Nodes[c.Soma].Need == 0 && (!c.Subtract || input.High <= c.Reset) { // what reaches the threshold falls back
			reach.High = min(reach.High, c.Threshold-1)
		}
		if !c.Subtract {
			reach = hw.Range{Low: min(reach.Low, c.Reset), High: max(reach.High, c.Reset)}
		}
		c.Potential = reach
	}
}

// settled bounds a value that decays, rounding down, and then takes an input, within its limits.
func settled(input hw.Range, decay int32, limits hw.Range) hw.Range {
	end := func(input int32, limit int64) int32 {
		leak := int64(hw.NoDecay - decay)
		if input == 0 {
			return 0
		} else if leak == 0 {
			return int32(limit)
		}
		return int32(min(limit, (int64(input)*hw.NoDecay+leak-1)/leak))
	}
	// Rounding down can take one more from a negative value.
	return hw.Range{Low: -end(-input.Low+min(1, -input.Low), -int64(limits.Low)), High: end(input.High, int64(limits.High))}
}
