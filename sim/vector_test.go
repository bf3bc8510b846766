package sim_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tinylib/msgp/msgp"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func exampleJob(t testing.TB, name string) sim.Job {
	t.Helper()
	example, _ := fixtures.Find(name)
	job := jobOf(t, string(example.Network), 0)
	input, err := spike.NewReader(job.Network.Tick, job.Network.Inputs, nil).Read(bytes.NewReader(example.Input), name)
	require.NoError(t, err)
	job.Input, job.Ticks = input, input.End+job.Network.Reach()
	return job
}

func TestAVectorWithOtherResultsFails(t *testing.T) {
	for name, corrupt := range map[string]func(*sim.Vector){
		"":                  func(*sim.Vector) {},
		"its last spike":    func(v *sim.Vector) { v.Spikes = v.Spikes[:len(v.Spikes)-1] },
		"its first edge":    func(v *sim.Vector) { v.Edges = v.Edges[1:] },
		"its last tick":     func(v *sim.Vector) { v.Spikes, v.Ticks = append(v.Spikes, spike.At(v.Ticks, 0)), v.Ticks+1 },
		"its seed":          func(v *sim.Vector) { v.Seed++ },
		"half of its input": func(v *sim.Vector) { v.Input = v.Input[:len(v.Input)/2] },
	} {
		recorded, err := sim.Record(t.Context(), exampleJob(t, "graded"))
		require.NoError(t, err)
		corrupt(recorded)
		file, err := recorded.Encode()
		require.NoError(t, err)
		vector, err := sim.DecodeVector(file)
		require.NoError(t, err)
		job, err := vector.Job(compiler.Optimised)
		require.NoError(t, err)
		report, err := sim.Verify(t.Context(), job, vector, sim.Emulator{})
		require.NoError(t, err)
		assert.Equal(t, name != "", report.Verdict == sim.Differ, name)
	}
}

// FuzzVector changes what lies under the checksum. Whatever is accepted must run.
func FuzzVector(f *testing.F) {
	for _, job := range []sim.Job{relayJob(f), exampleJob(f, "inhibition"), exampleJob(f, "lif"), exampleJob(f, "sampling"), exampleJob(f, "stdp")} {
		job.Ticks = min(job.Ticks, 200)
		vector, err := sim.Record(f.Context(), job)
		require.NoError(f, err)
		contents, err := vector.MarshalMsg(nil)
		require.NoError(f, err)
		f.Add(contents)
		vector.Network.Nodes[0].Need++ // more children than it has
		contents, err = vector.MarshalMsg(nil)
		require.NoError(f, err)
		f.Add(contents)
	}
	f.Fuzz(func(t *testing.T, contents []byte) {
		file, err := container.Format{Tag: "vect", Version: 1}.Encode(msgp.Raw(contents))
		require.NoError(t, err)
		vector, err := sim.DecodeVector(file)
		if err != nil {
			return
		}
		job, err := vector.Job(compiler.Optimised)
		require.NoError(t, err)
		job.Ticks = min(job.Ticks, 200)
		report, err := sim.Verify(t.Context(), job, sim.Reference{}, sim.Emulator{})
		require.NoError(t, err)
		require.Nil(t, report.Difference)
		_, err = sim.Verify(t.Context(), job, vector, sim.Reference{})
		require.NoError(t, err)
	})
}
