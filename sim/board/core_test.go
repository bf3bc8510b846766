package board_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

func onCore(t *testing.T, job sim.Job, headroom float64) *compiler.Compiled {
	t.Helper()
	compiled, err := compiler.Target{Hardware: compiler.Core, Headroom: headroom}.Compile(job.Network)
	require.NoError(t, err)
	return compiled
}

func variedJob(t *testing.T, old, changed string) sim.Job {
	t.Helper()
	require.Contains(t, network, old)
	return newJob(t, strings.Replace(network, old, changed, 1), compiler.Optimised)
}

func TestOneBoardRunsManyNetworks(t *testing.T) {
	b := emulation{core: true, eventEvery: 1000}.start(t)
	for i, size := range []string{"size: 10", "size: 3", "size: 15"} {
		job := variedJob(t, "size: 10", size)
		if job.Ticks, job.Seed = 100, uint64(i); i > 0 {
			job.Compiled = onCore(t, job, 0)
		}
		report, err := sim.Verify(t.Context(), job, sim.Reference{}, b)
		require.NoError(t, err)
		assert.Equal(t, sim.Agree, report.Verdict, report.Difference)
		assert.Positive(t, min(report.Spikes, report.Plateaus, report.Potentials, report.Saturations))

		held, err := b.Core(t.Context())
		require.NoError(t, err)
		assert.True(t, held.Loaded)
		assert.Equal(t, sim.Describe(job.Compiled).Fingerprint, held.Fingerprint)
	}
}

func TestWhatACoreCannotRunIsRefusedAndTheOldNetworkStays(t *testing.T) {
	b, job := emulation{core: true}.start(t), newJob(t, network, compiler.Optimised)
	_, err := b.Load(t.Context(), job, nil)
	require.NoError(t, err)
	for message, change := range map[string][2]string{
		"synapses":              {"size: 10", "size: 100"},
		"another map":           {"x: 0-2, y: 3-4", "x: 2-4, y: 0-1"},
		"cannot make a tick of": {"100us", "100ns"},
	} {
		_, err = b.Load(t.Context(), variedJob(t, change[0], change[1]), nil)
		require.ErrorContains(t, err, message)
	}
	_, err = b.Load(t.Context(), variedJob(t, "size: 10", "size: 9"), func(int, int) {})
	require.ErrorContains(t, err, "without a flash")
	held, err := b.Core(t.Context())
	require.NoError(t, err)
	assert.True(t, held.Loaded)
	assert.Equal(t, sim.Describe(job.Compiled).Fingerprint, held.Fingerprint)

	fabric := emulation{}.start(t)
	_, err = fabric.Load(t.Context(), job, nil)
	require.ErrorContains(t, err, "holds a fabric")
	job.Compiled = onCore(t, job, 0)
	require.ErrorContains(t, run(t.Context(), job, fabric), "holds a fabric")
}

func TestADamagedLoadNeverRuns(t *testing.T) {
	job := newJob(t, network, compiler.Optimised)
	var sent atomic.Int64
	_, err := emulation{core: true, toBoard: func(_ *emulink.Machine, count int, b byte) []byte {
		sent.Store(int64(count))
		return []byte{b}
	}}.start(t).Load(t.Context(), job, nil)
	require.NoError(t, err)
	for _, damaged := range []int{int(sent.Load() / 2), int(sent.Load() - 60)} { // the second is within a frame of the label
		b := emulation{core: true, toBoard: func(_ *emulink.Machine, count int, b byte) []byte {
			if count == damaged {
				b ^= 1
			}
			return []byte{b}
		}}.start(t)
		_, err = b.Load(t.Context(), job, nil)
		require.ErrorContains(t, err, "checksum")
		held, err := b.Core(t.Context())
		require.NoError(t, err)
		assert.False(t, held.Loaded)
	}
}

func TestACaptureOnACoreReplaysExactly(t *testing.T) {
	b, job := emulation{core: true, eventEvery: 1500}.start(t), newJob(t, network, compiler.Optimised)
	var inputs, outputs []spike.Event
	job.Ticks = 200
	_, err := b.Capture(t.Context(), job, func(in, out []spike.Event) error {
		inputs, outputs = append(inputs, in...), append(outputs, out...)
		return nil
	})
	require.NoError(t, err)
	job.Input = spike.NewRecording(inputs)
	want, err := sim.Record(t.Context(), job)
	require.NoError(t, err)
	assert.Greater(t, len(outputs), 50)
	assert.Equal(t, want.Spikes, outputs)
}

func TestALoadIntoFlashOutlastsAReset(t *testing.T) {
	reset := make(chan bool, 1)
	b := emulation{core: true, flash: boardtest.NewFlash(22), toBoard: func(m *emulink.Machine, _ int, b byte) []byte {
		if len(reset) > 0 && <-reset {
			m.Set(link.Reset, 1)
			m.Clock()
			m.Set(link.Reset, 0)
		}
		return []byte{b}
	}}.start(t)
	kept, passing := variedJob(t, "size: 10", "size: 2"), variedJob(t, "size: 10", "size: 3")
	_, err := b.Load(t.Context(), kept, func(int, int) {})
	require.NoError(t, err)
	_, err = b.Load(t.Context(), passing, nil)
	require.NoError(t, err)
	reset <- true
	held, err := b.Core(t.Context())
	require.NoError(t, err)
	assert.True(t, held.Loaded)
	assert.Equal(t, sim.Describe(kept.Compiled).Fingerprint, held.Fingerprint)
}

func TestASlowCoreAnswersOftenEnoughThroughALongSilence(t *testing.T) {
	var frames atomic.Int64
	b := emulation{
		core: true, change: func(c *link.Config) { c.ClockHz, c.Baud, c.Ticks = 400_000, 100_000, link.HostTicks },
		toBoard: func(_ *emulink.Machine, _ int, b byte) []byte {
			if b == link.Seal(nil, 0)[0] {
				frames.Add(1)
			}
			return []byte{b}
		},
	}.start(t)
	job := newJob(t, network, compiler.Optimised)
	job.Compiled, job.Ticks = onCore(t, job, 1), 20_000
	stats, err := sim.Run(t.Context(), job, b, func(int64, *spike.Trace) error { return nil })
	require.NoError(t, err)
	assert.Equal(t, job.Ticks, stats.Ticks)
	assert.Greater(t, frames.Load(), 4*job.Ticks*link.WorstClocks(job.Image)/400_000)
}
