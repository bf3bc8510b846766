package sim

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
)

var (
	//go:embed harness/testbench.v
	testbenchVerilog []byte
	//go:embed harness/testbench.mk
	testbenchMakefile []byte
)

// Testbench returns a self-checking testbench for a design with the given ports, its vectors and a Makefile.
// They need nothing but a simulator, and take the design through the same resets and stalls as Verify does.
func (v *Vector) Testbench(ports rtl.Ports) []rtl.File {
	var s script
	s.seed(v.Seed)
	if len(ports.Potentials) > 0 {
		s.send(sampleEvery, uint64(v.SampleEvery))
	}
	s.reset(false)
	for resets, stepping := range resetLevels {
		v.script(&s, ports, busyTick(v.Input, v.Ticks, resets))
		s.reset(stepping)
	}
	s.stall()
	v.script(&s, ports, v.Ticks)
	s.send(synchronise, uint64(s.cycles)+uint64(1+len(resetLevels)))

	var vectors []byte
	for _, command := range s.commands {
		vectors = fmt.Appendf(vectors, "%016x\n", command)
	}
	return benchFiles(ports, testbenchVerilog, vectors, len(s.commands))
}

func benchFiles(ports rtl.Ports, verilog, vectors []byte, count int) []rtl.File {
	file := ports.Top + rtl.BenchSuffix
	bench := strings.TrimSuffix(file, ".v")
	header := fmt.Appendf(nil, "`define DENDRA_BENCH %s\n`define DENDRA_VECTOR_FILE \"%[1]s.hex\"\n`define DENDRA_VECTORS %d\n",
		bench, count)
	return []rtl.File{
		rtl.Stamp(file, "//", append(header, fitBench(verilog, ports, "")...)),
		rtl.Stamp(bench+".hex", "//", vectors),
		rtl.Stamp("Makefile", "#", append([]byte("BENCH := "+bench+"\n\n"), testbenchMakefile...)),
	}
}

// script plays the vector up to a tick, with what is to come out.
func (v *Vector) script(s *script, ports rtl.Ports, until int64) {
	type cue struct {
		step     int64
		command  byte
		argument uint64
	}
	var cues []cue
	latency := int64(ports.Latency)
	add := func(command byte, events []spike.Event, lag int64) {
		events, _ = spike.Split(events, until+latency-lag)
		for _, e := range events {
			cues = append(cues, cue{e.Tick() + lag, command, uint64(e.Line())})
		}
	}
	add(setInput, v.Input, 0)
	add(expectSpike, v.Spikes, latency)
	if len(ports.Plateaus) > 0 {
		add(expectEdge, v.Edges, latency)
	}
	if somas := len(ports.Potentials); somas > 0 {
		add(expectCut, v.Saturations, latency)
		last := make([]int32, somas)
		for i, value := range v.Potentials[:until/v.SampleEvery*int64(somas)] {
			if word, tick := i%somas, int64(i/somas+1)*v.SampleEvery-1; value != last[word] {
				cues, last[word] = append(cues, cue{tick + latency, expectWord, uint64(word)<<32 | uint64(uint32(value))}), value
			}
		}
	}
	slices.SortStableFunc(cues, func(a, b cue) int { return cmp.Compare(a.step, b.step) })
	for _, c := range cues {
		s.stepTo(c.step)
		s.send(c.command, c.argument)
	}
	s.stepTo(until + latency)
}
