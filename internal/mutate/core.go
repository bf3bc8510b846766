package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"iter"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
	"github.com/dendra-hw/dendra/sim/random"
)

// A learner is the modules of a core that learn, with a network that uses all they have.
type learner struct {
	prefix  string // of their names
	network string
}

var learners = map[string]learner{
	"stdp": {prefix: "core_plasticity", network: `
inputs: [{name: line, size: 8}, {name: veto}]
neurons:
  - name: pair
    size: 2
    lif: {tau: 8ms, threshold: [1.5, 2]}
    stdp: {a_plus: 0.1, a_minus: 0.1, tau_plus: 3ms, tau_minus: 4ms}
    synapses: [{from: line, weight: 0.5}, {from: veto, weight: -1, plastic: false}]
  - name: third
    lif: {tau: 5ms}
    stdp: {max: 0.7, a_plus: 0.2, a_minus: 0.15, tau_plus: 4ms, tau_minus: 2ms}
    synapses: [{from: [line.0-4, pair], weight: 0.4}]`},
	"htm": {prefix: "htm_", network: `
inputs: [{name: spare}, {name: feedback, size: 14}, {name: gap}, {name: column, size: 18}, {name: last}]
outputs: [memory.1-20, memory.22, memory.31-53]
neurons:
  - name: memory
    htm: {proximal: column, cells: 3, segments: 2, synapses: 4, threshold: 3, match: 2, initial: 76, decrement: 38, punishment: 20,
          dead: [memory.4, memory.9-11], apical: {from: feedback, segments: 2, threshold: 2, match: 1}}`},
}

// harmless lists the mutants that change nothing, each under the reason. No proof reaches through a core's RAM.
//
//go:embed harmless.txt
var harmless string

func mutateLearner(ctx context.Context, name string) (t tally, err error) {
	design, err := dendra.Read([]byte(learners[name].network), name, compiler.Optimised)
	if err != nil {
		return t, err
	}
	jobs, err := lessons(ctx, design.Compiled)
	if err != nil {
		return t, err
	}
	return mutateCore(ctx, regexp.MustCompile("^"+learners[name].prefix), jobs)
}

// mutateCore plays jobs for one core into each mutant of some of its modules.
func mutateCore(ctx context.Context, modules *regexp.Regexp, jobs []sim.Job) (t tally, err error) {
	dir, err := os.MkdirTemp("", "dendra-mutate-")
	if err != nil {
		return t, err
	}
	defer os.RemoveAll(dir)
	choiceFile := filepath.Join(dir, "mutant")
	source, slips, err := switchableCore(jobs[0].Compiled, modules, dir, choiceFile)
	if err != nil {
		return t, err
	}
	defer source.Close()
	order := slices.Clone(jobs)
	simulator := sim.Verilator()
	simulator.Source = source
	killed := func(mutant int) (bool, error) {
		if err := os.WriteFile(choiceFile, fmt.Appendf(nil, "%x\n", mutant), 0o666); err != nil {
			return false, err
		}
		for i, job := range order {
			if report, err := sim.Verify(ctx, job, sim.Reference{}, sim.Emulator{}, simulator); err != nil || report.Difference != nil {
				copy(order[1:], order[:i]) // the next mutant is near this one
				order[0] = job
				return err == nil, err
			}
		}
		return misreads(ctx, jobs[0], simulator)
	}
	if fails, err := killed(0); fails || err != nil {
		return t, cmp.Or(err, errors.New("the core fails with no mutation"))
	}
	for i, slip := range slips {
		switch dead, err := killed(1 + i); {
		case err != nil:
			return t, fmt.Errorf("%v: %w", slip, err)
		case dead:
			t.killed++
		case strings.Contains(harmless, "\n"+slip.String()+"\n"):
			t.equivalent++
		default:
			t.survived++
			log.Print("survived: ", slip)
		}
	}
	return t, nil
}

func switchableCore(design *compiler.Compiled, modules *regexp.Regexp, dir, choiceFile string) (_ *sim.Source, slips []slip, _ error) {
	verilog, err := rtllink.Core(sim.CoreLink(design.Image), "")
	if err != nil {
		return nil, nil, err
	}
	for i, file := range verilog.Modules {
		if _, module, _ := strings.Cut(strings.TrimSuffix(file.Name, ".v"), "__"); modules.MatchString(module) {
			var text string
			text, slips = withSlips(module, string(file.Text), choiceFile, slips)
			verilog.Modules[i].Text = []byte(text)
		}
	}
	if err := verilog.Save(dir, false); err != nil {
		return nil, nil, err
	}
	source, err := sim.OpenSource(sim.SourceOptions{Dir: dir})
	return source, slips, err
}

// lessons returns the stimulus of "dendra record", after its start with pauses in learning, which kills most mutants sooner.
// A sequence memory hears that start in states that only long use would reach, and last learns at one go.
// Somas that learn last hear it in a resumed run.
func lessons(ctx context.Context, design *compiler.Compiled) (jobs []sim.Job, _ error) {
	network := design.Network
	stimulus, err := directed.Build(ctx, network, directed.Options{Seed: network.Seed, Ticks: directed.Thorough.Ticks(network)})
	if err != nil {
		return nil, err
	}
	whole := sim.Job{Compiled: design, Input: spike.NewRecording(stimulus.Spikes), Ticks: stimulus.Ticks, Seed: network.Seed}
	for i, parts := range []int64{32, 4} {
		start := whole
		start.Ticks /= parts
		if start.Switches = []int64{start.Ticks / 2, start.Ticks/2 + start.Ticks/8, start.Ticks - 2}; network.Memory != nil {
			start.From = random.Worn(network, uint64(i))
		}
		jobs = append(jobs, start)
	}
	if jobs = append(jobs, whole); network.Memory == nil {
		resumed := jobs[0]
		resumed.From = afterFirstSpike(network)
		return append(jobs, resumed), nil
	}
	eager := *network
	eager.Memory = new(*network.Memory)
	eager.Memory.Initial = eager.Memory.Connected
	whole.Compiled, err = compiler.Compile(&eager, compiler.Optimised)
	return append(jobs, whole), err
}

// afterFirstSpike returns a state in which each soma that learns has just fired.
func afterFirstSpike(network *model.Flat) *model.State {
	state := network.NewState(network.Seed)
	for i, m := range network.Membranes {
		state.Membranes[i].Age = min(m.Rule, 1)
	}
	return state
}

// misreads reports whether records come back changed, after others were stored in the tables on either side.
func misreads(ctx context.Context, job sim.Job, simulator sim.Simulator) (bool, error) {
	session, err := simulator.Start(ctx, job)
	if err != nil {
		return false, err
	}
	defer session.Close()
	host, r := session.(*sim.CoreSession), rand.New(rand.NewPCG(1, 2))
	tables := slices.Clone(host.Image().Tables)
	for _, order := range []iter.Seq2[int, core.Table]{slices.All(tables), slices.Backward(tables)} {
		for number, t := range order {
			t.Words = nil
			for range min(t.Depth, 40) {
				record := t.Append()
				for bit := range t.Width {
					record.SetBits(bit, 1, r.Uint64())
				}
			}
			if tables[number] = t; t.Depth > 0 {
				err = cmp.Or(err, host.Store(uint8(number), t))
			}
		}
		for number, stored := range tables {
			if fetched, fetchErr := host.Fetch(uint8(number), stored.Len()); err != nil || fetchErr != nil || !slices.Equal(fetched.Words, stored.Words) {
				return err == nil && fetchErr == nil, cmp.Or(err, fetchErr)
			}
		}
	}
	return false, nil
}
