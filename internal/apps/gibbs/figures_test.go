package gibbs_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
	"github.com/dendra-hw/dendra/sim"
)

var (
	rounds   = flag.Int("rounds", 1, "how many times the usual number of random cases to try")
	caseSeed = flag.Uint64("cases", 1, "the seed of the random cases")
)

// A score sums up how runs compare with the truth.
type score struct {
	runs, impossible, refused, rough, grouped, bars, covered int
	worst, divergence                                        float64
	times                                                    []time.Duration
}

// try samples a model without the exact check, which could only flatter the figures.
func (s *score) try(t *testing.T, m *factor.Model, truth [][]float64, options gibbs.Options) {
	t.Helper()
	options.Backend, options.Seed = sim.Emulator{}, uint64(len(s.times))
	began := time.Now()
	r, err := gibbs.Unchecked(t.Context(), m, options)
	s.times = append(s.times, time.Since(began))
	if _, unmixed := errors.AsType[*gibbs.UnmixedError](err); unmixed && truth != nil {
		s.refused++
		return
	} else if truth == nil {
		require.ErrorIs(t, err, factor.ErrImpossible)
		s.impossible++
		return
	}
	require.NoError(t, err)
	if s.runs++; r.Rough {
		s.rough++
	}
	if r.Circuit != nil {
		require.NoError(t, r.Circuit.Warnings())
		s.grouped += min(len(r.Circuit.Groups()), 1)
	}
	if r.Joint != nil {
		s.divergence = max(s.divergence, stat.KullbackLeibler(r.Joint, m.Joint()))
	}
	for v, marginal := range r.Marginals {
		for value, p := range marginal.P {
			miss := math.Abs(p - truth[v][value])
			if s.worst = max(s.worst, miss); truth[v][value] == 0 {
				require.Zero(t, p, "an impossible value was drawn")
			} else if m.Evidence[v] == factor.Unknown && truth[v][value] < 1 {
				if s.bars++; miss <= marginal.Error[value] {
					s.covered++
				}
			}
		}
	}
}

func (s *score) coverage() float64 { return float64(s.covered) / float64(s.bars) }

func (s *score) log(t *testing.T) {
	t.Helper()
	slices.Sort(s.times)
	t.Logf("%d answers (%d rough, %d with groups), %d refused, %d impossible; worst miss %.4f, worst KL %.5f; %.1f%% of %d bars cover; median %v, slowest %v",
		s.runs, s.rough, s.grouped, s.refused, s.impossible, s.worst, s.divergence, 100*s.coverage(), s.bars,
		s.times[len(s.times)/2].Round(time.Millisecond), s.times[len(s.times)-1].Round(time.Millisecond))
}

func publicNetwork(t *testing.T, name string) *bayes.Network {
	t.Helper()
	data := os.Getenv("DENDRA_DATA")
	if data == "" {
		t.Skip("DENDRA_DATA is not set")
	}
	file, err := os.Open(filepath.Join(data, "data", "bif", name+".bif"))
	require.NoError(t, err)
	defer file.Close()
	n, err := bayes.Read(file, name)
	require.NoError(t, err)
	return n
}

func TestAsiaHasItsKnownPosteriors(t *testing.T) {
	n := publicNetwork(t, "asia")
	evidence, err := factor.Observe(n.Variables, []string{"asia=yes", "dysp=yes", "xray=yes"})
	require.NoError(t, err)
	truth := enumerate(n.Given(evidence))
	assert.InDeltaSlice(t, []float64{0.39171, 0.44427, 0.62882}, []float64{truth[1][0], truth[3][0], truth[4][0]}, 1e-5)
}

func TestFigureOfPublicNetworks(t *testing.T) {
	// The hardest that are known: the least likely, and those that set modes far apart.
	hard := map[string][][]string{
		"asia":       {{"asia=yes", "dysp=yes", "xray=yes"}, {"either=yes"}, {"either=no", "xray=yes"}, {"either=no", "tub=yes"}},
		"cancer":     {{"Xray=positive", "Dyspnoea=True"}, {"Cancer=True"}},
		"earthquake": {{"JohnCalls=True", "MaryCalls=True"}, {"Burglary=True", "Earthquake=True", "Alarm=False"}},
		"survey":     {{"T=other", "A=old", "O=self"}},
		"sachs": {
			{"Akt=HIGH"}, {"Akt=HIGH", "Erk=LOW"}, {"Jnk=HIGH", "P38=HIGH", "PKC=AVG"},
			{"Akt=LOW", "Jnk=LOW", "P38=LOW", "PIP2=HIGH"}, {"Akt=HIGH", "Jnk=HIGH", "Mek=HIGH", "PKA=HIGH", "Raf=LOW"},
		},
	}
	for name, sets := range hard {
		t.Run(name, func(t *testing.T) {
			n, random := publicNetwork(t, name), rand.New(rand.NewPCG(*caseSeed, 0))
			var s score
			try := func(evidence factor.State) {
				s.try(t, n.Given(evidence), enumerate(n.Given(evidence)), gibbs.Options{})
			}
			for _, set := range append(sets, nil) {
				evidence, err := factor.Observe(n.Variables, set)
				require.NoError(t, err)
				try(evidence)
			}
			for range 2 * *rounds {
				try(randomEvidence(random, n, 1+random.IntN(4)))
			}
			s.log(t)
			assert.Zero(t, s.refused)
			assert.LessOrEqual(t, s.worst, 0.01)
		})
	}
}

func TestFigureOfStrongCouplings(t *testing.T) {
	var s score
	random := rand.New(rand.NewPCG(*caseSeed, 0))
	for i := range 6 * *rounds {
		spread := []float64{1, 2, 4, 8}[i/2%4]
		weight := func() float64 { return spread * random.NormFloat64() }
		if i%5 == 4 {
			weight = always(spread * (0.5 + random.Float64()))
		}
		m := machine(5+i%6, weight, func() float64 { return random.NormFloat64() / 2 })
		s.try(t, m, enumerate(m), gibbs.Options{CountStates: true})
	}
	s.log(t)
	assert.Zero(t, s.refused)
	assert.LessOrEqual(t, s.divergence, 0.001)
	assert.LessOrEqual(t, s.worst, 0.01)
}

func TestFigureOfRandomNetworks(t *testing.T) {
	var s score
	random := rand.New(rand.NewPCG(*caseSeed, 0))
	for range 12 * *rounds {
		n := randomNetwork(random, 6+random.IntN(15))
		m := n.Given(randomEvidence(random, n, 1+random.IntN(5)))
		var truth [][]float64
		if exact, err := m.Eliminate(); err == nil {
			truth = exact.Marginals
		}
		s.try(t, m, truth, gibbs.Options{})
	}
	s.log(t)
	assert.LessOrEqual(t, s.refused, s.runs/10)
	assert.LessOrEqual(t, s.worst, 0.01)
	assert.GreaterOrEqual(t, s.coverage(), 0.92)
}

// In short runs chance is nearly all of the error, so the bars must be neither too narrow nor much too wide.
func TestFigureOfCoverage(t *testing.T) {
	for name, c := range map[string]struct {
		ticks int64
		most  float64
	}{"one chain": {20_000, 0.999}, "many chains": {250_000, 0.99}} {
		t.Run(name, func(t *testing.T) {
			var s score
			random := rand.New(rand.NewPCG(*caseSeed, 0))
			for range 40 * *rounds {
				m := machine(6, func() float64 { return 1.5 * random.NormFloat64() }, random.NormFloat64)
				s.try(t, m, enumerate(m), gibbs.Options{Ticks: c.ticks})
			}
			s.log(t)
			assert.Zero(t, s.refused)
			assert.GreaterOrEqual(t, s.coverage(), 0.92)
			assert.LessOrEqual(t, s.coverage(), c.most)
		})
	}
}
