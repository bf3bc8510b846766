package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/fuzz"
)

type fuzzCommand struct {
	backendFlags
	fuzz.Options
	hardware     hardwareFlags
	first, count wholeFlag
	failures     string
	json         bool
}

func newFuzz() *cobra.Command {
	c := fuzzCommand{first: wholeFlag{most: math.MaxUint64}, count: wholeFlag{most: math.MaxInt64}}
	cmd := &cobra.Command{
		Use:   "fuzz [NETWORK]",
		Short: "Search for a difference with random networks and stimuli, and shrink it",
		Long: `Fuzz compares back ends with the reference on random networks, at each level of optimisation. With a NETWORK
only the stimulus is random. The first failure is shrunk, and saved with the command that repeats it.`,
		Example: "  dendra fuzz --on emu --count 10000\n  dendra fuzz net.yaml --rtl rtl --time 10m",
		Args:    arguments(0, 1),
		RunE:    c.run,
	}
	c.register(cmd)
	c.hardware.register(cmd)
	cmd.Flags().Var(&c.count, "count", "stop after so many cases")
	cmd.Flags().DurationVar(&c.Time, "time", 0, "start no case after this long (default: 1m, unless there is a --count)")
	cmd.Flags().Var(&c.first, "seed", "the number of the first case; the others follow on (default 0)")
	addJobs(cmd, &c.Workers)
	cmd.Flags().StringVarP(&c.failures, "failures", "o", defaultFailures, "save a failure in `DIR`")
	cmd.Flags().BoolVar(&c.json, "json", false, "print the report as JSON")
	return cmd
}

func (c *fuzzCommand) run(cmd *cobra.Command, args []string) error {
	if c.First, c.Count = c.first.or(0), c.count.or(0); c.count.value != nil && c.Count == 0 || c.Time < 0 {
		return errors.New("--count and --time must be above 0")
	}
	if c.Count == 0 {
		c.Time = cmp.Or(c.Time, time.Minute)
	}
	if built, err := coreInFolder(c.Dir); c.Dir != "" && err == nil && c.hardware == (hardwareFlags{kind: c.hardware.kind}) {
		c.Target.Existing = &built.Shape
	} else if c.Target, err = c.hardware.target(cmd, wholeFlag{}); err != nil {
		return err
	}
	if len(args) > 0 {
		network, err := new(designFlags).load(cmd, args[0])
		if err != nil {
			return err
		}
		c.Network = network.Network
	} else if c.Dir != "" && c.Target.Existing == nil {
		return errors.New("--rtl needs the NETWORK that the Verilog is for")
	}
	backends, release, err := c.backends(cmd)
	if err != nil {
		return err
	}
	defer release()
	bar := progress.Start("fuzzing", cmp.Or(int64(c.Count), -1))
	c.Backends, c.Passed = backends, func() { bar.Add(1) }
	summary, err := fuzz.Run(cmd.Context(), c.Options)
	if bar.Close(); err != nil {
		return err
	}

	verdict := fmt.Sprintf("PASS: %s agree on %s and %s", count(int64(summary.Cases), "case"),
		count(summary.Spikes, "spike"), count(summary.Plateaus, "plateau"))
	if summary.Learned > 0 {
		verdict += ", and on " + count(summary.Learned, "changed synapse")
	}
	if summary.Silent > 0 {
		verdict += fmt.Sprintf("; in %d of them nothing fired", summary.Silent)
	}
	if summary.Unfit > 0 {
		verdict += fmt.Sprintf("; %d more did not fit the core", summary.Unfit)
	}
	if f := summary.Failure; f != nil {
		dir, command, saveErr := c.save(cmd, f)
		if saveErr != nil {
			return errors.Join(f.Difference, saveErr)
		}
		verdict, err = fmt.Sprintf("FAIL: case %d, shrunk to %s and %s: %v\nsaved in %s\nrepeat: %s",
			f.Number, count(f.Nodes, "node"), count(f.Spikes, "spike"), f.Difference, dir, command), reported(exitDifference)
	} else if summary.Cases == 0 {
		return errors.New("no case fitted the core, so nothing was tested")
	} else if summary.Silent == summary.Cases {
		return errors.New("nothing fired in any case, so nothing was tested")
	}
	if c.json {
		return cmp.Or(writeJSON(cmd.OutOrStdout(), summary), err)
	}
	fmt.Fprintln(cmd.OutOrStdout(), verdict)
	return err
}

func (c *fuzzCommand) save(cmd *cobra.Command, f *fuzz.Failure) (dir, command string, err error) {
	vector, err := sim.Record(cmd.Context(), f.Job)
	if err != nil {
		return "", "", err
	}
	var input bytes.Buffer
	rows := spike.NewWriter(&input, "input", vector.Network.Inputs)
	encoded, err := vector.Encode()
	if err := cmp.Or(err, rows.Write(vector.Input), rows.Flush()); err != nil {
		return "", "", err
	}
	files := []rtl.File{{Name: "case.vec", Text: encoded}, {Name: "input.csv", Text: input.Bytes()}}
	form := []string{"--opt", fmt.Sprint(f.Level)}
	if f.Job.Image != nil {
		form = []string{"--target", "core", "--size", sizeText(f.Job.Image.Shape)}
	}
	if f.Network != nil {
		text, err := f.Network.YAML()
		if err != nil {
			return "", "", err
		}
		header := fmt.Appendf(nil, "# dendra verify network.yaml input.csv --ticks %d --on %s %s%s\n",
			vector.Ticks, f.Backend.Name(), strings.Join(form, " "), learnWords(f.Job))
		files = append(files, rtl.File{Name: "network.yaml", Text: append(header, text...)})
	}
	if dir, err = newEvidenceFolder(c.failures, fmt.Sprint("case-", f.Number)); err != nil {
		return "", "", err
	}
	command = c.repeat(filepath.Join(dir, "case.vec"), f.Backend, form...)
	return dir, command, saveEvidence(dir, f.Report, command, files...)
}
