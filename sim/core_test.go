package sim_test

import (
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func coreJob(t testing.TB, network *model.Network, input []spike.Event, ticks int64, target compiler.Target) sim.Job {
	t.Helper()
	flat, _, err := network.Elaborate()
	require.NoError(t, err)
	target.Hardware = compiler.Core
	compiled, err := target.Compile(flat)
	require.NoError(t, err)
	return sim.Job{Compiled: compiled, Input: spike.NewRecording(input), Ticks: ticks, Seed: flat.Seed}
}

// flood has every input spike in every tick, into so many noisy neurons that can fire in each.
func flood(t testing.TB, inputs, neurons int, ticks int64, target compiler.Target) sim.Job {
	t.Helper()
	var input []spike.Event
	for i := range ticks * int64(inputs) {
		input = append(input, spike.At(i/int64(inputs), int32(i%int64(inputs))))
	}
	return coreJob(t, &model.Network{
		Defaults: model.Defaults{Pulse: "1", Refractory: "1"},
		Inputs:   []model.Input{{Name: "a", Size: &inputs}},
		Neurons:  []model.Neuron{{Name: "n", Size: &neurons, Synapses: []model.Synapse{{From: model.Sources{"a"}, Probability: new(0.6)}}}},
	}, input, ticks, target)
}

func runQuietly(t testing.TB, job sim.Job, backend sim.Backend) sim.Stats {
	t.Helper()
	stats, err := sim.Run(t.Context(), job, backend, func(int64, *spike.Trace) error { return nil })
	require.NoError(t, err)
	return stats
}

func TestOneBuildOfACoreRunsManyNetworks(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("DENDRA_CACHE", cache)
	shape := flood(t, 4, 12, 1, compiler.Target{}).Image.Shape
	for size := range 3 {
		job := flood(t, 1+size, 12-4*size, 20, compiler.Target{Existing: &shape})
		job.Seed = uint64(size)
		report, err := sim.Verify(t.Context(), job, sim.Reference{}, sim.Emulator{}, sim.Icarus())
		require.NoError(t, err)
		assert.Equal(t, sim.Agree, report.Verdict, report.Difference)
		assert.True(t, report.Clocked)
	}
	builds, err := os.ReadDir(cache)
	require.NoError(t, err)
	assert.Len(t, builds, 1)
}

func TestNoTickOfACoreOutlastsItsWorstCase(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {32, 1}, {1, 100}, {9, 40}} {
		job := flood(t, size[0], size[1], 500, compiler.Target{})
		stats := runQuietly(t, job, sim.Emulator{})
		assert.Positive(t, stats.Spikes)
		assert.LessOrEqual(t, stats.Cycles, job.Ticks*link.WorstClocks(job.Image), size)
	}
}

func TestAReseededCoreRunsAsIfLoadedWithThatSeed(t *testing.T) {
	job := flood(t, 2, 5, 50, compiler.Target{})
	session, err := sim.Emulator{}.Start(t.Context(), job)
	require.NoError(t, err)
	defer session.Close()
	for job.Seed = range uint64(3) {
		want, err := sim.Record(t.Context(), job)
		require.NoError(t, err)
		session.(sim.Reseeder).Reseed(job.Seed)
		var got spike.Trace
		_, err = session.Run(spike.Batch{Spikes: want.Input, Until: job.Ticks}, &got)
		require.NoError(t, err)
		assert.Equal(t, want.Spikes, got.Spikes)
	}
}

func TestADesignFileWithAnotherImageIsRefused(t *testing.T) {
	job := flood(t, 2, 5, 1, compiler.Target{Headroom: 1})
	job.SetSeed(7)
	for _, sound := range []bool{true, false} {
		data, err := job.Encode()
		require.NoError(t, err)
		_, err = compiler.Decode(data)
		require.Equal(t, sound, err == nil, err)
		job.Image.Tables[1].Words[0] ^= 1
	}
}

// BenchmarkSpikesIntoACore fails unless five million spikes over 40,000 ticks take under half a second.
func BenchmarkSpikesIntoACore(b *testing.B) {
	job, best := flood(b, 125, 1, 40_000, compiler.Target{}), math.Inf(1)
	for b.Loop() {
		best = min(best, runQuietly(b, job, sim.Emulator{}).SimSeconds)
	}
	b.ReportMetric(best, "s/best")
	require.Less(b, best, 0.5)
}
