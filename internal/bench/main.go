// Command bench times the emulator beside its peers on the standard workloads, or on those that it is given.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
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

const repeats = 3

var (
	strict = flag.Bool("strict", false, "fail if a goal is missed")
	saveIn = flag.String("save", "", "a folder to write each workload's network file to")
	only   = flag.String("peer", "", "run only Verilator or only Brian2")
)

// The geometric mean over Verilator on the standard workloads has a goal of its own.
var standard = []string{"small", "sparse", "busy", "recurrent", "fine"}

const meanGoal = 100

// A goal says how long to run a workload, and by what factor the emulator is to beat each peer; 0 leaves it out.
type goal struct {
	ticks            int64
	verilator, brian float64
}

var goals = map[string]goal{
	"small": {4_000_000, 25, 20}, "sparse": {400_000, 60, 20}, "busy": {200_000, 20, 20}, "recurrent": {400_000, 60, 20},
	"fine": {400_000, 120, 20}, "stochastic": {100_000, 30, 0}, "mixed": {100_000, 30, 0},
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
	if len(names) == 0 { // the sampling workloads need public data, so they must be asked for
		names = all
	}
	all = slices.Concat(all, samplingWorkloads)
	fmt.Println("| Workload | Peer | Its build | Its ticks/s | Emulator ticks/s | Ratio | Goal |\n|---|---|--:|--:|--:|--:|--:|")
	overVerilator := map[string]float64{}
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
		if overVerilator[name], err = bench(ctx, name, builders[name], scratch); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	mean := 1.0
	for _, name := range standard {
		mean *= math.Pow(overVerilator[name], 1/float64(len(standard)))
	}
	if mean == 0 { // some were not run
		return nil
	}
	return printRow("| Geometric mean of the first five | Verilator | | | |", mean, meanGoal)
}

func printRow(start string, ratio, goal float64) error {
	var missed string
	if ratio < goal {
		missed = " (missed)"
	}
	fmt.Printf("%s %.1f× | %.0f×%s |\n", start, ratio, goal, missed)
	if *strict && ratio < goal {
		return errors.New("the goal is missed")
	}
	return nil
}

// bench returns the ratio over Verilator, or 0 if that is left out.
func bench(ctx context.Context, name string, build builder, scratch string) (overVerilator float64, err error) {
	g := goals[name]
	network, input := build(g.ticks)
	if *saveIn != "" {
		text, err := network.YAML()
		if err := errors.Join(err, os.WriteFile(filepath.Join(*saveIn, name+".yaml"), text, 0o666)); err != nil {
			return 0, err
		}
	}
	flat, _, err := network.Elaborate()
	if err != nil {
		return 0, err
	}
	compiled, err := compiler.Compile(flat, compiler.Optimised)
	if err != nil {
		return 0, err
	}
	job := sim.Job{Compiled: compiled, Input: spike.NewRecording(slices.Clone(input)), Ticks: g.ticks, Seed: flat.Seed}
	if overVerilator, err = compare(ctx, name, job, peer{"Verilator", g.verilator, verilator(job)}); err == nil {
		_, err = compare(ctx, name, job, peer{"Brian2", g.brian, brian(job, input, scratch)})
	}
	return overVerilator, err
}

// A peer runs a job once, and fails unless it gets what the emulator did.
type peer struct {
	name string
	goal float64
	run  func(ctx context.Context, want []spike.Event) (sim.Stats, error)
}

func compare(ctx context.Context, name string, job sim.Job, p peer) (ratio float64, err error) {
	if p.goal == 0 || *only != "" && *only != p.name {
		return 0, nil
	}
	var ours, theirs []float64
	var build float64
	var spikes []spike.Event
	for range repeats { // in turn, so that both see the same machine
		var own float64
		if spikes, own, err = emulate(ctx, job); err != nil {
			return 0, err
		}
		other, err := p.run(ctx, spikes)
		if err != nil {
			return 0, err
		}
		ours, theirs, build = append(ours, own), append(theirs, other.SimSeconds), max(build, other.BuildSeconds)
	}
	ratio, ticks := median(theirs)/median(ours), float64(job.Ticks)
	start := fmt.Sprintf("| `%s` | %s | %.0f s | %.0fk | %.2fM |", name, p.name, build, ticks/median(theirs)/1e3, ticks/median(ours)/1e6)
	return ratio, printRow(start, ratio, p.goal)
}

// leastSeconds makes the emulator's turn about as long as a peer's. One run is over within milliseconds, which
// is less than a processor that has been idle takes to get up to speed.
const leastSeconds = 0.3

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
		return stats, cmp.Or(err, checkEqual("Verilator", got, want))
	}
}

func checkEqual(peer string, got, want []spike.Event) error {
	if len(got) == 0 || !slices.Equal(got, want) {
		return fmt.Errorf("the %d spikes of %s and the %d of the emulator differ, or are none", len(got), peer, len(want))
	}
	return nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
