package board_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func TestABoardLearnsResumesAndIsReadBack(t *testing.T) {
	const learning = network + `
  - {name: pupil, lif: {tau: 9}, stdp: {tau_plus: 3, tau_minus: 4}, synapses: [{from: eye, weight: 0.5}]}`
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
