package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
)

type testCommand struct {
	backendFlags
	hardware                 hardwareFlags
	opt                      wholeFlag
	shard                    shardFlag
	workers                  int
	network, junit, failures string
	json                     bool

	current *model.Flat // from --network
	target  compiler.Target
}

func newTest() *cobra.Command {
	c := testCommand{opt: wholeFlag{most: uint64(compiler.Optimised)}, shard: shardFlag{1, 1}}
	cmd := &cobra.Command{
		Use:   "test VECTOR|DIR...",
		Short: "Check back ends, or your own Verilog, against golden vectors",
		Long: `Test plays each vector, with stalls and resets, and compares every output with what was recorded.
A DIR stands for all .vec files below it. A failure leaves a waveform and the command that repeats it.`,
		Example: "  dendra test vectors --rtl rtl --network net.yaml --junit report.xml\n  dendra test vectors --on emu --shard 2/8",
		Args:    arguments(1, math.MaxInt),
		RunE:    c.run,
	}
	c.register(cmd)
	c.board.register(cmd)
	c.hardware.register(cmd)
	cmd.Flags().Var(&c.opt, "opt", optUsage)
	cmd.Flags().Var(&c.shard, "shard", "test only part I of N, counted from 1")
	addJobs(cmd, &c.workers)
	cmd.Flags().StringVar(&c.network, "network", "", "fail a vector that was not recorded from this `NETWORK` as it is now")
	cmd.Flags().StringVar(&c.junit, "junit", "", "write the results to `FILE` as JUnit XML")
	cmd.Flags().StringVar(&c.failures, "failures", defaultFailures, "leave the evidence of failures in `DIR`")
	cmd.Flags().BoolVar(&c.json, "json", false, "print the results as JSON")
	return cmd
}

// A result is the outcome of one vector on one back end.
type result struct {
	Vector   string      `json:"vector"`
	Backend  string      `json:"backend"`
	Verdict  string      `json:"verdict"` // pass, fail or error
	Message  string      `json:"message"`
	Seconds  float64     `json:"seconds"`
	Report   *sim.Report `json:"report,omitempty"`
	Waveform string      `json:"waveform,omitempty"`
	Repeat   string      `json:"repeat,omitempty"`

	backend sim.Backend
	exit    int
}

func (r *result) String() string {
	text := fmt.Sprintf("%-5s %s on %s: %s", strings.ToUpper(r.Verdict), r.Vector, r.Backend, r.Message)
	if r.Waveform != "" {
		text += "\nwaveform: " + r.Waveform + "\nrepeat:   " + r.Repeat
	}
	return strings.ReplaceAll(text, "\n", "\n      ")
}

// mayLag reports whether a user's design failed with its latency unstated.
func (r *result) mayLag() bool {
	simulator, _ := r.backend.(sim.Simulator)
	return r.Waveform != "" && simulator.Source != nil && simulator.Source.Latency == nil
}

func (c *testCommand) run(cmd *cobra.Command, args []string) error {
	vectors, err := findVectors(args)
	if err != nil {
		return err
	}
	if c.target, err = c.hardware.target(cmd, c.opt); err != nil {
		return err
	}
	if c.network != "" {
		network, err := new(designFlags).load(cmd, c.network)
		if err != nil {
			return err
		}
		c.current = network.Network
	}
	backends, release, err := c.backends(cmd)
	if err != nil {
		return err
	}
	defer release()
	if slices.ContainsFunc(backends, isBoard) {
		c.workers = 1 // there is only one
	}
	if err := makeFolderFor(c.junit); err != nil {
		return err
	}
	out := outputs{inputs: append(slices.Clone(vectors), c.network)}
	defer out.discard()
	junit, err := out.create(c.junit, io.Discard)
	if err != nil {
		return err
	}
	if c.junit == "-" {
		cmd.SetOut(cmd.ErrOrStderr()) // so that standard output is XML alone
	}

	results := []*result{}
	for i, vector := range vectors {
		for _, b := range backends {
			if c.shard.takes(i) {
				results = append(results, &result{Vector: vector, Backend: b.Name(), backend: b})
			}
		}
	}
	err = inOrder(cmd.Context(), len(results), c.workers, func(ctx context.Context, i int) error {
		c.runOne(ctx, results[i])
		return nil
	}, func(i int) {
		if !c.json {
			fmt.Fprintln(cmd.OutOrStdout(), results[i])
		}
	})
	if err != nil {
		return err
	}
	if err := writeJUnit(junit, results); err != nil {
		return err
	}
	return cmp.Or(out.commit(), c.conclude(cmd, results))
}

var errStale = errors.New("the vector is stale")

func (c *testCommand) runOne(ctx context.Context, r *result) {
	start := time.Now()
	err := c.compare(ctx, r)
	r.Seconds, r.exit = time.Since(start).Seconds(), exitCode(err)
	switch r.exit {
	case exitOK:
		r.Verdict, r.Message = "pass", fmt.Sprintf("%s and %s over %s",
			count(r.Report.Spikes, "spike"), count(r.Report.Plateaus, "plateau"), count(r.Report.Ticks, "tick"))
	case exitDifference:
		r.Verdict, r.Message = "fail", err.Error()
	default:
		r.Verdict, r.Message = "error", err.Error()
	}
}

func (c *testCommand) compare(ctx context.Context, r *result) error {
	data, err := infile.Text.ReadFile(r.Vector)
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return err
	}
	vector, err := sim.DecodeVector(data)
	if err != nil {
		return err
	}
	if c.current != nil && !vector.Holds(c.current) {
		return fmt.Errorf("%w: it was not recorded from %s as that is now; record it again", errStale, c.network)
	}
	job, err := vector.JobFor(c.target)
	if err != nil {
		return err
	}
	if r.Report, err = sim.Verify(ctx, job, vector, r.backend); err != nil || r.Report.Verdict == sim.Agree {
		return err
	}
	if r.Report.Verdict == sim.Silent {
		return errSilent(job.Ticks)
	}
	dir, err := newEvidenceFolder(c.failures, strings.TrimSuffix(filepath.Base(r.Vector), ".vec")+"-"+r.Backend)
	if err == nil {
		r.Waveform, r.Repeat = filepath.Join(dir, waveformName), c.repeat(r.Vector, r.backend, append(c.opt.words("--opt"), c.hardware.words()...)...)
		err = saveEvidence(dir, r.Report, r.Repeat)
	}
	return errors.Join(r.Report.Difference, err)
}

func (c *testCommand) conclude(cmd *cobra.Command, results []*result) error {
	var passed, worst int
	for _, r := range results {
		if worst = max(worst, r.exit); r.exit == exitOK {
			passed++
		}
	}
	if slices.ContainsFunc(results, (*result).mayLag) {
		cmd.PrintErrf("%s has no ports.json, so its latency was taken to be 0; --latency gives another\n", c.Dir)
	}
	if len(results) == 0 {
		cmd.PrintErrf("shard %v has no vectors: there are fewer than shards\n", &c.shard)
	}
	if c.json {
		return cmp.Or(writeJSON(cmd.OutOrStdout(), results), reported(worst))
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%d passed, %d failed\n", passed, len(results)-passed)
	return cmp.Or(err, reported(worst))
}

// findVectors expands folders. The order is the same everywhere, so that shards neither overlap nor leave gaps.
func findVectors(paths []string) (vectors []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			vectors = append(vectors, filepath.Clean(root))
			continue
		}
		before := len(vectors)
		err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && entry.Name() == defaultFailures && filepath.Clean(path) != filepath.Clean(root) {
				return fs.SkipDir // what fuzzing leaves there would shift the shards
			}
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".vec") {
				vectors = append(vectors, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(vectors) == before {
			return nil, fmt.Errorf(`%s holds no .vec files: "dendra record" makes them`, root)
		}
	}
	slices.Sort(vectors)
	return slices.Compact(vectors), nil
}
