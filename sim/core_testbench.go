package sim

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
)

//go:embed harness/stream_testbench.v
var coreTestbenchVerilog []byte

// CoreTestbench returns the like of Testbench for a design's core behind AXI4-Stream. It holds all words of a
// comparison of the emulator with the vector, which must pass.
func (v *Vector) CoreTestbench(ctx context.Context, design *compiler.Compiled) (func(rtl.Ports) []rtl.File, error) {
	job, tap := v.jobOn(design), new(tappedEmulator)
	report, err := Verify(ctx, job, v, tap)
	if err != nil {
		return nil, err
	} else if report.Difference != nil {
		return nil, report.Difference
	}
	var vectors []byte
	for _, w := range tap.commands {
		vectors = fmt.Appendf(vectors, "%016x\n", uint32(w))
	}
	for _, s := range tap.reports {
		vectors = fmt.Appendf(vectors, "%08x%08x\n", uint32(s.tick), uint32(s.report))
	}
	return func(ports rtl.Ports) []rtl.File {
		sizes := fmt.Sprintf("`define DENDRA_COMMANDS %d\n`define DENDRA_PATIENCE 64'd%d\n", len(tap.commands), patience(job.Image, tap.commands))
		return benchFiles(ports, append([]byte(sizes), coreTestbenchVerilog...), vectors, len(tap.commands)+len(tap.reports))
	}, nil
}

// A tappedEmulator keeps the commands of its one session, and the reports but for those of time, each with the
// ticks before it.
type tappedEmulator struct {
	Emulator
	emulatedLine
	commands []link.Word
	reports  []stamp
	ticks    int64
}

func (t *tappedEmulator) Start(ctx context.Context, job Job) (Session, error) {
	config := CoreLink(job.Image)
	machine, err := emulink.NewCore(config)
	if err != nil {
		return nil, err
	}
	t.emulatedLine = emulatedLine{ctx, machine}
	return asSession(DriveCore(t.Name(), job, config, t))
}

func (t *tappedEmulator) Exchange(commands []link.Word, pace link.Pace, log *link.Log) (time.Duration, error) {
	elapsed, err := t.emulatedLine.Exchange(commands, pace, log)
	t.commands = append(t.commands, commands...)
	for i, w := range log.Reports {
		if t.ticks += passed(log.Reports[i:][:1]); w.Code() != link.Step {
			t.reports = append(t.reports, stamp{report: w, tick: t.ticks})
		}
	}
	return elapsed, err
}
