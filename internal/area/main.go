// Command area measures fabrics on an iCE40, and compares the estimate with each measurement. Arguments choose
// among the networks.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/workload"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

// The goals.
const (
	mostCells, leastMHz = 2900, 66
	mostPerRandom       = 7
	mostError           = 0.15

	crossbarLUTs, crossbarMHz = 1130, 48
)

const generatorCells = 256

// pinned puts all outputs on one pin, since the part has too few for them beside the inputs.
const pinned = `module pinned(input clk_i, rst_i, step_i, input [%d:0] spike_i, output parity_o);
  wire [%d:0] spikes;
  ` + rtl.DefaultTop + ` fabric(.clk_i(clk_i), .rst_i(rst_i), .step_i(step_i), .spike_i(spike_i), .spike_o(spikes));
  assign parity_o = ^spikes;
endmodule
`

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// A subject is a network to measure.
type subject struct {
	name    string
	network []byte
	level   compiler.Level
	seeds   int // how often to place and route it
	part    synth.Part
}

// subjects returns the workloads at a size that fits, and the examples.
func subjects() (all []subject, err error) {
	for _, w := range workload.All() {
		if w.Name == "sparse" { // at this size it is small
			continue
		}
		w.Neurons, w.Inputs = 10, 200
		network, _ := w.Build(0)
		text, err := network.YAML()
		if err != nil {
			return nil, err
		}
		switch w.Name {
		case "small":
			all = append(all, subject{w.Name, text, compiler.Optimised, 3, synth.HX8K}, subject{"small, `--opt 0`", text, compiler.Plain, 0, synth.HX8K})
		case "recurrent":
			all = append(all, subject{w.Name, text, compiler.Optimised, 1, synth.HX8K})
		default:
			all = append(all, subject{w.Name, text, compiler.Optimised, 0, synth.HX8K})
		}
	}
	crossbar, crossbarErr := workload.Crossbar().YAML()
	network, _ := workload.Leaky{Neurons: 4, Inputs: 20, FromInputs: 12, FromSomas: 4}.Build(0)
	leaky, leakyErr := network.YAML()
	all = append(all, subject{"crossbar", crossbar, compiler.Optimised, 3, synth.UP5K}, subject{"lif", leaky, compiler.Optimised, 1, synth.HX8K})
	for _, name := range fixtures.Fabrics() {
		example, _ := fixtures.Find(name)
		all = append(all, subject{"example " + name, example.Network, compiler.Optimised, 0, synth.HX8K})
	}
	return all, errors.Join(crossbarErr, leakyErr)
}

// A result is a design on its part.
type result struct {
	*synth.Layout
	design *hw.Design
	luts   int
}

func run(ctx context.Context, names []string) (missed error) {
	all, err := subjects()
	if err != nil {
		return err
	}
	fmt.Println("| Network | Logic cells | LUT4 | RAM blocks | MHz | Estimate | Error |\n|---|--:|--:|--:|--:|--:|--:|")
	results := map[string]result{}
	for _, s := range all {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		r, err := measure(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		results[s.name] = r
		estimate, mhz := rtl.Estimate(r.design).Cells, ""
		off := float64(estimate)/float64(r.Cells.Used) - 1
		if s.seeds > 0 {
			mhz = fmt.Sprintf("%.0f on %s", r.MHz, strings.ToUpper(s.part.Device))
		}
		fmt.Printf("| %s | %d | %d | %d | %s | %d | %+.0f%% |\n", s.name, r.Cells.Used, r.luts, r.RAM.Used, mhz, estimate, 100*off)
		if math.Abs(off) > mostError {
			missed = errors.Join(missed, fmt.Errorf("%s: the estimate is off by more than %.0f%%", s.name, 100*mostError))
		}
	}
	if len(results) == 0 {
		return fmt.Errorf("there is no network among %q", names)
	}
	return errors.Join(missed, checkGoals(results))
}

func checkGoals(results map[string]result) (missed error) {
	small, hasSmall := results["small"]
	if hasSmall && (small.Cells.Used > mostCells || small.RAM.Used > 0 || small.MHz < leastMHz) {
		missed = fmt.Errorf("small: the goal is %d cells and no RAM at %d MHz", mostCells, leastMHz)
	}
	if r, ok := results["stochastic"]; ok && hasSmall {
		added := float64(r.Cells.Used-small.Cells.Used-generatorCells) / float64(len(r.design.Gates))
		fmt.Printf("\nProbability 0.5 adds %.1f cells to a synapse, beyond a generator of %d.\n", added, generatorCells)
		if added > mostPerRandom {
			missed = errors.Join(missed, fmt.Errorf("the goal is %d cells for a probability", mostPerRandom))
		}
	}
	if r, ok := results["crossbar"]; ok && (r.luts > crossbarLUTs || r.MHz < crossbarMHz) {
		missed = errors.Join(missed, fmt.Errorf("crossbar: the goal is %d LUT4 at %d MHz", crossbarLUTs, crossbarMHz))
	}
	return missed
}

// measure returns a network's layout with the median clock rate of its seeds, or with no seeds only its size.
func measure(ctx context.Context, s subject) (result, error) {
	compiled, err := dendra.Read(s.network, s.name, s.level)
	if err != nil {
		return result{}, err
	}
	d := compiled.Design
	verilog, err := rtl.Generate(d, rtl.Options{NoState: true})
	if err != nil {
		return result{}, err
	}
	top := rtl.File{Name: "pinned.v", Text: fmt.Appendf(nil, pinned, len(d.Inputs)-1, len(d.Outputs)-1)}
	netlist, err := synth.ICE40.Map(ctx, synth.Circuit{Top: "pinned", Files: append(verilog.Modules, top)})
	if err != nil {
		return result{}, err
	}
	layouts := make([]*synth.Layout, max(1, s.seeds))
	for i := range layouts {
		if layouts[i], err = netlist.Place(ctx, synth.Placing{Part: s.part, PackOnly: s.seeds == 0, Seed: 1 + i}); err != nil {
			return result{}, err
		}
	}
	slices.SortFunc(layouts, func(a, b *synth.Layout) int { return int(1000 * (a.MHz - b.MHz)) })
	return result{layouts[len(layouts)/2], d, netlist.Count().LUTs}, nil
}
