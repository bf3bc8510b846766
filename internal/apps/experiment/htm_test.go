package experiment

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func TestASequenceMemoryLearnsRelearnsAndRecovers(t *testing.T) {
	result := resultOf[htmResult](t, "htm")
	full, firstOrder, small, death := result.Changes[0], result.Changes[1], result.Changes[2], result.Deaths[0]
	for _, c := range []learningCurve{full, small, death} {
		assert.GreaterOrEqual(t, min(c.Before, c.After), 0.49, c.Name)
		assert.Less(t, max(c.Before, c.After), 0.52, c.Name)
	}
	assert.Less(t, full.Lowest, 0.35)
	assert.Less(t, max(firstOrder.Before, firstOrder.After), 0.38)
	assert.Less(t, result.Deaths[3].Lowest, 0.3)
	var predicted []string
	for _, e := range result.Feedback {
		predicted = append(predicted, e.Predicted)
	}
	assert.Equal(t, []string{"EY", "E", "Y"}, predicted)
}

func TestSegmentsMatchAsOftenAsCombinatoricsSays(t *testing.T) {
	assert.InDelta(t, 20.0/40*19/39, covers(40, 2, 2), 1e-12)
	result := resultOf[capacityResult](t, "capacity")
	require.Len(t, result.Recognisers, 6)
	for _, r := range result.Recognisers {
		assert.InDelta(t, r.ExactFalse, r.FalseMatches, 5*math.Sqrt(r.ExactFalse/float64(result.Strangers)), r.Threshold)
		assert.InDeltaSlice(t, r.ExactRecognised, r.Recognised, 4*0.5/math.Sqrt(float64(result.Samples)), r.Threshold)
	}
}

// BenchmarkHTM takes the whole experiment at full size through the emulator's link, with every spike reported.
func BenchmarkHTM(b *testing.B) {
	job, err := memoryJob(fullMemory.file(0), spikesOf(fullMemory.stream(1, true)), htmLength, 1)
	require.NoError(b, err)
	fastest := math.Inf(1)
	for b.Loop() {
		stats, err := sim.Run(b.Context(), job, sim.Emulator{}, func(int64, *spike.Trace) error { return nil })
		require.NoError(b, err)
		fastest = min(fastest, stats.SimSeconds)
	}
	b.ReportMetric(htmLength/fastest, "steps/s")
}
