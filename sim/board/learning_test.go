package board_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

const learning = network + `
  - {name: pupil, lif: {tau: 9}, stdp: {tau_plus: 3, tau_minus: 4}, synapses: [{from: eye, weight: 0.5}]}`

func TestABoardLearnsResumesAndIsReadBack(t *testing.T) {
	job := newJob(t, learning, compiler.Optimised)
	job.Ticks, job.Switches = 60, []int64{20, 30}
	_, state, err := sim.RunAndSave(t.Context(), job, sim.Reference{}, func(int64, *spike.Trace) error { return nil })
	require.NoError(t, err)
	job.From, job.SampleEvery = state, 20
	report, err := sim.Verify(t.Context(), job, sim.Reference{}, emulation{network: learning, core: true}.start(t))
	require.NoError(t, err)
	assert.Equal(t, sim.Agree, report.Verdict, report.Difference)
	assert.Positive(t, report.Learned)
}

func TestWhatABoardHasLearnedIsSpared(t *testing.T) {
	const memory = `{inputs: [{name: eye, size: 32}], neurons: [{name: m, htm: {proximal: eye, cells: 2, synapses: 2, threshold: 1}}]}`
	for _, text := range []string{learning, memory} {
		b, job, ctx := emulation{network: text, core: true}.start(t), newJob(t, text, compiler.Optimised), t.Context()
		job.Ticks = 60
		_, trained, err := sim.RunAndSave(ctx, job, sim.Reference{}, func(int64, *spike.Trace) error { return nil })
		require.NoError(t, err)

		// Nothing is lost with a network that has yet to learn, or with that of a run, however the run ends.
		_, err = b.Load(ctx, job, nil)
		require.NoError(t, err)
		require.NoError(t, run(ctx, job, b))
		interrupted, interrupt := context.WithCancel(ctx)
		_, err = sim.Run(interrupted, job, b, func(int64, *spike.Trace) error {
			interrupt()
			return interrupted.Err()
		})
		require.ErrorIs(t, err, context.Canceled)
		_, err = b.Learned(ctx, job)
		require.ErrorContains(t, err, "does not hold")

		resumed, other := job, newJob(t, strings.ReplaceAll(text, "eye", "ear"), compiler.Optimised)
		resumed.From = trained
		_, err = b.Load(ctx, resumed, nil)
		require.NoError(t, err)
		require.ErrorIs(t, run(ctx, job, b), board.ErrLearned)
		require.ErrorIs(t, run(ctx, other, b), board.ErrLearned)
		_, err = b.Load(ctx, job, nil)
		require.ErrorIs(t, err, board.ErrLearned)
		kept, err := b.Learned(ctx, job)
		require.NoError(t, err)
		assert.Zero(t, kept.ChangedSince(trained))
		assert.Positive(t, kept.ChangedSince(job.Network.NewState(job.Seed)))

		b.Force = true
		require.NoError(t, run(ctx, job, b))
	}
}
