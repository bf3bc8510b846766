// Command bench times the emulator beside its peers on the standard workloads, or on those that it is given.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/workload"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const repeats = 5

var (
	strict = flag.Bool("strict", false, "fail if a goal is missed")
	saveIn = flag.String("save", "", "a folder to write each workload's network file to")
)

// A goal says how long to run a workload, and by what factor the emulator is to beat each peer; 0 leaves it out.
type goal struct {
	ticks            int64
	verilator, brian float64
}

var goals = map[string]goal{
	"small": {4_000_000, 25, 0}, "sparse": {400_000, 60, 0}, "busy": {200_000, 20, 0}, "recurrent": {400_000, 60, 0},
	"fine": {400_000, 120, 0}, "stochastic": {100_000, 30, 0}, "mixed": {100_000, 30, 0},
	"lif-sparse": {100_000, 10, 5}, "lif-dense": {200_000, 10, 5},
	"lif-sparse-large": {40_000, 0, 5}, "lif-dense-large": {40_000, 0, 5},
	"sampler": {1_000_000, 10, 0}, "asia": {1_000_000, 10, 0}, "asia-given": {1_000_000, 10, 0}, "tour": {200_000, 10, 0},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

type builder func(ticks int64) (*model.Network, []spike.Event)

func run(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	scratch, err := os.MkdirTemp("", "dendra-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.Setenv("DENDRA_CACHE", scratch); err != nil { // so that the build times are real
		return err
	}
	var all []string
	builders := map[string]builder{}
	for _, w := range workload.All() {
		all, builders[w.Name] = append(all, w.Name), w.Build
	}
	for _, w := range workload.AllLeaky() {
		all, builders[w.Name] = append(all, w.Name), w.Build
	}
	if all = append(all, samplingWorkloads...); len(names) == 0 {
		names = all
	}
	fmt.Println("| Workload | Ticks | Spikes out | Peer | Its build | Its ticks/s | Emulator ticks/s | Ratio | Goal |")
	fmt.Println("|---|--:|--:|---|--:|--:|--:|--:|--:|")
	for _, name := range names {
		if slices.Contains(samplingWorkloads, name) {
			network, err := samplingNetwork(ctx, name, goals[name].ticks)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			builders[name] = func(int64) (*model.Network, []spike.Event) { return network, nil }
		}
		if builders[name] == nil {
			return fmt.Errorf("there is no workload %q: choose among %v", name, all)
		}
		if err := bench(ctx, name, builders[name], scratch); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func bench(ctx context.Context, name string, build builder, scratch string) error {
	g := goals[name]
	network, input := build(g.ticks)
	if *saveIn != "" {
		text, err := network.YAML()
		if err := errors.Join(err, os.WriteFile(filepath.Join(*saveIn, name+".yaml"), text, 0o666)); err != nil {
			return err
		}
	}
	flat, _, err := network.Elaborate()
	if err != nil {
		return err
	}
	compiled, err := compiler.Compile(flat, compiler.Optimised)
	if err != nil {
		return err
	}
	job := sim.Job{Compiled: compiled, Input: spike.NewRecording(slices.Clone(input)), Ticks: g.ticks, Seed: flat.Seed}
	for _, p := range []peer{
		{"Verilator", g.verilator, verilator(job)},
		{"Brian2", g.brian, brian(job, input, scratch)},
	} {
		if p.goal > 0 {
			if err := compare(ctx, name, job, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// A peer runs a job once, and fails unless it gets what the emulator did.
type peer struct {
	name string
	goal float64
	run  func(ctx context.Context, want []spike.Event) (sim.Stats, error)
}

func compare(ctx context.Context, name string, job sim.Job, p peer) error {
	var ours, theirs []float64
	var build float64
	var spikes []spike.Event
	for range repeats { // in turn, so that both see the same machine
		var own float64
		var err error
		if spikes, own, err = emulate(ctx, job); err != nil {
			return err
		}
		other, err := p.run(ctx, spikes)
		if err != nil {
			return err
		}
		ours, theirs, build = append(ours, own), append(theirs, other.SimSeconds), max(build, other.BuildSeconds)
	}
	ratio, missed := median(theirs)/median(ours), ""
	if ratio < p.goal {
		missed = " (missed)"
	}
	ticks := float64(job.Ticks)
	fmt.Printf("| %s | %d | %d | %s | %.0f s | %.0fk | %.2fM | %.1f× | %.0f×%s |\n", name, job.Ticks, len(spikes), p.name,
		build, ticks/median(theirs)/1e3, ticks/median(ours)/1e6, ratio, p.goal, missed)
	if *strict && missed != "" {
		return errors.New("the goal is missed")
	}
	return nil
}

// leastSeconds makes the emulator's turn about as long as a peer's. One run is over within milliseconds, which
// is less than a processor that has been idle takes to get up to speed.
const leastSeconds = 0.5

// emulate returns the mean time of some runs, each on a new machine.
func emulate(ctx context.Context, job sim.Job) (spikes []spike.Event, seconds float64, err error) {
	var runs float64
	for ; seconds < leastSeconds && err == nil; runs++ {
		var stats sim.Stats
		spikes, stats, err = collect(ctx, job, sim.Emulator{Workers: 1})
		seconds += stats.SimSeconds
	}
	return spikes, seconds / runs, err
}

func collect(ctx context.Context, job sim.Job, backend sim.Backend) (spikes []spike.Event, stats sim.Stats, err error) {
	stats, err = sim.Run(ctx, job, backend, func(_ int64, trace *spike.Trace) error {
		spikes = append(spikes, trace.Spikes...)
		return nil
	})
	return spikes, stats, err
}

func verilator(job sim.Job) func(context.Context, []spike.Event) (sim.Stats, error) {
	fastest := sim.Verilator()
	fastest.Fast = true
	return func(ctx context.Context, want []spike.Event) (sim.Stats, error) {
		got, stats, err := collect(ctx, job, fastest)
		if err == nil && (len(got) == 0 || !slices.Equal(got, want)) {
			err = fmt.Errorf("the %d spikes of Verilator and the %d of the emulator differ, or are none", len(got), len(want))
		}
		return stats, err
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
