package prove

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/rtl"
)

// Optimisation returns the claim that a network's optimised Verilog equals its plain Verilog.
func Optimisation(name string, network *model.Flat) Claim {
	return Claim{name + ": --opt 1 equals --opt 0", func(ctx context.Context, patience time.Duration, twin bool) (Result, error) {
		var sides [2]*rtl.Verilog
		for i, level := range []compiler.Level{compiler.Plain, compiler.Optimised} {
			compiled, err := compiler.Compile(network, level)
			if err != nil {
				return Result{}, err
			}
			if twin && level == compiler.Optimised {
				invertFirstTick(compiled.Design)
			}
			if sides[i], err = rtl.Generate(compiled.Design, rtl.Options{Top: fmt.Sprint("opt", level)}); err != nil {
				return Result{}, err
			}
		}
		return Equal(ctx, patience, sides[0], sides[1])
	}}
}

// invertFirstTick breaks every soma: one that fires at tick 0 never does, and any other does so. One whose ports show
// a potential gets one that it cannot have, and one of any other kind that sums becomes a plain soma.
func invertFirstTick(d *hw.Design) {
	d.Arbiters = nil
	for _, neuron := range d.Neurons {
		soma := &d.Nodes[neuron.Soma]
		switch c := d.IntegratorOf(neuron.Soma); {
		case c != nil:
			above := c.Potential.High + 1
			*c = hw.Integrator{Soma: c.Soma, Bias: above, Threshold: hw.Never, Potential: hw.Range{High: above}}
		case soma.Kind.Sums():
			soma.Kind, soma.Length, soma.Need, soma.Counter.Threshold = hw.Soma, 1, 0, 0
		case soma.Need == 0 && soma.Counter.Threshold <= 0:
			soma.Counter.Threshold = 1
		default:
			soma.Need, soma.Counter.Threshold = 0, 0
		}
	}
}

// miter compares two designs on all inputs, from a reset on. Further resets and stalls may come at any time.
const miter = `module miter(input clk, input rst, input step, input [%[3]d:0] spikes, output differ);
  reg was_reset = 1'b0;
  always @(posedge clk) was_reset <= 1'b1;
  wire [%[4]d:0] outputs_a, outputs_b;
  %[1]s
  %[2]s
  reg  [%[4]d:0] earlier_a;
  always @(posedge clk) earlier_a <= rst | !was_reset ? 0 : step ? outputs_a : earlier_a;
  assign differ = was_reset && (%[5]d ? earlier_a : outputs_a) != outputs_b;
endmodule
`

// instance returns one side of the miter, with all its outputs on one vector of so many bits.
func instance(p rtl.Ports, side string) (text string, bits int) {
	text = p.Top + " " + side + "(.clk_i(clk), .rst_i(rst | !was_reset), .step_i(step), .spike_i(spikes)"
	connect := func(port string, width int) {
		text += fmt.Sprintf(", .%s(outputs_%s[%d+:%d])", port, side, bits, width)
		bits += width
	}
	connect("spike_o", max(1, len(p.Outputs)))
	connect("plateau_o", max(1, len(p.Plateaus)))
	if somas := len(p.Potentials); somas > 0 {
		connect("potential_o", somas*rtl.PotentialBits)
		connect("saturated_o", somas)
	}
	return text + ");", bits
}

// Equal proves that two designs with the same ports and different tops have the same outputs after every clock.
// The second may lag by one step more than the first.
// Where induction does not close, it checks as many clocks as it has time for.
func Equal(ctx context.Context, patience time.Duration, a, b *rtl.Verilog) (Result, error) {
	first, bits := instance(a.Ports, "a")
	second, _ := instance(b.Ports, "b")
	files := slices.Concat(a.Modules, b.Modules, []rtl.File{{
		Name: "miter.v",
		Text: fmt.Appendf(nil, miter, first, second, max(1, len(a.Ports.Inputs))-1, bits-1, b.Ports.Latency-a.Ports.Latency),
	}})
	return inWorkshop(ctx, patience, files, func(w workshop) (Result, error) {
		var script string
		for _, file := range files {
			script += "read_verilog -defer " + file.Name + "\n"
		}
		if _, err := w.yosys(script + "hierarchy -check -top miter; proc" + toGates); err != nil {
			return Result{}, err
		}
		// Some versions of PDR give no verdict where merging the registers has left none.
		for _, commands := range []string{"scorr; dc2; pdr -t", "dprove"} {
			if outcome, _, err := w.abc(commands); outcome != Undecided || err != nil {
				return Result{Outcome: outcome}, err
			}
		}
		return w.bounded()
	})
}

// bounded checks ever more clocks from a reset, for as long as its patience lasts.
func (w workshop) bounded() (Result, error) {
	const unseen = 2 // the first clock is the reset, and the second shows its outputs
	var held int
	for start, clocks := time.Now(), 2*unseen; time.Since(start) < w.patience; clocks *= 2 {
		outcome, reached, err := w.abc(fmt.Sprint("bmc3 -F ", clocks))
		if outcome != Undecided || err != nil {
			return Result{Outcome: outcome}, err
		}
		if held = max(held, reached-unseen); reached < clocks {
			break
		}
	}
	if held == 0 {
		return Result{}, errTimeout
	}
	return Result{Bounded, fmt.Sprintf("induction did not close; holds for %d clocks from a reset", held)}, nil
}
