package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
)

type verifyCommand struct {
	jobFlags
	backendFlags
	json bool
}

func newVerify() *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "verify NETWORK [INPUT]",
		Short: "Check that the model, the emulator and the Verilog agree on every tick",
		Long: `Verify runs a network on several back ends and compares every spike and plateau, also with stalls and
resets in mid-run. Without INPUT it makes a stimulus. A single back end is compared with the reference.`,
		Example: "  dendra verify sequence\n  dendra verify net.yaml input.csv --on ref,emu",
		Args:    arguments(1, 2),
		RunE:    c.run,
	}
	c.jobFlags.register(cmd)
	c.hardware.register(cmd)
	c.learning.register(cmd)
	c.backendFlags.register(cmd)
	c.board.register(cmd)
	cmd.Flags().BoolVar(&c.json, "json", false, "print the report as JSON")
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, args []string) error {
	backends, release, err := c.backends(cmd)
	if err != nil {
		return err
	}
	defer release()
	if c.Dir != "" { // two simulators would agree on any mistake
		backends = append(backends, sim.Reference{})
	}
	if backends, err = inComparisonOrder(backends); err != nil {
		return err
	}
	job, err := c.job(cmd, args)
	if err == nil && job.Input == nil {
		_, err = c.direct(cmd, &job, directed.Quick)
		job.Ticks = int64(c.ticks.or(uint64(job.Ticks))) // also if the stimulus is over sooner
	}
	if err != nil {
		return err
	}
	defer job.Input.Close()
	bar := progress.Start("verifying", job.Ticks)
	report, err := sim.VerifyWithProgress(cmd.Context(), job, bar.Set, backends...)
	if bar.Close(); err != nil {
		return err
	}
	if c.json {
		err = writeJSON(cmd.OutOrStdout(), report)
	} else if report.Verdict != sim.Silent {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), summarise(report))
	}
	switch report.Verdict {
	case sim.Differ:
		return reported(exitDifference)
	case sim.Silent:
		return errSilent(report.Ticks)
	}
	return err
}

func errSilent(ticks int64) error {
	return fmt.Errorf("nothing fired in %s, so there is nothing to compare: give an input that makes the network fire, "+
		"or none to have one made", count(ticks, "tick"))
}

// inComparisonOrder puts the reference first if it is among the back ends, or there is only one.
func inComparisonOrder(backends []sim.Backend) ([]sim.Backend, error) {
	others := slices.DeleteFunc(slices.Clone(backends), func(b sim.Backend) bool { return b == sim.Reference{} })
	if len(others) == 0 {
		return nil, errors.New("--on: name a back end to compare with the reference")
	}
	if len(others) == len(backends) && len(others) > 1 {
		return others, nil
	}
	return append([]sim.Backend{sim.Reference{}}, others...), nil
}

func summarise(report *sim.Report) string {
	if report.Difference != nil {
		return "FAIL: " + report.Difference.Error()
	}
	var names []string
	for _, b := range report.Backends {
		names = append(names, b.Backend)
	}
	compared := []string{count(report.Spikes, "spike"), count(report.Plateaus, "plateau")}
	if report.Potentials > 0 {
		compared = append(compared, count(report.Potentials, "non-zero potential"), count(report.Saturations, "saturation"))
	}
	if report.Learned > 0 {
		compared = append(compared, count(report.Learned, "changed synapse"))
	}
	var clocked string
	if report.Clocked {
		clocked = "; the simulated cores agree clock for clock"
	}
	return fmt.Sprintf("PASS: %s agree on %s over %s, with stalls and %s%s",
		listed(names), listed(compared), count(report.Ticks, "tick"), count(report.Resets, "mid-run reset"), clocked)
}
