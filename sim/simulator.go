package sim

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

// A Simulator runs Verilog in an outside program. Builds of generated Verilog are cached by their contents.
type Simulator struct {
	// Source is the user's own Verilog; nil for what the generator makes of the job's design.
	Source *Source
	// Fast generates the form of the Verilog that simulates fastest, in place of the one that is shipped.
	Fast bool
	// AnySeed generates that form with a seed port, so that one build serves all seeds.
	AnySeed bool
	// Once keeps a build that will not be needed again out of the cache.
	Once bool

	toolchain
}

// A toolchain turns Verilog into a program that speaks the harness's protocol.
type toolchain interface {
	Name() string
	programs() []string
	// recipe returns the harness's files and the arguments that build it.
	recipe(u unit) recipe
	// build follows a recipe whose files are in dir, and returns the file that it made.
	build(ctx context.Context, dir string, r recipe) (string, error)
	launch(built string) []string
}

// A unit is the Verilog under test.
type unit struct {
	rtl.Ports
	args    []string // that name its files, includes and defines, in the form that both simulators take
	seed    *uint64  // for the parameter SEED; nil to leave it
	foreign bool     // the generator did not just write it
}

// A recipe is everything that a build depends on, besides the tools and a user's own files.
type recipe struct {
	files []rtl.File
	args  []string
}

// FastSimulators returns each simulator, held to the form that it runs fastest.
func FastSimulators() []Backend {
	return []Backend{Simulator{Fast: true, toolchain: icarus{}}, Simulator{Fast: true, toolchain: verilator{}}}
}

// Name implements Backend.
func (s Simulator) Name() string {
	if s.Fast {
		return s.toolchain.Name() + "-fast"
	}
	return s.toolchain.Name()
}

// Available implements Backend.
func (s Simulator) Available() error { return tool.Require(s.programs()...) }

// Start implements Backend.
func (s Simulator) Start(ctx context.Context, job Job) (Session, error) {
	switch {
	case s.Source != nil && s.Source.HoldsCore():
		return s.startOwnCore(ctx, job)
	case s.Source != nil:
		return s.startSource(ctx, job)
	case job.Image != nil:
		return s.startCore(ctx, job)
	}
	v, err := rtl.Generate(job.Design, rtl.Options{
		Seed: &job.Seed, SeedPort: s.AnySeed, NoState: !job.observed(), Simulation: s.Fast || s.AnySeed,
	})
	if err != nil {
		return nil, err
	}
	h := &harness{child: child{name: s.Name()}, ports: v.Ports}
	built, err := s.buildGenerated(ctx, v, &h.builds)
	if err != nil {
		return nil, err
	}
	return h.start(ctx, job, "", s.launch(built))
}

// buildGenerated builds what the generator has written: in the cache, or in scratch if it is needed just once.
func (s Simulator) buildGenerated(ctx context.Context, v *rtl.Verilog, scratch *scratchBuilds) (string, error) {
	r, get := s.recipe(unit{Ports: v.Ports, args: []string{"-f", rtl.FileList}}), cached
	r.files = slices.Concat(r.files, []rtl.File{v.List()}, v.Modules)
	if s.Once {
		get = scratch.get
	}
	built, err := get(s.programs(), r, s.builder(ctx, r))
	if err != nil {
		return "", errors.Join(err, scratch.remove())
	}
	return built, nil
}

func (s Simulator) startSource(ctx context.Context, job Job) (Session, error) {
	source := s.Source
	if job.Image != nil {
		return nil, fmt.Errorf("%s holds a fabric, but the network is compiled for a core", source.Dir)
	}
	ports, err := source.portsFor(job.Network)
	if err != nil {
		return nil, err
	}
	u := unit{Ports: ports, foreign: true}
	if source.hasSeedParameter && job.Design.Draws() {
		u.seed = &job.Seed
	}
	built, err := s.buildSource(ctx, u)
	if err != nil {
		return nil, err
	}
	h := &harness{child: child{name: s.Name()}, ports: ports, foreign: true, patience: source.Patience}
	return h.start(ctx, job, source.Dir, s.launch(built))
}

// buildSource builds a user's design afresh, since it may include files that no cache key would cover.
func (s Simulator) buildSource(ctx context.Context, u unit) (string, error) {
	source := s.Source
	for _, define := range source.Defines {
		u.args = append(u.args, "-D"+define)
	}
	for _, dir := range source.includes {
		u.args = append(u.args, "-I"+dir)
	}
	u.args = slices.Concat(u.args, source.Files, source.Models)
	r := s.recipe(u)
	return source.builds.get(s.programs(), r, s.builder(ctx, r))
}

func (s Simulator) builder(ctx context.Context, r recipe) builder {
	return func(dir string) (string, error) {
		for _, file := range r.files {
			if err := os.WriteFile(filepath.Join(dir, file.Name), file.Text, 0o666); err != nil {
				return "", err
			}
		}
		built, err := s.build(ctx, dir, r)
		if err == nil {
			_, err = tool.Product(s.Name(), built)
		}
		return built, err
	}
}
