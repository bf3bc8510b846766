package gibbs_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

var usual = gibbs.Options{Backend: sim.Emulator{}, Seed: 1}

func TestEliminationAndSearchAgreeWithEnumeration(t *testing.T) {
	random, impossible := rand.New(rand.NewPCG(1, 0)), 0
	for range 300 {
		n := randomNetwork(random, 3+random.IntN(6))
		evidence := randomEvidence(random, n, random.IntN(4))
		m, whole := n.Given(evidence), &factor.Model{Variables: n.Variables, Evidence: evidence, Tables: n.Tables}
		truth := enumerate(whole)
		exact, exactErr := m.Eliminate()
		states, searchErr := m.Scatter(3, random)
		if truth == nil {
			require.ErrorIs(t, exactErr, factor.ErrImpossible)
			require.ErrorIs(t, searchErr, factor.ErrImpossible)
			impossible++
			continue
		}
		require.NoError(t, exactErr)
		require.NoError(t, searchErr)
		for v := range truth {
			require.InDeltaSlice(t, truth[v], exact.Marginals[v], 1e-9)
		}
		for _, table := range m.Tables {
			for _, state := range states {
				require.Greater(t, table.Log[table.Index(state)], factor.Never)
			}
		}
	}
	assert.Greater(t, impossible, 10)
}

// copies is a row of variables, each the last but for a slip, with weak evidence at its end.
func copies(length int, slip float64) *factor.Model {
	n := &bayes.Network{}
	v := add(n, 2, nil, fixed(0.3, 0.7))
	for range length {
		v = add(n, 2, []int{v}, parity(slip))
	}
	return given(n, add(n, 2, []int{v}, parity(0.2)), 0)
}

// checksum has evidence on the parity of its causes, so that no one of them can change alone.
func checksum(causes int, slip float64) *factor.Model {
	n := &bayes.Network{}
	var parents []int
	for i := range causes {
		parents = append(parents, add(n, 2, nil, fixed(float64(1+i), 2)))
	}
	return given(n, add(n, 2, parents, parity(slip)), 1)
}

// needle has a cause that is as often off as on. Off, it leaves its effects free; on, it fixes them all.
func needle(effects int) *factor.Model {
	n := &bayes.Network{}
	cause, pairs := add(n, 2, nil, fixed(1, 1)), []int(nil)
	for range effects {
		effect := add(n, 2, []int{cause}, func(given []int, value int) float64 { return float64(1 - given[0]*value) })
		pairs = append(pairs, add(n, 2, []int{effect}, parity(0.499)), 0)
	}
	return given(n, pairs...)
}

func TestModelsThatFreezeAPlainSampler(t *testing.T) {
	for name, m := range map[string]*factor.Model{
		"exact copies":    copies(60, 0),
		"near copies":     copies(16, 1e-5),
		"a checksum":      checksum(6, 0),
		"a near checksum": checksum(5, 1e-6),
		"a needle":        needle(6),
		"a magnet":        machine(10, always(5), always(0.1)),
	} {
		t.Run(name, func(t *testing.T) {
			exact, err := m.Eliminate()
			require.NoError(t, err)
			var s score
			s.try(t, m, exact.Marginals, gibbs.Options{})
			assert.Zero(t, s.refused)
			assert.Less(t, s.worst, 0.01)
		})
	}
}

// Every weight of these magnets lies half way between two that a soma can have.
func TestRoundingFavoursNoMode(t *testing.T) {
	for _, weight := range []float64{0.5 + 1.0/512, 1 + 1.0/512, 3 + 1.0/512} {
		var s score
		m := machine(10, always(weight), always(0))
		s.try(t, m, enumerate(m), gibbs.Options{})
		assert.Zero(t, s.refused)
		assert.Less(t, s.worst, 0.005, weight)
	}
}

func TestChainsInDifferentModesAreRefused(t *testing.T) {
	options := usual
	for _, options.Ticks = range []int64{1000, 1_000_000} {
		_, err := gibbs.Unchecked(t.Context(), machine(24, always(3), always(0.01)), options)
		require.ErrorContains(t, err, "runs from different starts disagree about v0")
	}
}

func TestAModeThatChainsOnlyLeaveIsRefused(t *testing.T) {
	options := usual
	options.Ticks = 200_000
	_, err := gibbs.Sample(t.Context(), needle(20), options)
	require.ErrorContains(t, err, "the chain has not mixed")
}

// No group can hold all the causes, so each keeps its own parity, which moves the marginals only a little.
func TestModesThatHardlyDifferAreRefused(t *testing.T) {
	n := &bayes.Network{}
	var causes []int
	for range 13 {
		causes = append(causes, add(n, 2, nil, fixed(1, 3)))
	}
	options := usual
	options.Ticks = 4_000_000
	_, err := gibbs.Unchecked(t.Context(), given(n, add(n, 2, causes, parity(0)), 1), options)
	require.ErrorContains(t, err, "runs from different starts disagree")
}

func TestARunThatIsTooShortSaysWhatItNeeds(t *testing.T) {
	options := usual
	options.Ticks = 10
	_, err := gibbs.Sample(t.Context(), copies(3, 0.2), options)
	unmixed := &gibbs.UnmixedError{}
	require.ErrorAs(t, err, &unmixed)
	_, err = fmt.Sscanf(unmixed.Fix, "give --ticks at least %d", &options.Ticks)
	require.NoError(t, err)
	r, err := gibbs.Sample(t.Context(), copies(3, 0.2), options)
	require.NoError(t, err)
	assert.Greater(t, r.Marginals[0].Error[0], 0.1)
}

// mixed has a group, single neurons, gates and a forward variable.
func mixed() *factor.Model {
	n := &bayes.Network{}
	a, b, c := add(n, 3, nil, fixed(1, 2, 3)), add(n, 2, nil, fixed(1, 1)), add(n, 2, nil, fixed(2, 1))
	add(n, 2, []int{a, b}, parity(0))
	return given(n, add(n, 2, []int{a, b, c}, parity(0.3)), 0)
}

// A muted back end loses all spikes.
type muted struct{ sim.Backend }

type mutedSession struct{ sim.Session }

func (b muted) Start(ctx context.Context, job sim.Job) (sim.Session, error) {
	session, err := b.Backend.Start(ctx, job)
	return mutedSession{session}, err
}

func (s mutedSession) Run(batch spike.Batch, _ *spike.Trace) (sim.Effort, error) {
	return s.Session.Run(batch, &spike.Trace{})
}

func TestTheAnswerComesFromTheBackEnd(t *testing.T) {
	var samples []factor.State
	options := gibbs.Options{Seed: 7, Ticks: 3000, Record: func() func(factor.State) {
		samples = nil
		return func(state factor.State) { samples = append(samples, slices.Clone(state)) }
	}}
	var first []factor.State
	for _, options.Backend = range []sim.Backend{sim.Emulator{}, sim.Reference{}} {
		r, err := gibbs.Sample(t.Context(), mixed(), options)
		require.NoError(t, err)
		require.Len(t, samples, int(r.Samples))
		if first == nil {
			first = samples
		}
		assert.Equal(t, first, samples, options.Backend.Name())
		zeros := slices.DeleteFunc(slices.Clone(samples), func(state factor.State) bool { return state[0] != 0 })
		assert.InDelta(t, float64(len(zeros))/float64(len(samples)), r.Marginals[0].P[0], 1e-12)
	}
	options.Backend = muted{sim.Emulator{}}
	_, err := gibbs.Sample(t.Context(), mixed(), options)
	require.ErrorContains(t, err, "missed likely states")
}

func TestClampsHoldForOneSweep(t *testing.T) {
	c, err := gibbs.Plain(mixed())
	require.NoError(t, err)
	trial := gibbs.Trial{Backend: sim.Emulator{}, Ticks: 400 * c.Period}
	for i := range 200 {
		trial.Clamps = append(trial.Clamps, gibbs.Clamp{Sweep: int64(1 + 2*i), State: factor.State{i % 3, i % 2, i / 2 % 2}})
	}
	moved := 0
	require.NoError(t, c.Run(t.Context(), trial, func(sweep int64, state factor.State) {
		assert.Equal(t, (state[0]+state[1])%2, state[3], "the forward variable follows within the sweep")
		if held := trial.Clamps[max(sweep-1, 0)/2].State; sweep%2 == 1 {
			assert.Equal(t, held, state[:3])
		} else if !slices.Equal(held, state[:3]) {
			moved++
		}
	}))
	assert.Greater(t, moved, 100)
}

func TestAnyNamesMakeANetworkFile(t *testing.T) {
	m := mixed()
	for v, name := range []string{"1.5 m: \"#", strings.Repeat("é", 300), strings.Repeat("é", 301), "and0", "x"} {
		m.Variables[v].Name = name
	}
	m.Variables[0].Values = []string{"a.b", "a_b", "*/ `module\t"}
	c, err := gibbs.Plain(m)
	require.NoError(t, err)
	text, err := c.Network.YAML()
	require.NoError(t, err)
	design, err := dendra.Read(text, "saved", compiler.Optimised)
	require.NoError(t, err)
	assert.Len(t, design.Network.Synapses, c.Synapses())
	assert.Empty(t, design.Warnings)
}

func TestEvidenceThatSettlesEverything(t *testing.T) {
	n := &bayes.Network{}
	add(n, 2, []int{add(n, 2, nil, fixed(1, 1))}, parity(0))
	r, err := gibbs.Sample(t.Context(), given(n, 1, 1), usual)
	require.NoError(t, err)
	assert.Nil(t, r.Circuit)
	assert.Equal(t, []float64{0, 1}, r.Marginals[0].P)
}

func TestTooLargeANetworkIsRefused(t *testing.T) {
	random, n := rand.New(rand.NewPCG(1, 0)), &bayes.Network{}
	var parents []int
	for range 17 {
		parents = append(parents, add(n, 2, nil, fixed(1, 1)))
	}
	add(n, 2, parents, func([]int, int) float64 { return 1 + random.Float64() })
	_, err := gibbs.Sample(t.Context(), given(n), usual)
	require.ErrorContains(t, err, "more synapses than the limit")
}
