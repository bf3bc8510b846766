package sim_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/random"
)

// learningJob puts a case on a core. Every other core has room to spare, and delays so short that they take relays.
func learningJob(t *testing.T, c random.Case, number uint64, ticks int64) sim.Job {
	t.Helper()
	network, _, err := c.Network.Elaborate()
	require.NoError(t, err)
	compiled, err := compiler.Target{}.Compile(network)
	require.NoError(t, err)
	spare := compiler.Target{Headroom: 5, Parameters: []core.Parameter{{Name: "DELAY", Value: 1 + int32(number%5)}}}
	if other, err := spare.Compile(network); err == nil && number%2 == 1 {
		compiled = other
	}
	return sim.Job{Compiled: compiled, Input: spike.NewRecording(c.Spikes), Ticks: min(c.Ticks, ticks), Seed: network.Seed, Switches: c.Switches, Plateaus: true}
}

// piece runs a job's ticks from one up to another, and returns its spikes by the whole run's clock.
func piece(t *testing.T, job sim.Job, backend sim.Backend, from *model.State, until int64) (spikes []spike.Event, last *model.State) {
	t.Helper()
	_, last, err := sim.RunAndSave(t.Context(), resumed(t, job, from, until), backend, func(_ int64, trace *spike.Trace) error {
		for _, s := range trace.Spikes {
			spikes = append(spikes, s+spike.At(from.Tick, 0))
		}
		return nil
	})
	require.NoError(t, err)
	return spikes, last
}

func resumed(t *testing.T, job sim.Job, from *model.State, until int64) sim.Job {
	t.Helper()
	input, err := job.Input.Spikes()
	require.NoError(t, err)
	_, input = spike.Split(input, from.Tick)
	for i := range input {
		input[i] -= spike.At(from.Tick, 0)
	}
	job.Input, job.Ticks, job.From, job.Switches = spike.NewRecording(input), until-from.Tick, from, slices.Clone(job.Switches)
	for i, tick := range job.Switches {
		job.Switches[i] = max(tick-from.Tick, 0)
	}
	return job
}

func TestTheCoreLearnsAsTheReferenceDoes(t *testing.T) {
	learned := 0
	for number := range uint64(60) {
		report, err := sim.Verify(t.Context(), learningJob(t, random.Learning(number), number, 400), sim.Reference{}, sim.Emulator{})
		require.NoError(t, err)
		require.Nil(t, report.Difference, "case %d: %v", number, report.Difference)
		learned += int(min(report.Learned, 1))
	}
	assert.Greater(t, learned, 30)
}

func TestARunThatChangesBackEndsEqualsTheWhole(t *testing.T) {
	for name, example := range map[string]func(uint64) random.Case{"STDP": random.Learning, "HTM": random.Memory} {
		for number := range uint64(40) {
			job := learningJob(t, example(number), number, 200)
			state := job.Network.NewState(job.Seed)
			wholeSpikes, wholeState := piece(t, job, sim.Reference{}, state, job.Ticks)
			var spikes, more []spike.Event
			for i, percent := range []int64{0, 17, 30, 31, 50, 50, 77, 90, 100} {
				more, state = piece(t, job, []sim.Backend{sim.Emulator{}, sim.Emulator{}, sim.Reference{}}[i%3], state, job.Ticks*percent/100)
				spikes = append(spikes, more...)
			}
			require.Equal(t, wholeSpikes, spikes, "%s case %d", name, number)
			require.Nil(t, job.Network.Discrepancy(wholeState, state), "%s case %d", name, number)
			want, err := wholeState.Encode()
			require.NoError(t, err)
			got, err := state.Encode()
			require.NoError(t, err)
			require.True(t, slices.Equal(want, got), "%s case %d: the files differ", name, number)
		}
	}
}

func TestTheVerilogLearnsAndResumes(t *testing.T) {
	for number := range uint64(4) {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			job := learningJob(t, random.Learning(number), number, 80)
			if number%3 > 0 {
				_, state := piece(t, job, sim.Reference{}, job.Network.NewState(job.Seed), 37)
				job = resumed(t, job, state, job.Ticks)
			}
			report, err := sim.Verify(t.Context(), job, sim.Reference{}, sim.Emulator{}, sim.Icarus())
			require.NoError(t, err)
			require.Nil(t, report.Difference, "%v", report.Difference)
			assert.True(t, report.Clocked)
		})
	}
}

// Each silence is near a whole number of the core's epochs, which are 16 ticks here.
func TestNoSilenceMakesAFalsePairing(t *testing.T) {
	network, _, err := model.Load([]byte(`
inputs: [{name: pre}, {name: teacher}]
neurons:
  - name: post
    lif: {decay: 0, threshold: 1000, scale: 1}
    stdp: {max: 200, a_plus: 64, a_minus: 32, tau_plus: 1.4, tau_minus: 1.4}
    synapses: [{from: pre, weight: 100}, {from: teacher, weight: 1000, plastic: false}]
`), "pair.yaml")
	require.NoError(t, err)
	compiled, err := compiler.Compile(network, compiler.Optimised)
	require.NoError(t, err)
	var input []spike.Event
	var tick int64
	for _, silence := range []int64{16, 32, 48, 64, 128} {
		for _, extra := range []int64{0, 1, 3} {
			input = append(input, spike.At(tick, 0), spike.At(tick+silence+extra, 1))
			tick += 2 * (silence + extra)
		}
	}
	job := sim.Job{Compiled: compiled, Input: spike.NewRecording(input), Ticks: tick}
	for _, backend := range []sim.Backend{sim.Reference{}, sim.Emulator{}, sim.Icarus()} {
		spikes, state := piece(t, job, backend, network.NewState(1), tick)
		assert.Len(t, spikes, len(input)/2, backend.Name())
		assert.EqualValues(t, 100, state.Plastic[0].Weight, backend.Name())
	}
}

// forgetful is the reference, but for the last bit of one weight.
type forgetful struct{ sim.Reference }

type forgetfulSession struct {
	sim.Session
	sim.Learner
}

func (f forgetful) Start(ctx context.Context, job sim.Job) (sim.Session, error) {
	s, err := f.Reference.Start(ctx, job)
	return forgetfulSession{s, s.(sim.Learner)}, err
}

func (s forgetfulSession) State() (*model.State, error) {
	state, err := s.Learner.State()
	state.Plastic[0].Weight ^= 1
	return state, err
}

func TestAVectorHoldsWhatWasLearned(t *testing.T) {
	job := learningJob(t, random.Learning(0), 0, 300)
	job.Switches = []int64{100, 150}
	recorded, err := sim.Record(t.Context(), job)
	require.NoError(t, err)
	data, err := recorded.Encode()
	require.NoError(t, err)
	vector, err := sim.DecodeVector(data)
	require.NoError(t, err)
	job, err = vector.Job(compiler.Optimised)
	require.NoError(t, err)

	report, err := sim.Verify(t.Context(), job, vector, sim.Emulator{})
	require.NoError(t, err)
	assert.Equal(t, sim.Agree, report.Verdict)
	report, err = sim.Verify(t.Context(), job, vector, forgetful{})
	require.NoError(t, err)
	require.Equal(t, sim.Differ, report.Verdict)
	assert.Equal(t, "synapse", report.Difference.Kind)
}
