package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func TestASilenceTakesOneStretchHoweverLong(t *testing.T) {
	const delay, late = 200_000_000, 900_000_000_000
	flat, _, err := (&model.Network{
		Inputs:  []model.Input{{Name: "a"}},
		Neurons: []model.Neuron{{Name: "n", Synapses: []model.Synapse{{From: model.Sources{"a"}, Delay: model.Ticks(delay)}}}},
	}).Elaborate()
	require.NoError(t, err)
	compiled, err := compiler.Compile(flat, compiler.Optimised)
	require.NoError(t, err)
	job := sim.Job{Compiled: compiled, Input: spike.NewRecording([]spike.Event{spike.At(7, 0), spike.At(late, 0)}), Ticks: spike.MaxTicks}

	var spikes []spike.Event
	var stretches int
	stats, err := sim.Run(t.Context(), job, sim.Emulator{}, func(_ int64, trace *spike.Trace) error {
		spikes, stretches = append(spikes, trace.Spikes...), stretches+1
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, []spike.Event{spike.At(7+delay, 0), spike.At(late+delay, 0)}, spikes)
	assert.Equal(t, job.Ticks, stats.Ticks)
	assert.Less(t, stretches, 10)
}
