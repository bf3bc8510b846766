package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
)

// jobFlags are the flags of every command that takes NETWORK [INPUT].
type jobFlags struct {
	designFlags
	input    inputFlags
	ticks    wholeFlag
	learning learningFlags
}

func (f *jobFlags) register(cmd *cobra.Command) {
	f.designFlags.register(cmd)
	f.input.register(cmd)
	f.ticks.most = spike.MaxTicks
	cmd.Flags().Var(&f.ticks, "ticks", "run ticks 0 to N-1 (default: until the input has had its effect)")
}

// job loads NETWORK [INPUT]. Its Input is nil if there is neither an INPUT nor an example's. The caller closes it.
func (f *jobFlags) job(cmd *cobra.Command, args []string) (sim.Job, error) {
	network, err := f.load(cmd, args[0])
	if err != nil {
		return sim.Job{}, err
	}
	return f.jobOn(cmd, network, args)
}

// jobOrSilence is job for commands that run without input spikes if there is no INPUT.
func (f *jobFlags) jobOrSilence(cmd *cobra.Command, args []string) (sim.Job, error) {
	job, err := f.job(cmd, args)
	if err == nil && job.Input == nil {
		cmd.PrintErrln("there is no INPUT, so no input spikes")
		err = f.setInput(cmd, &job, spike.NewRecording(nil))
	}
	return job, err
}

func (f *jobFlags) jobOn(cmd *cobra.Command, network loaded, args []string) (sim.Job, error) {
	job := network.job()
	err := f.learning.apply(cmd, &job)
	if err != nil {
		return job, err
	}
	var input *spike.Recording
	switch reader := readerFor(job.Network); {
	case len(args) > 1:
		input, err = f.input.read(cmd, reader, args[len(args)-1])
	case network.example != nil:
		input, err = reader.Read(bytes.NewReader(network.example.Input), args[0])
	default:
		return job, nil
	}
	if err != nil {
		return job, err
	}
	return job, f.setInput(cmd, &job, input)
}

// longTail is how many ticks after the last input deserve a word.
const longTail = 1_000_000

// setInput gives a job its input and its length, and says what that leaves out.
func (f *jobFlags) setInput(cmd *cobra.Command, job *sim.Job, input *spike.Recording) error {
	job.Input = input
	printNotes(cmd, input)
	if f.ticks.value == nil {
		job.Ticks = min(input.End+job.Network.Reach(), spike.MaxTicks)
		ticks, err := job.Drained(cmd.Context())
		if err != nil {
			return err
		}
		job.Ticks = ticks
		cmd.PrintErrf("running %s (%s)\n", count(job.Ticks, "tick"), job.Network.Tick.Times(job.Ticks))
		if job.Network.IsSpontaneous() {
			cmd.PrintErrln("this network goes on by itself: --ticks says for how long to run it")
		} else if job.Ticks-input.End > longTail {
			cmd.PrintErrln("that allows for the longest path that the last input could take: --ticks ends the run sooner")
		}
		return nil
	}
	job.Ticks = int64(*f.ticks.value)
	beyond, err := input.RowsFrom(job.Ticks)
	if beyond > 0 {
		cmd.PrintErrf("%s lay beyond the run's %s\n", count(beyond, "input row"), count(job.Ticks, "tick"))
	}
	return err
}

// direct gives a job a directed stimulus.
func (f *jobFlags) direct(cmd *cobra.Command, job *sim.Job, effort directed.Effort) (*directed.Stimulus, error) {
	limit := int64(f.ticks.or(uint64(effort.Ticks(job.Network))))
	stimulus, err := directed.Build(cmd.Context(), job.Network, directed.Options{Seed: job.Seed, Ticks: limit})
	if err != nil {
		return nil, err
	}
	job.Input, job.Ticks = spike.NewRecording(stimulus.Spikes), min(stimulus.Ticks, int64(f.ticks.or(spike.MaxTicks)))
	cmd.PrintErrf("made a stimulus of %s over %s\n", count(job.Input.Len(), "spike"), count(job.Ticks, "tick"))
	return stimulus, nil
}
