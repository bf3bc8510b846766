// Command mutate measures how well recorded vectors test the Verilog. It has Yosys make mutants of each built-in
// example, plays the example's directed vector into each, and tries to prove the survivors equivalent.
// Of a core it mutates the source, and compares clocks and state too.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
	"github.com/dendra-hw/dendra/sim/prove"
)

var (
	perExample = flag.Int("n", 80, "how many mutants each example gets")
	seed       = flag.Int("seed", 1, "the seed with which Yosys picks them")
	patience   = flag.Duration("timeout", time.Minute, "how long one call of a solver may take")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = append(fixtures.Names(), neuronCore)
	}
	if err := run(names); err != nil {
		log.Fatal(err)
	}
}

type tally struct{ killed, equivalent, survived int }

func (t tally) print(name string) {
	fmt.Printf("| %s | %d | %d | %d | %d |\n", name, t.killed+t.equivalent+t.survived, t.killed, t.equivalent, t.survived)
}

func run(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("| Example | Mutants | Killed | Equivalent | Survived |\n|---|--:|--:|--:|--:|")
	var total tally
	var missed error
	for _, name := range names {
		mutate := mutateExample
		if _, learns := learners[name]; learns {
			mutate = mutateLearner
		} else if name == neuronCore {
			mutate = mutateNeuronCore
		}
		t, err := mutate(ctx, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if t.print(name); t.survived > 0 {
			missed = errors.Join(missed, fmt.Errorf("%s: some mutants survived", name))
		}
		total = tally{total.killed + t.killed, total.equivalent + t.equivalent, total.survived + t.survived}
	}
	total.print("all")
	return missed
}

// A lab holds one example's Verilog, flattened by Yosys.
type lab struct {
	ctx     context.Context
	dir     string
	verilog *rtl.Verilog
}

func mutateExample(ctx context.Context, name string) (t tally, err error) {
	example, _ := fixtures.Find(name)
	design, err := dendra.Read(example.Network, name, compiler.Optimised)
	if err != nil {
		return t, err
	}
	job, vector, err := record(ctx, design.Compiled)
	if err != nil {
		return t, err
	}
	l := lab{ctx: ctx}
	if l.dir, err = os.MkdirTemp("", "dendra-mutate-"); err != nil {
		return t, err
	}
	defer os.RemoveAll(l.dir)
	mutations, err := l.listMutations(design)
	if err != nil {
		return t, err
	}
	source, err := l.switchable(mutations)
	if err != nil {
		return t, err
	}
	defer source.Close()
	killed := func(mutant int) (*sim.Difference, error) {
		job.Seed = uint64(mutant)
		return fails(ctx, job, vector, source)
	}
	if difference, err := killed(0); difference != nil || err != nil {
		return t, cmp.Or(err, fmt.Errorf("the design fails with no mutation: %w", difference))
	}
	for i, mutation := range mutations {
		difference, err := killed(1 + i)
		var proof prove.Result
		var mutant *rtl.Verilog
		if err == nil && difference == nil {
			proof, mutant, err = l.equivalent(mutation)
		}
		switch {
		case err != nil:
			return t, err
		case difference != nil:
			t.killed++
		case proof.Outcome == prove.Proved:
			t.equivalent++
		default:
			t.survived++
			dir := filepath.Join("dendra-failures", fmt.Sprintf("%s-mutant-%d-%d", name, *seed, 1+i))
			log.Printf("survived, with its equivalence %s: %s\n  dendra fuzz %s --rtl %s", proof.Outcome, mutation, name, dir)
			if err := mutant.Save(dir, true); err != nil {
				return t, err
			}
		}
	}
	return t, nil
}

// fails plays a vector as "dendra test --rtl" does. Icarus is slow on gates, and gets only the start, where the
// unknown values of a missing reset show.
func fails(ctx context.Context, job sim.Job, vector *sim.Vector, source *sim.Source) (*sim.Difference, error) {
	for _, simulator := range []sim.Simulator{sim.Verilator(), sim.Icarus()} {
		simulator.Source = source
		if report, err := sim.Verify(ctx, job, vector, simulator); err != nil {
			return nil, err
		} else if report.Difference != nil {
			return report.Difference, nil
		}
		job.Ticks = min(job.Ticks, 1000)
	}
	return nil, nil
}

// record makes the vector that "dendra record" makes with no input.
func record(ctx context.Context, design *compiler.Compiled) (sim.Job, *sim.Vector, error) {
	network := design.Network
	stimulus, err := directed.Build(ctx, network, directed.Options{Seed: network.Seed, Ticks: directed.Thorough.Ticks(network)})
	if err != nil {
		return sim.Job{}, nil, err
	}
	job := sim.Job{Compiled: design, Input: spike.NewRecording(stimulus.Spikes), Ticks: stimulus.Ticks, Seed: network.Seed}
	vector, err := sim.Record(ctx, job)
	if err == nil {
		job.SampleEvery = vector.SampleEvery
	}
	return job, vector, err
}

func (l *lab) yosys(commands ...string) error {
	if err := os.WriteFile(filepath.Join(l.dir, "script.ys"), []byte(strings.Join(commands, "\n")), 0o666); err != nil {
		return err
	}
	_, err := tool.Run(l.ctx, l.dir, "yosys", "-q", "-s", "script.ys")
	return err
}

// listMutations leaves out those on clock pins, which a proof over clock cycles cannot judge. It also leaves
// out the inside of the Gumbel tables: no run visits their tails often enough, and a test compares them for every draw.
func (l *lab) listMutations(design *dendra.Design) (_ []string, err error) {
	if l.verilog, err = rtl.Generate(design.Design, rtl.Options{}); err != nil {
		return nil, err
	}
	if err := l.verilog.Save(l.dir, false); err != nil {
		return nil, err
	}
	files := strings.Join(strings.Fields(string(l.verilog.List().Text)), " ")
	err = l.yosys("read_verilog "+files, "hierarchy -top "+rtl.DefaultTop, "setattr -mod -unset keep_hierarchy",
		"setattr -set keep_hierarchy 1 c:next_shape",
		"synth -flatten -noabc -top "+rtl.DefaultTop, "setattr -unset keep_hierarchy", "write_rtlil flat.il",
		fmt.Sprintf("mutate -list %d -seed %d -o mutations %s", 2**perExample, *seed, rtl.DefaultTop))
	list, readErr := os.ReadFile(filepath.Join(l.dir, "mutations"))
	mutations := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(list)), "\n"), func(mutation string) bool {
		return strings.Contains(mutation, " -port C ")
	})
	return mutations[:min(len(mutations), *perExample)], errors.Join(err, readErr)
}

// flatten takes in the tables, once the mutations are made.
const flatten = "flatten; hierarchy -top " + rtl.DefaultTop

// switchable returns one design that holds all mutants, so that one build serves. The seed port, which these
// designs otherwise lack, chooses among them; 0 is the original.
func (l *lab) switchable(mutations []string) (*sim.Source, error) {
	commands := []string{"read_rtlil flat.il"}
	for i, mutation := range mutations {
		commands = append(commands, fmt.Sprintf("%s -ctrl seed_i 64 %d", mutation, i+1))
	}
	if err := l.yosys(append(commands, flatten, "splitnets", "opt_clean -purge", "write_verilog -noattr mutants.v")...); err != nil {
		return nil, err
	}
	return sim.OpenSource(sim.SourceOptions{Dir: l.dir, Files: []string{filepath.Join(l.dir, "mutants.v")}})
}

// equivalent tries to prove that a mutation changes no output.
func (l *lab) equivalent(mutation string) (_ prove.Result, mutant *rtl.Verilog, _ error) {
	var sides [2]*rtl.Verilog
	for i, change := range []string{"", mutation} {
		ports := l.verilog.Ports
		ports.Top = fmt.Sprint("side", i)
		err := l.yosys("read_rtlil flat.il", change, flatten, "rename "+rtl.DefaultTop+" "+ports.Top, "write_verilog -noattr side.v")
		text, readErr := os.ReadFile(filepath.Join(l.dir, "side.v"))
		if err := errors.Join(err, readErr); err != nil {
			return prove.Result{}, nil, err
		}
		sides[i] = &rtl.Verilog{Ports: ports, Modules: []rtl.File{{Name: ports.Top + ".v", Text: text}}}
	}
	result, err := prove.Equal(l.ctx, *patience, sides[0], sides[1])
	return result, sides[1], err
}
