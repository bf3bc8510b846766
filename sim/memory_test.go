package sim_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/random"
)

// memoryJob starts from nothing, from a worn state, or in the middle of a run and just after some cells have died.
func memoryJob(t *testing.T, number uint64, ticks int64) sim.Job {
	c := random.Memory(number)
	job := learningJob(t, c, number, ticks)
	switch number % 3 {
	case 1:
		job.From = random.Worn(job.Network, number)
	case 2:
		_, state := piece(t, job, sim.Reference{}, job.Network.NewState(job.Seed), job.Ticks/2)
		*c.Network.Neurons[0].HTM.DeadShare += 0.2
		job = resumed(t, learningJob(t, c, number, ticks), state, job.Ticks)
	}
	return job
}

func TestTheHTMCoreLearnsAsTheReferenceDoes(t *testing.T) {
	var learned, predicted int64
	for number := range uint64(150) {
		report, err := sim.Verify(t.Context(), memoryJob(t, number, 200), sim.Reference{}, sim.Emulator{})
		require.NoError(t, err)
		require.Nil(t, report.Difference, "case %d: %v", number, report.Difference)
		learned, predicted = learned+min(report.Learned, 1), predicted+min(report.Plateaus, 1)
	}
	assert.Greater(t, min(learned, predicted), int64(100))
}

func TestTheHTMVerilogTakesTheEmulatorsClocks(t *testing.T) {
	for _, number := range []uint64{0, 2, 3, 5, 6, 7} {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			report, err := sim.Verify(t.Context(), memoryJob(t, number, 24), sim.Reference{}, sim.Emulator{}, sim.Icarus())
			require.NoError(t, err)
			require.Nil(t, report.Difference, "%v", report.Difference)
			assert.True(t, report.Clocked)
		})
	}
}
