package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tinylib/msgp/msgp"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// smallLearners have states and cores that are short enough for a fuzzer's changes to matter.
func smallLearners(f *testing.F) (jobs []sim.Job) {
	for _, neurons := range []string{
		`{name: n, lif: {tau: 5ms}, stdp: {max: 1}, synapses: [{from: x, weight: 0.4, delay: 3}]},
		 {name: p, synapses: [{from: n}], branches: [{name: b, synapses: [{from: x.0, probability: 0.5}]}]}`,
		`{name: m, htm: {proximal: x, cells: 2, segments: 2, synapses: 2}}`,
	} {
		network, _, err := model.Load([]byte("{inputs: [{name: x, size: 4}], neurons: ["+neurons+"]}"), "net.yaml")
		require.NoError(f, err)
		compiled, err := compiler.Target{}.Compile(network)
		require.NoError(f, err)
		var input []spike.Event
		for tick := range int64(20) {
			input = append(input, spike.At(tick, int32(tick%2)), spike.At(tick, 2+int32(tick%2)))
		}
		jobs = append(jobs, sim.Job{Compiled: compiled, Input: spike.NewRecording(input), Ticks: 20, Seed: 1})
	}
	return jobs
}

func ignore(int64, *spike.Trace) error { return nil }

// sealed returns a file like another, with other contents.
func sealed(t *testing.T, like, contents []byte) []byte {
	file, err := container.Format{Tag: string(like[8:12]), Version: uint32(like[15])}.Encode(msgp.Raw(contents))
	require.NoError(t, err)
	return file
}

func contentsOf(file []byte) []byte { return file[16 : len(file)-4] }

// FuzzState changes what lies under the checksum. From whatever is accepted, the core must go on as the reference does.
func FuzzState(f *testing.F) {
	jobs, file := smallLearners(f), []byte(nil)
	for i, job := range jobs {
		_, state, err := sim.RunAndSave(f.Context(), job, sim.Reference{}, ignore)
		require.NoError(f, err)
		file, err = state.Encode()
		require.NoError(f, err)
		f.Add(uint8(i), contentsOf(file))
		if len(state.Plastic) > 0 { // an arrival that the soma's last spike must have used up
			state.Plastic[0].Age = state.Membranes[0].Age
			file, err = state.Encode()
			require.NoError(f, err)
			f.Add(uint8(i), contentsOf(file))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, contents []byte) {
		var err error
		job := jobs[int(which)%len(jobs)]
		if job.From, err = job.Network.DecodeState(sealed(t, file, contents)); err != nil {
			return
		}
		report, err := sim.Verify(t.Context(), job, sim.Reference{}, sim.Emulator{})
		require.NoError(t, err)
		require.Nil(t, report.Difference)
	})
}

// FuzzCoreDesign does the same to a core's design. Whatever is accepted must end, if only with an error.
func FuzzCoreDesign(f *testing.F) {
	var file []byte
	for _, job := range smallLearners(f) {
		var err error
		file, err = job.Encode()
		require.NoError(f, err)
		f.Add(contentsOf(file))
	}
	f.Fuzz(func(t *testing.T, contents []byte) {
		compiled, err := compiler.Decode(sealed(t, file, contents))
		if err != nil || compiled.Image != nil && compiled.Image.RAMBits() > 1<<24 {
			return
		}
		var input []spike.Event
		for line := range compiled.Network.Inputs {
			input = append(input, spike.At(1, int32(line)))
		}
		_, _ = sim.Verify(t.Context(), sim.Job{Compiled: compiled, Input: spike.NewRecording(input), Ticks: 8}, sim.Reference{}, sim.Emulator{})
	})
}
