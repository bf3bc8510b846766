package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
)

// backendFlags choose what is tested: back ends, and perhaps the user's own Verilog for the simulators among them.
type backendFlags struct {
	on      []string
	latency wholeFlag
	board   boardFlags
	sim.SourceOptions
}

const defaultPatience = 20 * time.Second

func (f *backendFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.latency.most = rtl.MaxLatency
	flags.StringSliceVar(&f.on, "on", nil, "the `BACKENDS`, with commas (default: ref,emu,icarus,verilator; with --rtl, the last two)")
	flags.StringVar(&f.Dir, "rtl", "", "test the Verilog or gate netlist in `DIR`")
	flags.StringVar(&f.Top, "top", "", "its top `MODULE` (default: from ports.json, or the one that no other uses)")
	flags.StringArrayVar(&f.Files, "file", nil, "one `FILE` of it; may be repeated (default: from files.f, or all in DIR)")
	flags.StringArrayVar(&f.Models, "model", nil, "a `FILE` of cell models; may be repeated")
	flags.StringArrayVarP(&f.Defines, "define", "D", nil, "a macro, `NAME[=VALUE]`; may be repeated")
	flags.Var(&f.latency, "latency", "its latency in steps (default: from ports.json, or 0)")
	flags.DurationVar(&f.Patience, "timeout", defaultPatience, "it hangs if 256 steps take longer, or a board is silent for so long (5s); 0 for no limit")
}

// backends returns the chosen back ends, and what frees them.
func (f *backendFlags) backends(cmd *cobra.Command) (_ []sim.Backend, release func(), err error) {
	names := f.on
	if names == nil && f.Dir != "" {
		names = []string{"icarus", "verilator"}
	} else if names == nil {
		names = []string{"ref", "emu", "icarus", "verilator"}
	}
	backends, err := f.board.backends(cmd, names)
	if err != nil {
		return nil, nil, err
	}
	if f.Dir == "" {
		for _, flag := range []string{"top", "file", "model", "define", "latency", "timeout"} {
			if cmd.Flags().Changed(flag) && (flag != "timeout" || !slices.ContainsFunc(backends, isBoard)) {
				return nil, nil, fmt.Errorf("--%s describes your own Verilog, and needs --rtl", flag)
			}
		}
		return backends, func() {}, nil
	}
	if f.latency.value != nil {
		f.Latency = new(int(*f.latency.value))
	}
	source, err := sim.OpenSource(f.SourceOptions)
	if err != nil {
		return nil, nil, err
	}
	described := []string{filepath.Join(f.Dir, rtl.PortsFile), filepath.Join(f.Dir, rtl.FileList)}
	if err := spare(cmd, "rtl", slices.Concat(source.Files, source.Models, described)...); err != nil {
		return nil, nil, err
	}
	err = errors.New("--rtl needs icarus or verilator among the back ends")
	for i, b := range backends {
		if simulator, ok := b.(sim.Simulator); ok {
			simulator.Source = source
			backends[i], err = simulator, nil
		}
	}
	return backends, func() { _ = source.Close() }, err
}

// repeat returns the command that tests a vector on one back end again.
func (f *backendFlags) repeat(vector string, backend sim.Backend, more ...string) string {
	words := append([]string{"dendra", "test", vector, "--on", backend.Name()}, more...)
	if strings.HasPrefix(vector, "-") {
		words[2] = "./" + vector
	}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, flag, value)
			}
		}
	}
	if _, isSimulator := backend.(sim.Simulator); isSimulator {
		add("--rtl", f.Dir)
		add("--top", f.Top)
		add("--file", f.Files...)
		add("--model", f.Models...)
		add("--define", f.Defines...)
		add("--latency", f.latency.String())
		if f.Patience != defaultPatience {
			add("--timeout", f.Patience.String())
		}
	}
	if isBoard(backend) {
		words = append(words, f.board.words()...)
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./=,+-]+$`)

// backendsNamed looks up back ends, and drops repeats.
func backendsNamed(names []string, own ...sim.Backend) (backends []sim.Backend, err error) {
	seen := map[string]bool{}
	for _, name := range names {
		b, err := sim.Named(strings.ToLower(strings.TrimSpace(name)), own...)
		if err != nil {
			return nil, fmt.Errorf("--on: %w", err)
		}
		if !seen[b.Name()] {
			seen[b.Name()], backends = true, append(backends, b)
		}
	}
	if len(backends) == 0 {
		return nil, errors.New("--on: name a back end")
	}
	return backends, nil
}

// backendNamed looks up the one back end of a command that runs no board.
func backendNamed(name string) (sim.Backend, error) {
	backends, err := backendsNamed([]string{name})
	if err != nil {
		return nil, err
	}
	return backends[0], backends[0].Available()
}

// forAnySeed has a simulator take its seed from a port, so that one build serves them all.
func forAnySeed(backend sim.Backend) sim.Backend {
	if simulator, ok := backend.(sim.Simulator); ok {
		simulator.AnySeed = true
		return simulator
	}
	return backend
}
