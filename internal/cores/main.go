// Command cores measures the neuron core: on an iCEBreaker, in arrivals a second, and emulated beside Verilator.
// It fails if a goal is missed.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/workload"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl/synth"
	"github.com/dendra-hw/dendra/sim"
)

const (
	ticks, repeats = 3000, 5

	clockMHz, mostCells, overVerilator = 24, 3786, 5
)

// A subject is a core that is sized for one network, and timed on another.
type subject struct {
	name       string
	fills      *model.Network
	parameters []core.Parameter
	load       *model.Network
	input      []spike.Event
	goal       float64 // arrivals a second
}

func subjects() []subject {
	all := workload.All()
	busy, input := all[slices.IndexFunc(all, func(w workload.Workload) bool { return w.Name == "busy" })].Build(ticks)
	roomForAny := []core.Parameter{{Name: "ENTRIES", Value: 32000}, {Name: "CHILD_BITS", Value: 2}}
	return []subject{
		{"plateau", workload.Scattered(1000, 1024, 24000), roomForAny, busy, input, 10e6},
		{"LIF", workload.AllToAll(256), nil, workload.AllToAll(256), nil, 20e6},
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 2 {
		log.Fatal("usage: cores [DENDRA], where only the binary brings the figures of the board")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var missed error
	for _, s := range subjects() {
		missed = errors.Join(missed, s.measure(ctx, os.Args[1:]))
	}
	if stop(); missed != nil {
		log.Fatal(missed)
	}
}

func compile(network *model.Network, target compiler.Target) (*compiler.Compiled, error) {
	flat, _, err := network.Elaborate()
	if err != nil {
		return nil, err
	}
	return target.Compile(flat)
}

func (s subject) measure(ctx context.Context, binaries []string) (missed error) {
	full, err := compile(s.fills, compiler.Target{Hardware: compiler.Core, Parameters: s.parameters})
	if err != nil {
		return err
	}
	fmt.Printf("%s core: %d nodes, %d synapses\n", s.name, len(full.Network.Nodes), len(full.Network.Synapses))
	for _, dendra := range binaries {
		missed = onBoard(ctx, dendra, full)
	}
	loaded, err := compile(s.load, compiler.Target{Existing: &full.Image.Shape})
	if err != nil {
		return err
	}
	return errors.Join(missed, s.time(ctx, loaded))
}

func onBoard(ctx context.Context, dendra string, design *compiler.Compiled) error {
	dir, err := os.MkdirTemp("", "dendra-cores-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file, err := design.Encode()
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "design"), file, 0o666)); err != nil {
		return err
	}
	command := exec.CommandContext(ctx, dendra, "synth", filepath.Join(dir, "design"), "--board", "icebreaker", "--json", "-o", filepath.Join(dir, "build"))
	command.Stderr = os.Stderr
	output, err := command.Output()
	var r struct {
		Cells synth.Use `json:"logic_cells"`
		RAM   synth.Use `json:"ram_blocks"`
		SPRAM synth.Use `json:"spram_blocks"`
		DSP   synth.Use `json:"dsp_blocks"`
		MHz   float64   `json:"max_mhz"`
	}
	if err := errors.Join(err, json.Unmarshal(output, &r)); err != nil {
		return err
	}
	fmt.Printf("  %d logic cells, %d RAM blocks, %d SPRAMs, %d DSPs, %.1f MHz\n", r.Cells.Used, r.RAM.Used, r.SPRAM.Used, r.DSP.Used, r.MHz)
	if r.Cells.Used > mostCells || r.MHz < clockMHz {
		return fmt.Errorf("the goal is %d cells at %d MHz", mostCells, clockMHz)
	}
	return nil
}

func (s subject) time(ctx context.Context, design *compiler.Compiled) error {
	network := design.Network
	job := sim.Job{Compiled: design, Input: spike.NewRecording(slices.Clone(s.input)), Ticks: ticks, Seed: network.Seed}
	var spikes [2][]spike.Event
	var stats [2]sim.Stats
	var seconds [2][]float64
	for range repeats { // in turn, so that both see the same machine
		for i, backend := range []sim.Backend{sim.Emulator{}, sim.Verilator()} {
			var err error
			spikes[i] = nil
			stats[i], err = sim.Run(ctx, job, backend, func(_ int64, trace *spike.Trace) error {
				spikes[i] = append(spikes[i], trace.Spikes...)
				return nil
			})
			if err != nil {
				return err
			}
			seconds[i] = append(seconds[i], stats[i].SimSeconds)
		}
	}
	if len(spikes[0]) == 0 || !slices.Equal(spikes[0], spikes[1]) || stats[0].Cycles != stats[1].Cycles {
		return errors.New("the spikes or clocks of Verilator and the emulator differ, or there are none")
	}
	clocks := float64(stats[0].Cycles)
	rate := arrivals(network, s.input, spikes[0]) / clocks * clockMHz * 1e6
	ours, theirs := clocks/median(seconds[0]), clocks/median(seconds[1])
	fmt.Printf("  %.1f%% of the neurons fire in a tick of %.0f clocks: %.1fM arrivals a second at %d MHz\n",
		100*float64(len(spikes[0]))/ticks/float64(len(network.Neurons)), clocks/ticks, rate/1e6, clockMHz)
	fmt.Printf("  clocks a second: emulator %.0fM, Verilator %.1fM, %.0f×\n", ours/1e6, theirs/1e6, ours/theirs)
	if rate < s.goal || ours < overVerilator*theirs {
		return fmt.Errorf("%s: the goals are %.0fM arrivals a second, and %d× Verilator", s.name, s.goal/1e6, overVerilator)
	}
	return nil
}

// arrivals counts those within the run. Every neuron is an output.
func arrivals(network *model.Flat, input, output []spike.Event) (total float64) {
	delays := make([][]int32, network.Sources())
	for _, s := range network.Synapses {
		delays[s.Source] = append(delays[s.Source], s.Delay)
	}
	for i, spikes := range [][]spike.Event{input, output} {
		for _, e := range spikes {
			for _, delay := range delays[i*len(network.Inputs)+int(e.Line())] {
				if e.Tick()+int64(delay) < ticks {
					total++
				}
			}
		}
	}
	return total
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
