package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/random"
)

func coreJob(t *testing.T, c random.Case, target compiler.Target) sim.Job {
	t.Helper()
	flat, _, err := c.Network.Elaborate()
	require.NoError(t, err)
	target.Hardware = compiler.Core
	compiled, err := target.Compile(flat)
	require.NoError(t, err)
	return sim.Job{Compiled: compiled, Input: spike.NewRecording(c.Spikes), Ticks: c.Ticks, Seed: flat.Seed}
}

func TestCoresAgreeOnEveryBackEndClockForClock(t *testing.T) {
	job := coreJob(t, random.New(3), compiler.Target{})
	job.Ticks = min(job.Ticks, 30)
	report, err := sim.Verify(t.Context(), job, sim.Backends()...)
	require.NoError(t, err)
	require.Nil(t, report.Difference)
	assert.Equal(t, sim.Agree, report.Verdict)
	assert.True(t, report.Clocked)
}
