package rtl

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw"
)

// PotentialBits is the width of each word of potential_o.
const PotentialBits = 32

// leakySoma writes a soma with an integrator.
func (s *shape) leakySoma(id hw.NodeID) {
	c := s.design.IntegratorOf(id)
	s.comment("Leaky soma")
	input := word{bits: driveInto(c).bits(s.design)}
	input.name = s.input(id, "drive", vector(input.bits), "the weights of the pulses that are on, and the bias")
	if s.design.Latency > 0 {
		late := word{s.wire(id, "drive_q"), input.bits}
		s.wires(vector(late.bits), late.name)
		s.delay(&s.body, s.wire(id, "stage"), 1, input.widened(input.bits), late.name)
		input = late
	}
	arithmetic := func(r hw.Range, decay int32) []link {
		return []link{
			number("INPUT_BITS", input.bits), number("BITS", r.Bits()), {"DECAY", fmt.Sprintf("31'd%d", decay)},
			number("LOW", r.Low), number("HIGH", r.High), flag("LEAN", s.design.Lean),
		}
	}
	saturates := zero
	if c.CurrentDecay > 0 {
		current := word{s.wire(id, "current"), c.Current.Bits()}
		saturates = s.wire(id, "saturates")
		s.wires(vector(current.bits), current.name)
		s.wires("", saturates)
		s.cell(&s.body, "current", s.wire(id, "synapse"), arithmetic(c.Current, c.CurrentDecay),
			clocked(link{"drive_i", input.name}, link{"current_o", current.name}, link{"saturates_o", saturates}))
		input = current
	}
	supported := s.support(id)
	s.ports = append(s.ports,
		port{"output", "", "spike_o", "the soma fires"},
		port{"output", vector(c.Potential.Bits()), "potential_o", "after the last tick taken"},
		port{"output", "", "saturated_o", "in that tick"})
	s.cell(&s.body, "membrane", s.wire(id, "node"),
		append(arithmetic(c.Potential, c.Decay), flag("FLOORED", c.Floored), number("THRESHOLD", c.Threshold),
			number("RESET", c.Reset), flag("SUBTRACT", c.Subtract), number("LENGTH", s.design.Nodes[id].Length)),
		clocked(
			link{"supported_i", supported}, link{"input_i", input.name}, link{"saturates_i", saturates},
			link{"spike_o", "spike_o"}, link{"potential_o", "potential_o"}, link{"saturated_o", "saturated_o"},
		))
}

func (f *fabric) stateOf(c *hw.Integrator) (potential word, saturated net) {
	stem := f.stems[f.design.Nodes[c.Soma].Neuron]
	return word{stem + "_potential", c.Potential.Bits()}, net{stem + "_saturated", scalar}
}

// leakyLinks declares the wires of a leaky soma's state, and returns the links of its ports.
func (f *fabric) leakyLinks(c *hw.Integrator, s *shape) []link {
	potential, saturated := f.stateOf(c)
	f.wires(vector(potential.bits), potential.name)
	f.wires("", saturated.name)
	if f.NoState {
		f.idle = append(f.idle, potential.name, saturated.name)
	}
	return []link{{s.wire(c.Soma, "drive_i"), f.driveOf(driveInto(c)).name}, {"potential_o", potential.name}, {"saturated_o", saturated.name}}
}

// leakyOutputs drives the ports that show the integrators, and returns their declarations.
func (f *fabric) leakyOutputs() []port {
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
	return []port{
		{"output", vector(len(potentials)), "potential_o", fmt.Sprintf("each LIF soma's potential after it, in %d signed bits", PotentialBits)},
		{"output", vector(len(saturations)), "saturated_o", "the LIF somas that cut their state to its width in it"},
	}
}
