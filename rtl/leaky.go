package rtl

import (
	"fmt"
	"math/bits"

	"github.com/dendra-hw/dendra/hw"
)

// PotentialBits is the width of each word of potential_o.
const PotentialBits = 32

type leakySoma struct{ noTopPart }

func driveInto(c *hw.Integrator) wholeDrive { return wholeDrive{c.Soma, c.Bias} }

func (leakySoma) write(s *shape, id hw.NodeID) {
	c := s.design.IntegratorOf(id)
	s.comment("Leaky soma")
	input, saturates := s.driveInput(driveInto(c)), zero
	if c.CurrentDecay > 0 {
		current := word{s.wire(id, "current"), c.Current.Bits()}
		saturates = s.wire(id, "saturates")
		s.wires(vector(current.bits), current.name)
		s.wires("", saturates)
		s.cell(&s.body, "current", s.wire(id, "synapse"), s.accumulator(input, c.Current, c.CurrentDecay),
			clocked(Binding{"drive_i", input.name}, Binding{"current_o", current.name}, Binding{"saturates_o", saturates}))
		input = current
	}
	supported, length := s.support(id), Number("LENGTH", s.design.Nodes[id].Length)
	s.ports = append(s.ports, spikePort,
		Port{"output", vector(c.Potential.Bits()), "potential_o", "after the last tick taken"},
		Port{"output", "", "saturated_o", "in that tick"})
	s.uses("monoflop", length)
	s.usesComparison(input, c.Potential, c.Threshold-1)
	s.cell(&s.body, "membrane", s.wire(id, "node"),
		append(s.accumulator(input, c.Potential, c.Decay), Flag("FLOORED", c.Floored), Number("THRESHOLD", c.Threshold),
			Number("RESET", c.Reset), Flag("SUBTRACT", c.Subtract), length),
		clocked(
			Binding{"supported_i", supported}, Binding{"input_i", input.name}, Binding{"saturates_i", saturates},
			Binding{"spike_o", "spike_o"}, Binding{"potential_o", "potential_o"}, Binding{"saturated_o", "saturated_o"},
		))
}

// accumulator returns the parameters that a current and a membrane have in common, and notes the cells inside both.
func (g *generator) accumulator(input word, r hw.Range, decay int32) []Binding {
	bits, kept, lean := Number("BITS", r.Bits()), Binding{"DECAY", fmt.Sprintf("31'd%d", decay)}, Flag("LEAN", g.design.Lean)
	g.uses("leak", bits, kept, lean)
	g.usesComparison(input, r, r.Low-1)
	g.usesComparison(input, r, r.High)
	return []Binding{Number("INPUT_BITS", input.bits), bits, kept, Number("LOW", r.Low), Number("HIGH", r.High), lean}
}

// usesComparison notes the cell that tells whether an accumulator's sum exceeds a level.
func (g *generator) usesComparison(input word, r hw.Range, level int32) {
	g.uses("exceeds", Number("BITS", 1+max(r.Bits(), input.bits)), Number("LEVEL", level), Flag("LEAN", g.design.Lean))
}

func (f *fabric) stateOf(c *hw.Integrator) (potential word, saturated net) {
	stem := f.stems[f.design.Nodes[c.Soma].Neuron]
	return word{stem + "_potential", c.Potential.Bits()}, net{stem + "_saturated", scalar}
}

func (leakySoma) bindings(f *fabric, s *shape, id hw.NodeID) []Binding {
	c := f.design.IntegratorOf(id)
	potential, saturated := f.stateOf(c)
	f.wires(vector(potential.bits), potential.name)
	f.wires("", saturated.name)
	if f.NoState {
		f.idle = append(f.idle, potential.name, saturated.name)
	}
	return []Binding{f.driveBinding(s, driveInto(c)), {"potential_o", potential.name}, {"saturated_o", saturated.name}, f.spikeBinding(id)}
}

func (leakySoma) beforeNeurons(f *fabric) {
	var drives []wholeDrive
	for i := range f.design.Integrators {
		drives = append(drives, driveInto(&f.design.Integrators[i]))
	}
	f.drives(drives, "")
}

func (leakySoma) showState(f *fabric) []Port {
	if f.NoState || len(f.design.Integrators) == 0 {
		return nil
	}
	var potentials, saturations []net
	for i := range f.design.Integrators {
		potential, saturated := f.stateOf(&f.design.Integrators[i])
		potentials, saturations = append(potentials, potential.widened(PotentialBits)...), append(saturations, saturated)
	}
	f.output("potential_o", "potential", potentials, f.outputLag)
	f.output("saturated_o", "saturated", saturations, f.outputLag)
	return []Port{
		{"output", vector(len(potentials)), "potential_o", fmt.Sprintf("each LIF soma's potential after it, in %d signed bits", PotentialBits)},
		{"output", vector(len(saturations)), "saturated_o", "the LIF somas that cut their state to its width in it"},
	}
}

func (leakySoma) cells(e *estimator, id hw.NodeID) float64 {
	d, c := e.design, e.design.IntegratorOf(id)
	input := driveInto(c).bits(d)
	cells := driveInto(c).plan(d).cells()
	e.StateBits += int64(input * int(d.Latency))
	stage := func(r hw.Range, decay int32) {
		width := r.Bits()
		cells += float64(max(width, input)+1) + cutCellsPerBit*float64(width)
		cells += leakCells(width, decay, d.Lean)
		e.StateBits, input = e.StateBits+int64(width), width
	}
	if c.CurrentDecay > 0 {
		stage(c.Current, c.CurrentDecay)
	}
	if stage(c.Potential, c.Decay); c.Subtract {
		cells += float64(input)
	}
	return cells + e.node(id)
}

func leakCells(width int, decay int32, lean bool) float64 {
	if !lean {
		return productCellsPerBit * float64(width*max(0, bits.OnesCount32(uint32(decay))-1))
	}
	half, more := uint32(decay)>>1, uint32(decay)+uint32(decay)>>1
	adders := max(0, bits.OnesCount32(half^more)-1)
	if half&^more != 0 {
		adders++ // for the inverted value that subtracting takes
	}
	return float64(adders * (width + 1))
}

// Cells, as measured after synthesis.
const cutCellsPerBit, productCellsPerBit = 1.3, 2.5
