package directed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/directed"
	"github.com/dendra-hw/dendra/sim/random"
)

func TestLessonsReachEveryPointOfASequenceMemory(t *testing.T) {
	flat, _, err := model.Load([]byte(`
inputs: [{name: f, size: 24}, {name: x, size: 36}]
neurons: [{name: m, htm: {proximal: x, cells: 4, synapses: 4, apical: {from: f}}}]`), "m.yaml")
	require.NoError(t, err)
	stimulus, err := directed.Build(t.Context(), flat, directed.Options{Ticks: 10_000})
	require.NoError(t, err)
	require.Len(t, stimulus.Coverage, 2)
	for i, c := range stimulus.Coverage {
		assert.Equal(t, []int{11, 10}[i], c.Reached, c.Missed)
	}

	short, err := directed.Build(t.Context(), flat, directed.Options{Ticks: 10})
	require.NoError(t, err)
	assert.True(t, short.CutShort)
	assert.Contains(t, short.Coverage[0].Missed, "a wrong prediction is punished")
}

func TestAnySequenceMemoryGetsLessons(t *testing.T) {
	for number := range uint64(60) {
		flat, _, err := random.Memory(number).Network.Elaborate()
		require.NoError(t, err)
		stimulus, err := directed.Build(t.Context(), flat, directed.Options{Ticks: 400})
		require.NoError(t, err)
		assert.NotEmpty(t, stimulus.Spikes)
		assert.LessOrEqual(t, stimulus.Ticks, int64(400))
	}
}
