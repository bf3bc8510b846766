package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// learningFlags say where a run starts, and when it learns.
type learningFlags struct {
	resume string
	learn  whenFlag
}

func (f *learningFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.resume, "resume", "", "go on from the state in `FILE`, counting ticks from 0 again")
	cmd.Flags().Var(&f.learn, "learn", "when to learn: on, off, or ranges of ticks such as 0-9999,20000- (default on)")
}

func (f *learningFlags) apply(cmd *cobra.Command, job *sim.Job) (err error) {
	if f.learn.text != "" && !job.Network.Learns() {
		return errors.New("--learn: the network has nothing that learns")
	}
	if job.Switches = f.learn.switches; f.resume == "" {
		return nil
	}
	if cmd.Flags().Changed("seed") {
		return errors.New("--resume goes on with the noise of the saved run: leave out --seed")
	}
	job.From, err = readState(f.resume, job.Network)
	return err
}

func readState(path string, network *model.Flat) (*model.State, error) {
	data, err := infile.Text.ReadFile(path)
	if err != nil {
		return nil, err
	}
	state, err := network.DecodeState(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return state, nil
}

// A whenFlag is the ticks in which learning is on.
type whenFlag struct {
	text     string
	switches []int64 // as in a sim.Job
}

func (f *whenFlag) Type() string   { return "WHEN" }
func (f *whenFlag) String() string { return f.text }

func (f *whenFlag) Set(text string) error {
	f.text, f.switches = text, []int64{0}
	switch text {
	case "on":
		f.switches = nil
		return nil
	case "off":
		return nil
	}
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), "-")
		if to == "" {
			to = strconv.Itoa(spike.MaxTicks)
		}
		first, firstErr := strconv.ParseInt(from, 10, 64)
		last, lastErr := strconv.ParseInt(to, 10, 64)
		if !isRange || firstErr != nil || lastErr != nil || first < f.switches[len(f.switches)-1] || last < first || last > spike.MaxTicks {
			return errors.New("give on, off, or ascending ranges of ticks such as 0-9999,20000-")
		}
		f.switches = append(f.switches, first, last+1)
	}
	return nil
}

// runSaving is sim.Run, and writes the last state to a file unless that is nil.
func runSaving(ctx context.Context, job sim.Job, backend sim.Backend, file io.Writer, emit func(int64, *spike.Trace) error) (sim.Stats, error) {
	if file == nil {
		return sim.Run(ctx, job, backend, emit)
	}
	stats, state, err := sim.RunAndSave(ctx, job, backend, emit)
	if err != nil {
		return stats, err
	}
	data, err := state.Encode()
	if err == nil {
		_, err = file.Write(data)
	}
	return stats, err
}

// learnWords returns the flag that gives a job's switches, after a space, or else nothing.
func learnWords(job sim.Job) string {
	if len(job.Switches) == 0 || !job.Network.Learns() {
		return ""
	}
	var ranges []string
	for edges := range slices.Chunk(slices.Concat([]int64{0}, job.Switches), 2) {
		if len(edges) == 1 {
			ranges = append(ranges, fmt.Sprint(edges[0], "-"))
		} else if edges[0] < edges[1] {
			ranges = append(ranges, fmt.Sprint(edges[0], "-", edges[1]-1))
		}
	}
	return " --learn " + cmp.Or(strings.Join(ranges, ","), "off")
}
