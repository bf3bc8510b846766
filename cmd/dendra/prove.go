package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/prove"
)

type proveCommand struct {
	designFlags
	link     interfaceFlags
	patience time.Duration
	workers  int
	json     bool
}

func newProve() *cobra.Command {
	var c proveCommand
	cmd := &cobra.Command{
		Use:   "prove [NETWORK]",
		Short: "Prove with Yosys that the cells meet their specifications and that optimisation is sound",
		Long: `Prove shows for all time and all inputs that each library cell, at the parameters that the design gives it, meets
its specification, and that the optimised design equals the plain one. Each proof has a broken twin that must fail.
It also shows that the FIFOs, handshakes and sequencer of an --interface lose and reorder nothing, and with
--target core the same of the shell around the core.
Without NETWORK it takes all built-in examples, and the first behind every interface and on a core.`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	c.link.register(cmd, "")
	cmd.Flags().DurationVar(&c.patience, "timeout", time.Minute, "how long one call of a solver may take")
	addJobs(cmd, &c.workers)
	cmd.Flags().BoolVar(&c.json, "json", false, "print the results as JSON")
	return cmd
}

type proof struct {
	Claim string `json:"claim"`
	prove.Result
}

func (c *proveCommand) run(cmd *cobra.Command, args []string) error {
	claims, err := c.claims(cmd, args)
	if err := cmp.Or(err, prove.Available()); err != nil {
		return err
	}
	proofs, tally := make([]proof, len(claims)), map[prove.Outcome]int{}
	err = inOrder(cmd.Context(), len(claims), c.workers, func(ctx context.Context, i int) (err error) {
		proofs[i].Claim = claims[i].Name
		proofs[i].Result, err = claims[i].Prove(ctx, c.patience)
		return err
	}, func(i int) {
		if tally[proofs[i].Outcome]++; !c.json {
			fmt.Fprintln(cmd.OutOrStdout(), proofs[i])
		}
	})
	if err != nil {
		return err
	}
	failed := tally[prove.Refuted] + tally[prove.Vacuous]
	if c.json {
		err = writeJSON(cmd.OutOrStdout(), proofs)
	} else {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d proved and %d bounded, each with its broken twin refuted; %d failed, %d undecided\n",
			tally[prove.Proved], tally[prove.Bounded], failed, tally[prove.Undecided])
	}
	switch {
	case failed > 0:
		return reported(exitDifference)
	case tally[prove.Undecided] > 0:
		return reported(exitTool)
	}
	return err
}

func (p proof) String() string {
	text := fmt.Sprintf("%-9s %.110s", p.Outcome, p.Claim)
	if p.Limit != "" {
		text += " (" + p.Limit + ")"
	}
	return text
}

func (c *proveCommand) claims(cmd *cobra.Command, networks []string) ([]prove.Claim, error) {
	var cells, designs []prove.Claim
	seen := map[string]bool{}
	everyInterface := len(networks) == 0 && c.link.kind == ""
	if len(networks) == 0 {
		networks = fixtures.Fabrics()
	}
	for i, name := range networks {
		network, err := c.load(cmd, name)
		if err != nil {
			return nil, err
		}
		var own []rtl.Cell
		if network.Image == nil {
			verilog, err := rtl.Generate(network.Design, rtl.Options{})
			if err != nil {
				return nil, err
			}
			own, designs = verilog.Cells, append(designs, prove.Optimisation(name, network.Network))
		}
		interfaces, err := c.interfaceCells(cmd, network, everyInterface && i == 0)
		if err != nil {
			return nil, err
		}
		for _, cell := range append(own, interfaces...) {
			if claim := prove.Cell(cell); !seen[claim.Name] {
				seen[claim.Name], cells = true, append(cells, claim)
			}
		}
	}
	return append(cells, designs...), nil
}

// interfaceCells returns what there is to prove of the chosen interface, or of every kind with its defaults.
func (c *proveCommand) interfaceCells(cmd *cobra.Command, network loaded, every bool) (cells []rtl.Cell, err error) {
	config, err := c.link.config(cmd, network.Compiled, defaultClockHz)
	if err != nil || config == nil && !every {
		return nil, err
	}
	if config != nil && !every {
		return rtllink.Specified(*config), nil
	}
	for _, kind := range link.Kinds() {
		if config := sim.DefaultLink(kind, network.Compiled); config.Check() == nil {
			cells = append(cells, rtllink.Specified(config)...)
		}
	}
	onCore, err := compiler.Target{Hardware: compiler.Core}.Recompile(network.Compiled)
	if err != nil {
		return nil, err
	}
	return append(cells, rtllink.Specified(sim.DefaultLink(link.AXIS, onCore))...), nil
}
