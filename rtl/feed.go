package rtl

import (
	"fmt"
	"iter"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// The part of the top module that feeds the neurons: noise, delay lines, gates and pulses.

const (
	longestShift = 16 // stages of a delay line that are always flip-flops
	smallestRAM  = 64 // bits; a smaller ring costs more than it saves
	longestShort = 5  // ticks of a pulse that needs no counter
)

func inRAM(width int, stages int32) bool {
	return stages > longestShift && width*int(stages) >= smallestRAM
}

// delayBanks cuts the delays into runs that one cell can serve.
func delayBanks(d *hw.Design) iter.Seq2[int, int] {
	return runs(len(d.Delays), bankWidth, func(i int) bool {
		return d.Delays[i].Tap == d.Delays[i-1].Tap && d.Stages(d.Delays[i]) == d.Stages(d.Delays[i-1])
	})
}

const noiseStart = `  function [255:0] noise_start(input [63:0] seed);
    reg [63:0] x, z;
    integer word;
    begin
      x = seed;
      for (word = 0; word < 4; word = word + 1) begin
        x = x + 64'h9e3779b97f4a7c15;
        z = (x ^ (x >> 30)) * 64'hbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 64'h94d049bb133111eb;
        noise_start[64*word+:64] = z ^ (z >> 31);
      end
    end
  endfunction

`

func (f *fabric) noise() {
	seed := "SEED"
	if f.SeedPort {
		seed = "seed_i"
	}
	if !f.design.Draws() {
		f.idle = append(f.idle, seed)
		return
	}
	f.comment("The noise, which starts from the splitmix64 sequence of the seed")
	f.WriteString(noiseStart)
	f.line("wire " + vector(256) + " noise_first = noise_start(" + seed + ");")
	f.wires(vector(256), "noise_state")
	f.cell(&f.body, "noise", "noise_source", nil,
		clocked(Binding{"start_i", "noise_first"}, Binding{"state_o", "noise_state"}))
	f.idle, f.instances["noise_source"] = append(f.idle, "noise_state"), theNoise
	if len(f.design.Arbiters) > 0 {
		f.schedule()
	}
}

func (f *fabric) delays() {
	d, banks := f.design, 0
	for from, to := range delayBanks(d) {
		var inputs []net
		var sources []hw.Source
		for _, delay := range d.Delays[from:to] {
			input := f.source(delay.Source)
			if delay.From != hw.None {
				input = f.delayed[delay.From]
			}
			inputs, sources = append(inputs, input), append(sources, delay.Source)
		}
		stages := d.Stages(d.Delays[from])
		if stages == 0 {
			f.delayed = append(f.delayed, inputs...)
			continue
		}
		name := fmt.Sprint("delay", banks)
		banks++
		f.WriteString("\n")
		f.list(fmt.Sprintf("Next tick's arrivals at delay %d, from bit 0:", d.Delays[from].Tap), f.sourceNames(sources))
		f.wires(vector(to-from), name+"_spike")
		f.delay(&f.body, name, stages, inputs, name+"_spike")
		f.delayed, f.instances[name] = append(f.delayed, bitsOf(name+"_spike", to-from)...), delaysFrom(d, sources[0])
	}
}

func (g *generator) delay(into *body, name string, stages int32, inputs []net, output string) {
	cell, width := "delay", Number("WIDTH", len(inputs))
	if inRAM(len(inputs), stages) {
		cell = "long_delay"
		g.uses("ram", width, Number("DEPTH", stages))
	}
	g.cell(into, cell, name, []Binding{width, Number("TICKS", stages)},
		clocked(Binding{"spike_i", bus(inputs)}, Binding{"spike_o", output}))
}

func (f *fabric) pulseBanks() {
	pulses, banks := f.design.Pulses, 0
	for from, to := range runs(len(pulses), bankWidth, func(i int) bool {
		return pulses[i].Length == pulses[i-1].Length && (pulses[i].Gate == hw.None) == (pulses[i-1].Gate == hw.None)
	}) {
		name, bank := fmt.Sprint("pulse", banks), pulses[from:to]
		banks++
		var inputs []net
		for i, p := range bank {
			inputs, f.pulses = append(inputs, f.delayed[p.Delay]), append(f.pulses, net{name, i})
		}
		f.comment(fmt.Sprintf("Pulses of length %d", bank[0].Length))
		f.wires(vector(len(bank)), name+"_start", name+"_on", name+"_end")
		triggers := bus(inputs)
		if bank[0].Gate != hw.None {
			triggers = f.gates(name, bank)
		}
		cell := "pulse"
		if bank[0].Length > longestShort {
			cell = "long_pulse"
		}
		f.instances[name] = pulsesFrom(f.design, f.design.Delays[bank[0].Delay].Source)
		f.cell(&f.body, cell, name, []Binding{Number("WIDTH", len(bank)), Number("LENGTH", bank[0].Length)},
			clocked(Binding{"spike_i", triggers}, Binding{"start_o", name + "_start"}, Binding{"on_o", name + "_on"},
				Binding{"end_o", name + "_end"}))
		f.idle = append(f.idle, name+"_start", name+"_end")
	}
}

// gates writes the noise gates before a bank of pulses, and returns their outputs.
func (f *fabric) gates(name string, bank []hw.Pulse) string {
	gate := func(i int) hw.Gate { return f.design.Gates[bank[i].Gate] }
	var outputs []string
	for from, to := range runs(len(bank), len(bank), func(i int) bool {
		return bank[i].Delay == bank[i-1].Delay && gate(i) == hw.Gate{Ordinal: gate(i-1).Ordinal + 1, Chance: gate(i - 1).Chance}
	}) {
		instance, spike := fmt.Sprintf("%s_gate%d", name, from), bus([]net{f.delayed[bank[from].Delay]})
		outputs = append(outputs, instance+"_spike")
		f.wires(vector(to-from), instance+"_spike")
		if gate(from).Chance == 0 {
			f.line(fmt.Sprintf("assign %s_spike = %d'd0;  // probability 0", instance, to-from))
			f.idle = append(f.idle, spike)
			continue
		}
		f.cell(&f.body, "gate", instance,
			[]Binding{Number("WIDTH", to-from), Number("FIRST", gate(from).Ordinal), Number("CHANCE", gate(from).Chance)},
			[]Binding{{"noise_i", "noise_state"}, {"spike_i", spike}, {"spike_o", instance + "_spike"}})
	}
	slices.Reverse(outputs)
	return concatenation(outputs)
}
