package main

import (
	"errors"
	"fmt"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
	"github.com/dendra-hw/dendra/sim"
)

func (s *synthesis) forLibrary() error {
	data, err := readFlagFile("liberty", s.liberty)
	if err != nil {
		return err
	}
	library, err := synth.ReadLibrary(data)
	if err != nil {
		return fmt.Errorf("--liberty: %s: %w", s.liberty, err)
	}
	if err := s.generate(defaultClockHz); err != nil {
		return err
	}
	if err := s.checkRAM(); err != nil {
		return err
	}
	job, err := s.activityJob()
	if err != nil {
		return err
	}
	if job.Input != nil {
		defer job.Input.Close()
	}
	if err := s.checkFolder(synth.ConstraintsFile, synth.AnalysisFile, synth.TimingFile); err != nil {
		return err
	}
	if err := tool.Require("yosys", "sta"); err != nil {
		return err
	}
	r, ctx := &s.report, s.cmd.Context()
	r.Target, r.ClockMHz = s.liberty, float64(s.link.clockHz(defaultClockHz))/1e6
	s.cmd.PrintErrln("synthesising")
	cells, err := library.Map(ctx, s.block.Circuit)
	switch {
	case errors.Is(err, synth.ErrLibrary):
		return fmt.Errorf("--liberty: %s: %w", s.liberty, err)
	case err != nil:
		return err
	case len(cells.Cells) == 0:
		return errors.New("no output can ever spike, so synthesis has left no cells")
	}
	constraints := s.block.Constraints(r.ClockMHz)
	analysis, err := cells.Analyse(ctx, r.ClockMHz, constraints)
	if err != nil {
		return err
	}
	r.Area, r.Slack, r.MaxMHz, r.CellTypes = &cells.Area, &analysis.Slack, analysis.MHz, cells.Cells
	r.SlowestPath, r.RAMWrapper = synth.Through(analysis.CriticalPath, s.verilog.Instances), s.block.RAMFile()
	if analysis.Slack < 0 {
		r.Failure = tooSlow
		return nil
	}
	if job.Input != nil {
		if r.Power, err = s.power(job, cells.Netlist, analysis); err != nil {
			return err
		}
	}
	return s.save(cells.Netlist, []rtl.File{
		{Name: synth.ConstraintsFile, Text: constraints}, {Name: synth.AnalysisFile, Text: analysis.Script},
		{Name: synth.TimingFile, Text: analysis.Timing},
	})
}

func (s *synthesis) checkRAM() error {
	bits := estimate(s.network).RAMBits
	if s.network.Image != nil {
		bits = s.network.Image.RAMBits()
	}
	if c := s.block.Link; c != nil {
		bits += fifoBits[c.Kind] * int64(c.Depth)
	}
	if bits > synth.MaxRAMBits {
		return fmt.Errorf("the design has %d bits of RAM, and at most %d are built from flip-flops: "+
			`take the Verilog from "dendra rtl", and put your own RAM in %s`, bits, synth.MaxRAMBits, s.block.RAMFile())
	}
	return nil
}

// fifoBits is the width of all of an interface's FIFOs together.
var fifoBits = map[link.Kind]int64{link.AXIS: 2 * 28, link.APB: 2 * 28, link.UART: 8}

// activityJob returns the run for which power is wanted. It has no Input if there is none.
func (s *synthesis) activityJob() (job sim.Job, err error) {
	given := len(s.args) > 1 || s.ticks.value != nil
	if s.block.Link != nil && given {
		return job, errors.New("power at an INPUT is measured on the bare fabric: leave out --interface and --target, or INPUT and --ticks")
	} else if s.block.Link != nil {
		return job, nil
	}
	switch job, err = s.jobOn(s.cmd, s.network, s.args); {
	case err != nil:
	case job.Input == nil && given:
		err = errors.New("--ticks needs an INPUT")
	case job.Input == nil:
		s.cmd.PrintErrln("there is no INPUT, so no power figure")
	case job.Ticks == 0:
		err = errors.New("a run of no ticks has no power")
	default:
		err = sim.Verilator().Available()
	}
	return job, err
}

func (s *synthesis) power(job sim.Job, netlist *synth.Netlist, analysis *synth.Analysis) (*powerReport, error) {
	s.cmd.PrintErrln("simulating the netlist")
	comparison, activity, err := sim.Exercise(s.cmd.Context(), job, netlist, s.verilog.Ports)
	if err != nil {
		return nil, err
	}
	if comparison.Difference != nil {
		return nil, comparison.Difference
	}
	power := analysis.Power(activity)
	return &powerReport{power, power.Total / (s.report.ClockMHz * 1e6), activity.Mean(), comparison.Ticks, comparison.Spikes}, nil
}
