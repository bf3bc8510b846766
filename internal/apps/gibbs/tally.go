package gibbs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/noise"
)

const (
	chains = 32
	// quantile is Student's t for 95% and that many chains.
	quantile = 2.04
	// mostDiscord is how many times as much chains may vary as a chain's halves suggest. Chance does that once in 10^6.
	mostDiscord = 6
	// resolution is how far the rounding of weights and noise may move a marginal's log-odds.
	resolution = 2.0 / noise.Nat
	// mostJointStates is the size of the largest joint distribution that is counted.
	mostJointStates = 1 << 12
)

// A tally counts the values that each half of each chain takes.
type tally struct {
	*factor.Model
	firsts  []int // for each variable, where its values start in a row of counts
	counts  [][]int64
	samples []int64      // for each half
	whole   factor.Table // the layout of the joint counts
	joint   [2][]int64   // for the even and the odd chains
}

func newTally(m *factor.Model, chains int, joint bool) *tally {
	t, values, states := &tally{Model: m, samples: make([]int64, 2*chains)}, 0, 1.0
	for v, variable := range m.Variables {
		if t.firsts, values = append(t.firsts, values), values+len(variable.Values); m.Evidence[v] == factor.Unknown {
			states *= float64(len(variable.Values))
		}
	}
	for range t.samples {
		t.counts = append(t.counts, make([]int64, values))
	}
	if joint && states <= mostJointStates {
		t.whole = factor.NewTable(m.Variables, m.Unobserved()...)
		t.joint = [2][]int64{make([]int64, len(t.whole.Log)), make([]int64, len(t.whole.Log))}
	}
	return t
}

func (t *tally) add(half int, state factor.State) {
	t.samples[half]++
	counts := t.counts[half]
	for v, value := range state {
		counts[t.firsts[v]+value]++
	}
	if joint := t.joint[half/2%2]; joint != nil {
		joint[t.whole.Index(state)]++
	}
}

func (t *tally) total() (samples int64) {
	for _, n := range t.samples {
		samples += n
	}
	return samples
}

// A Marginal is what the samples say of one variable.
type Marginal struct {
	P, Error []float64 // for each value: its share of the samples, and half the width of its 95% interval
	// Memory is how many sweeps make one independent sample of the slowest value.
	Memory float64

	memories []float64 // for each value
}

// marginals measures how well the chains agree, and their halves. A single chain takes that from a longer run instead.
func (t *tally) marginals(longer []Marginal, unreached float64) []Marginal {
	marginals, samples, slowest := make([]Marginal, len(t.Variables)), float64(t.total()), 1.0
	for v, variable := range t.Variables {
		m := &marginals[v]
		for value := range variable.Values {
			p, byChains, byHalves := t.spread(t.firsts[v] + value)
			if longer != nil {
				byChains, byHalves = longer[v].Memory, longer[v].Memory
			}
			m.P, m.memories, m.Memory = append(m.P, p), append(m.memories, max(byChains, 1)), max(m.Memory, byHalves, 1)
		}
		slowest = max(slowest, m.Memory)
	}
	for v := range marginals {
		m := &marginals[v]
		m.Error = make([]float64, len(m.P))
		for value, p := range m.P {
			if t.Evidence[v] == factor.Unknown {
				// A value that was seldom or never seen may still have three in so many independent samples.
				m.Error[value] = math.Hypot(m.scatter(value, samples), resolution*p*(1-p)) + 3*slowest/samples + unreached
			}
		}
	}
	return marginals
}

// scatter is the part of an error that more samples would shrink.
func (m *Marginal) scatter(value int, samples float64) float64 {
	return quantile * math.Sqrt(m.P[value]*(1-m.P[value])*m.memories[value]/samples)
}

// spread returns a value's share, and its memory as the variance among chains and among halves shows it: that over
// what independent samples would give.
func (t *tally) spread(column int) (p, byChains, byHalves float64) {
	halves, wholes := make([]float64, len(t.samples)), make([]float64, len(t.samples)/2)
	var count, varied int64
	for i, counts := range t.counts {
		count += counts[column]
		halves[i] = float64(counts[column]) / float64(t.samples[i])
		if wholes[i/2] += halves[i] / 2; 0 < halves[i] && halves[i] < 1 {
			varied++
		}
	}
	samples := float64(t.total())
	if p = float64(count) / samples; p == 0 || p == 1 {
		return p, 0, 0
	}
	independent, within := p*(1-p)/samples, 0.0
	for pair := range slices.Chunk(halves, 2) {
		within += stat.Variance(pair, nil) / float64(len(wholes)*len(halves)) / independent
	}
	byChains = stat.Variance(wholes, nil) / float64(len(wholes)) / independent
	if varied >= chains && byChains > mostDiscord*max(within, 1) {
		return p, byChains, samples / float64(len(halves)) // each chain keeps to a mode, however little they differ
	}
	return p, byChains, stat.Variance(halves, nil) / float64(len(halves)) / independent
}

// distribution returns each joint state's share of the samples, or nil if they were not counted. It also returns the
// divergence from the truth that chance alone should cause, which is about that of the even chains from the odd ones.
func (t *tally) distribution() (shares []float64, divergence float64) {
	if t.joint[0] == nil {
		return nil, 0
	}
	samples := float64(t.total())
	var even, odd []float64
	for i := range t.joint[0] {
		a, b := float64(t.joint[0][i])/samples, float64(t.joint[1][i])/samples
		even, odd, shares = append(even, 2*a), append(odd, 2*b), append(shares, a+b)
	}
	return shares, stat.JensenShannon(even, odd)
}
