package rtl

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// The part of the top module that adds up the drive and the bias of each soma whose kind sums. Every sum is modulo the
// width of the whole, which holds it.

// A wholeDrive is the sum that a soma takes in place of a count.
type wholeDrive struct {
	soma hw.NodeID
	bias int32
}

func (w wholeDrive) bits(d *hw.Design) int { return hw.BiasedRange(d.TermsOf(w.soma), w.bias).Bits() }

func (f *fabric) driveOf(w wholeDrive) word {
	return word{f.stems[f.design.Nodes[w.soma].Neuron] + "_drive", w.bits(f.design)}
}

func (f *fabric) pulseOn(id hw.PulseID) net { return net{f.pulses[id].name + "_on", f.pulses[id].bit} }

// driveInput declares the port by which a soma takes its drive, and returns that as the soma is to read it.
func (s *shape) driveInput(w wholeDrive) word {
	input := word{bits: w.bits(s.design)}
	input.name = s.input(w.soma, "drive", vector(input.bits), "the weights of the pulses that are on, and the bias")
	if s.design.Latency == 0 {
		return input
	}
	late := word{s.wire(w.soma, "drive_q"), input.bits}
	s.wires(vector(late.bits), late.name)
	s.delay(&s.body, s.wire(w.soma, "stage"), 1, input.widened(input.bits), late.name)
	return late
}

func (f *fabric) driveBinding(s *shape, w wholeDrive) Binding {
	return Binding{s.wire(w.soma, "drive_i"), f.driveOf(w).name}
}

// drives writes sums, which need be right only while the signal needed is set, if there is one.
func (f *fabric) drives(drives []wholeDrive, needed string) {
	var plain []wholeDrive
	for _, w := range drives {
		switch drive := f.driveOf(w); {
		case len(f.design.TermsOf(w.soma)) == 0:
			f.line("wire " + vector(drive.bits) + " " + drive.name + " = " + signed(drive.bits, int64(w.bias)) + ";")
		case f.design.Lean:
			f.leanDrive(w)
		default:
			plain = append(plain, w)
		}
	}
	for bank := range slices.Chunk(plain, bankWidth) {
		f.plainDrives(bank, needed)
	}
}

// plainDrives adds the weights pulse by pulse, so that a simulator passes over the pulses that are off.
func (f *fabric) plainDrives(bank []wholeDrive, needed string) {
	f.comment("The drives of somas, with their biases")
	for _, w := range bank {
		f.line("reg " + vector(f.driveOf(w).bits) + " " + f.driveOf(w).name + ";")
	}
	f.line("always @* begin")
	additions := map[hw.PulseID][]string{}
	for _, w := range bank {
		drive := f.driveOf(w)
		f.line("  " + drive.name + " = " + signed(drive.bits, int64(w.bias)) + ";")
		for _, t := range f.design.TermsOf(w.soma) {
			additions[t.Pulse] = append(additions[t.Pulse], "  "+drive.name+" = "+drive.name+" + "+signed(drive.bits, int64(t.Weight))+";")
		}
	}
	indent := "  "
	if needed != "" {
		f.line("  if (" + needed + ") begin")
		indent = "    "
	}
	for _, pulse := range slices.Sorted(maps.Keys(additions)) {
		f.line(indent + "if (" + bus([]net{f.pulseOn(pulse)}) + ") begin  // " + Quote(f.design.PulseName(pulse)))
		for _, addition := range additions[pulse] {
			f.line(indent + addition)
		}
		f.line(indent + "end")
	}
	if needed != "" {
		f.line("  end")
	}
	f.line("end")
}

// lookupInputs is how many inputs an FPGA's table has.
const lookupInputs = 4

// A partial is a node of a lean drive's tree: a lookup of some terms, or the sum of two halves.
type partial struct {
	terms  []hw.Term
	bias   int64
	bits   int
	halves []partial
}

// planDrive splits a sum. Each first half counts up from its lowest value, and so needs no sign; the second half
// makes up for that.
func planDrive(terms []hw.Term, bias int64, widest int) partial {
	p := partial{terms: terms, bias: bias, bits: widest}
	if lowest, highest := hw.DriveRange(terms); lowest+bias >= 0 {
		p.bits = min(widest, bits.Len64(uint64(highest+bias)))
	}
	if lookups := (len(terms) + lookupInputs - 1) / lookupInputs; lookups > 1 {
		half := (lookups + 1) / 2 * lookupInputs
		lowest, _ := hw.DriveRange(terms[:half])
		p.halves = []partial{planDrive(terms[:half], -lowest, p.bits), planDrive(terms[half:], bias+lowest, p.bits)}
	}
	return p
}

func (w wholeDrive) plan(d *hw.Design) partial {
	p := planDrive(d.TermsOf(w.soma), int64(w.bias), w.bits(d))
	p.bits = w.bits(d) // with its sign
	return p
}

func (f *fabric) leanDrive(w wholeDrive) {
	d, drive := f.design, f.driveOf(w)
	f.comment("The drive of " + Quote(d.NodeName(w.soma)))
	var parts int
	var write func(p partial, name string)
	write = func(p partial, name string) {
		f.instances[name+"_adder"] = theNeuron(d, d.Nodes[w.soma].Neuron)
		if f.wires(vector(p.bits), name); p.halves == nil {
			f.lookup(p, name)
			return
		}
		a, b := fmt.Sprint(drive.name, parts+1), fmt.Sprint(drive.name, parts+2)
		parts += 2
		write(p.halves[0], a)
		write(p.halves[1], b)
		f.cell(&f.body, "sum", name+"_adder",
			[]Binding{Number("A_BITS", p.halves[0].bits), Number("B_BITS", p.halves[1].bits), Number("BITS", p.bits)},
			[]Binding{{"a_i", a}, {"b_i", b}, {"sum_o", name}})
	}
	write(w.plan(d), drive.name)
}

func (f *fabric) lookup(p partial, name string) {
	var weights []string
	var pulses []net
	for _, t := range p.terms {
		weights, pulses = append(weights, signed(p.bits, int64(t.Weight))), append(pulses, f.pulseOn(t.Pulse))
	}
	slices.Reverse(weights)
	f.cell(&f.body, "lookup", name+"_adder",
		[]Binding{Number("INPUTS", len(pulses)), Number("BITS", p.bits), {"WEIGHTS", concatenation(weights)}, {"BIAS", signed(p.bits, p.bias)}},
		[]Binding{{"on_i", bus(pulses)}, {"sum_o", name}})
}

func (p partial) cells() float64 {
	const mostDistinctBits = 12 // of a lookup; more are mostly repeats
	if p.halves == nil {
		return float64(min(p.bits, mostDistinctBits*(len(p.terms)-1)))
	}
	return float64(p.bits) + p.halves[0].cells() + p.halves[1].cells()
}
