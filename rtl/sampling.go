package rtl

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A samplingSoma is fired from the top module, which holds the schedule, the shaped noise and the arbiters.
type samplingSoma struct{ noTopPart }

const theSchedule, theJitter = "the schedule", "the noise of the sampling neurons"

// A jitter is a cell that shapes the draws of one ordinal. Arbiters of different phases share it.
type jitter struct{ ordinal, offset int32 }

// jittersOf returns the jitter of each member, and then that of resting.
func jittersOf(a *hw.Arbiter) (jitters []jitter) {
	for i := range a.Size() {
		jitters = append(jitters, jitter{ordinal: a.Ordinal + i})
	}
	if a.Rests {
		jitters = append(jitters, jitter{a.Ordinal + a.Size(), a.Reluctance})
	}
	return jitters
}

func drivesOf(d *hw.Design, a *hw.Arbiter) (drives []wholeDrive) {
	for i, member := range d.Members(a) {
		drives = append(drives, wholeDrive{member.Soma, a.Biases[i]})
	}
	return drives
}

// scoreBits returns the width that holds every score of an arbiter, and the noise of resting.
func scoreBits(d *hw.Design, a *hw.Arbiter) int {
	own, width := d.Schedule.Noise(0), d.Schedule.Noise(a.Reluctance).Bits()
	for _, drive := range drivesOf(d, a) {
		r := hw.BiasedRange(d.TermsOf(drive.soma), drive.bias)
		width = max(width, hw.Range{Low: r.Low + own.Low, High: r.High + own.High}.Bits())
	}
	return width
}

func phaseBits(d *hw.Design) int { return max(1, bits.Len32(uint32(d.Schedule.Period-1))) }

// needsTimer is false if every spike runs out by the arbiter's next turn.
func needsTimer(d *hw.Design, a *hw.Arbiter) bool { return d.Hold(a) > d.Schedule.Period }

func (f *fabric) schedule() {
	s := &f.design.Schedule
	var heats []string
	for _, heat := range slices.Backward(s.Heats) {
		heats = append(heats, fmt.Sprint("16'd", heat))
	}
	f.comment("The phase of this tick, and the heat of the next")
	f.wires(vector(phaseBits(f.design)), "rota_phase")
	f.wires(vector(16), "rota_heat")
	f.cell(&f.body, "schedule", "rota_counters",
		[]Binding{
			Number("PERIOD", s.Period), Number("BITS", phaseBits(f.design)), Number("TICKS", s.Stage),
			Number("STAGES", len(heats)), {"HEATS", concatenation(heats)}, Flag("REPEAT", s.Repeat),
		},
		clocked(Binding{"phase_o", "rota_phase"}, Binding{"heat_o", "rota_heat"}))
	f.instances["rota_counters"], f.jitters = theSchedule, map[jitter]word{}
}

// jitter returns a jitter's output, and writes the cell when it is first needed.
func (f *fabric) jitter(j jitter) word {
	if _, written := f.jitters[j]; !written {
		name := fmt.Sprint("jitter", len(f.jitters))
		out := word{name + "_noise", f.design.Schedule.Noise(j.offset).Bits()}
		f.comment(fmt.Sprint("The noise of ordinal ", j.ordinal))
		f.wires(vector(out.bits), out.name)
		f.uses("gumbel")
		f.uses("temper")
		f.cell(&f.body, "jitter", name,
			[]Binding{
				{"KEY", fmt.Sprintf("24'h%06x", noise.KeyOf(j.ordinal))}, Number("OFFSET", j.offset),
				Number("FIRST_HEAT", f.design.Schedule.Heats[0]), Number("BITS", out.bits),
			},
			clocked(Binding{"start_i", "noise_first"}, Binding{"state_i", "noise_state"}, Binding{"heat_i", "rota_heat"}, Binding{"noise_o", out.name}))
		f.jitters[j], f.instances[name] = out, theJitter
	}
	return f.jitters[j]
}

func (samplingSoma) needsModule(d *hw.Design, neuron int32) bool {
	return d.FirstNode(neuron) < d.Neurons[neuron].Soma
}

func (samplingSoma) write(s *shape, id hw.NodeID) {
	s.comment("Sampling soma")
	s.ports = append(s.ports, Port{"output", "", "enabled_o", "the soma may win its arbiter's turn"})
	s.line("assign enabled_o = " + s.support(id) + ";")
	if len(s.own) == 0 {
		s.idle = append(s.idle, "clk_i", "rst_i", "step_i")
	}
}

func (samplingSoma) bindings(f *fabric, _ *shape, id hw.NodeID) []Binding {
	enabled := f.enabled(f.design.Nodes[id].Neuron).name
	f.wires("", enabled)
	return []Binding{{"enabled_o", enabled}}
}

// enabled returns the signal that lets a sampling neuron win. One without segments has no module, and always may.
func (f *fabric) enabled(neuron int32) net {
	if !(samplingSoma{}).needsModule(f.design, neuron) {
		return net{one, scalar}
	}
	return net{f.stems[neuron] + "_enabled", scalar}
}

func (samplingSoma) afterNeurons(f *fabric) {
	for i := range f.design.Arbiters {
		f.arbiter(&f.design.Arbiters[i])
	}
}

func (f *fabric) arbiter(a *hw.Arbiter) {
	d, stem, width := f.design, f.stems[a.First], scoreBits(f.design, a)
	var noises, potentials, enabled, spikes []net
	var members []hw.Source
	for _, j := range jittersOf(a) {
		noises = append(noises, f.jitter(j).widened(width)...)
	}
	for i, drive := range drivesOf(d, a) {
		members = append(members, d.Spiker(a.First+int32(i)))
		potentials = append(potentials, f.driveOf(drive).widened(width)...)
		enabled, spikes = append(enabled, f.enabled(a.First+int32(i))), append(spikes, f.source(members[i]))
	}
	f.WriteString("\n")
	f.list("The arbiter of", f.sourceNames(members))
	turn, rest := fmt.Sprintf("rota_phase == %d'd%d", phaseBits(d), a.Phase), signed(width, 0)
	if needsTimer(d, a) {
		f.wires("", stem+"_running", stem+"_was_on")
		f.cell(&f.body, "monoflop", stem+"_timer", []Binding{Number("LENGTH", d.Hold(a))},
			clocked(Binding{"clear_i", zero}, Binding{"fire_i", anyNet(spikes)}, Binding{"running_o", stem + "_running"}, Binding{"was_on_o", stem + "_was_on"}))
		turn, f.idle, f.instances[stem+"_timer"] = turn+" && !"+stem+"_running", append(f.idle, stem+"_was_on"), theNeuron(d, a.First)
	}
	f.line("wire " + stem + "_turn = " + turn + ";")
	if f.drives(drivesOf(d, a), stem+"_turn"); a.Rests {
		rest = bus(noises[len(potentials):])
	}
	f.cell(&f.body, "arbiter", stem+"_arbiter", []Binding{Number("SIZE", a.Size()), Number("BITS", width), Flag("RESTS", a.Rests)},
		[]Binding{
			{"turn_i", stem + "_turn"}, {"enabled_i", bus(enabled)}, {"potential_i", bus(potentials)},
			{"noise_i", bus(noises[:len(potentials)])}, {"rest_i", rest}, {"spike_o", bus(spikes)},
		})
	f.instances[stem+"_arbiter"] = theNeuron(d, a.First)
}

// Cells, as measured after synthesis.
const gumbelCells, offsetCells, cellsPerHeatBit = 330, 26, 32

// cells is 0, as chargeShared splits each arbiter among its members.
func (samplingSoma) cells(*estimator, hw.NodeID) float64 { return 0 }

// chargeShared charges the schedule and the jitters, and gives each sampling neuron its drive and its part of its arbiter.
func (samplingSoma) chargeShared(e *estimator) {
	d, jitters, ordinals := e.design, map[jitter]bool{}, map[int32]bool{}
	if len(d.Arbiters) == 0 {
		return
	}
	for i := range d.Arbiters {
		a := &d.Arbiters[i]
		for _, j := range jittersOf(a) {
			jitters[j], ordinals[j.ordinal] = true, true
		}
		// Each member has an adder. Each match has a comparator, and all but the last pass a score on.
		width, matches := scoreBits(d, a), len(jittersOf(a))-1
		shared := tables(phaseBits(d)) + width*(2*matches+max(0, matches-1))
		if needsTimer(d, a) {
			timer := log2Up(d.Hold(a)-1) + 1
			shared, e.StateBits = shared+timer, e.StateBits+int64(timer)
		}
		for m, drive := range drivesOf(d, a) {
			e.ByNeuron[a.First+int32(m)] += drive.plan(d).cells() + float64(width+1) + float64(shared)/float64(a.Size())
		}
	}
	e.schedule(len(ordinals), len(jitters))
}

// schedule charges the counters and the jitters. Jitters that differ only in their offset share a table.
func (e *estimator) schedule(ordinals, jitters int) {
	s, counters := &e.design.Schedule, phaseBits(e.design)
	cells, heatBits := ordinals*gumbelCells+(jitters-ordinals)*offsetCells, 0
	if len(s.Heats) > 1 {
		var anyHeat int32
		for _, heat := range s.Heats {
			anyHeat |= heat
		}
		counters, heatBits = counters+log2Up(s.Stage)+log2Up(int32(len(s.Heats))), bits.OnesCount32(uint32(anyHeat))
		cells += jitters * heatBits * cellsPerHeatBit
	}
	e.StateBits += int64(counters + jitters*s.Noise(0).Bits())
	e.charge(theSchedule, float64(counters+tables(counters)+heatBits*tables(len(s.Heats)/2)), 0)
	e.charge(theJitter, float64(cells), 0)
}
