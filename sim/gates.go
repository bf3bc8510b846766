package sim

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/rtl/synth"
)

// Gates is the back end that synthesises the fabric or the core for iCE40 and simulates the netlist. Builds are cached.
type Gates struct{}

// longestInterpreted is about the length of run from which Verilator's speed repays its build, at any size.
const longestInterpreted = 20_000

// Name implements Backend.
func (Gates) Name() string { return "gates" }

// Available implements Backend.
func (Gates) Available() error { return tool.Require("yosys") }

// Start implements Backend.
func (g Gates) Start(ctx context.Context, job Job) (Session, error) {
	if job.Image != nil {
		return g.startCore(ctx, job)
	}
	s := Icarus()
	if job.Ticks > longestInterpreted {
		s = Verilator()
	}
	v, err := rtl.Generate(job.Design, rtl.Options{Seed: &job.Seed, NoState: !job.observed()})
	if err != nil {
		return nil, err
	}
	built, err := g.build(ctx, s, v.Ports, synth.Circuit{Top: v.Ports.Top, Files: v.Modules})
	if err != nil {
		return nil, err
	}
	return (&harness{child: child{name: g.Name()}, ports: v.Ports}).start(ctx, job, "", s.launch(built))
}

// startCore maps a core as for the UP5K. Its load alone takes too many clocks for Icarus.
func (g Gates) startCore(ctx context.Context, job Job) (Session, error) {
	s, config := Verilator(), CoreLink(job.Image)
	v, err := rtllink.Core(config, "")
	if err != nil {
		return nil, err
	}
	built, err := g.build(ctx, s, v.Ports, synth.Circuit{Top: v.Top, Files: v.Modules, UltraPlus: true})
	if err != nil {
		return nil, err
	}
	return (&simulatedLine{child: child{name: g.Name()}}).drive(ctx, job, config, "", s.launch(built))
}

func (Gates) build(ctx context.Context, s Simulator, ports rtl.Ports, circuit synth.Circuit) (string, error) {
	if err := s.Available(); err != nil {
		return "", err
	}
	bench := s.recipe(unit{Ports: ports, args: []string{synth.ModelsFile, synth.NetlistFile}})
	script := rtl.File{Name: synth.ScriptFile, Text: synth.ICE40.Script(circuit)}
	whole := recipe{files: slices.Concat(bench.files, circuit.Files, []rtl.File{script}), args: bench.args}
	return cached(append(s.programs(), "yosys"), whole, func(dir string) (string, error) {
		netlist, err := synth.ICE40.Map(ctx, circuit)
		if err != nil {
			return "", err
		}
		bench.files = append(bench.files, netlist.Files()...)
		return s.builder(ctx, bench)(dir)
	})
}

// Exercise compares a fabric's netlist with the reference, and measures its activity in a run of the job with
// one tick at every clock.
func Exercise(ctx context.Context, job Job, netlist *synth.Netlist, ports rtl.Ports) (*Report, synth.Activity, error) {
	dir, err := os.MkdirTemp("", "dendra-probe-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	if err := rtl.SaveFiles(dir, append(netlist.Files(), netlist.Probe(ports)), true); err != nil {
		return nil, nil, err
	}
	simulator := Verilator() // with Icarus, unknown values would outlast the reset in gates that cannot see it
	if simulator.Source, err = OpenSource(SourceOptions{Dir: dir, Top: synth.ProbeTop, Latency: &ports.Latency}); err != nil {
		return nil, nil, err
	}
	defer simulator.Source.Close()
	report, err := Verify(ctx, job, Reference{}, simulator)
	if err != nil || report.Verdict == Differ {
		return report, nil, err
	}
	if err := runAndReset(ctx, job, simulator); err != nil {
		return nil, nil, err
	}
	counts, err := os.ReadFile(filepath.Join(dir, synth.ActivityFile))
	if err != nil {
		return nil, nil, err
	}
	activity, err := netlist.ReadActivity(counts)
	return report, activity, err
}

func runAndReset(ctx context.Context, job Job, backend Backend) error {
	r, err := start(ctx, job, backend)
	if err != nil {
		return err
	}
	for until := range job.stretches(job.Ticks) {
		if err := r.advance(ctx, until); err != nil {
			return errors.Join(err, r.Close())
		}
	}
	return cmp.Or(r.Reset(false), r.Close())
}
