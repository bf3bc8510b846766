package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

func loadSoma(t *testing.T, keys string) *model.Flat {
	t.Helper()
	return load(t, "{inputs: [{name: a, size: 2000}], neurons: [{name: n, "+keys+"}]}")
}

func TestRealNumbersBecomeIntegers(t *testing.T) {
	for keys, want := range map[string]struct {
		scale             float64
		threshold, weight int32
	}{
		"lif: {threshold: 7, bits: 4}, synapses: [{from: a.0, weight: -7}]":                {1, 7, -7},
		"lif: {}, synapses: [{from: a.0, weight: 0.1}]":                                    {10, 10, 1},
		"lif: {strict: true}, synapses: [{from: a.0, weight: 0.25}]":                       {100, 101, 25},
		"lif: {tau: 20ms}, synapses: [{from: a.0, weight: 0.1}]":                           {1 << 18, 1 << 18, 26214},
		"lif: {tau: 20ms, threshold: 3, bits: 12}, synapses: [{from: a.0}]":                {32, 96, 32},
		"lif: {tau: 20ms, weight_bits: 4}, synapses: [{from: a.0, weight: 0.3}]":           {1 << 18, 1 << 18, 5 << 14},
		"lif: {tau: 20ms, weight_bits: 4}, synapses: [{from: a.0, weight: 0.49}]":          {1 << 18, 1 << 18, 7 << 14},
		"lif: {tau: 20ms, threshold: 4096, scale: 1}, synapses: [{from: a.0, weight: 20}]": {1, 4096, 20},
		"lif: {tau: 20ms}, synapses: [{from: a}]":                                          {1 << 17, 1 << 17, 1 << 17}, // the drive must fit
	} {
		flat := loadSoma(t, keys)
		require.NoError(t, flat.Check(), keys)
		assert.InDelta(t, want.scale, flat.Membranes[0].Scale, 0, keys)
		assert.Equal(t, want.threshold, flat.Membranes[0].Threshold, keys)
		assert.Equal(t, want.weight, flat.Synapses[0].Weight, keys)
	}
}

func TestSlowLeaksKeepTheirTimeConstant(t *testing.T) {
	for tau, ticks := range map[string]float64{"0.5ms": 0.5, "1.5": 1.5, "2.5ms": 2.5, "20ms": 20, "1s": 1000, "60s": 60_000} {
		decay := float64(loadSoma(t, "lif: {bias: 1, tau: "+tau+"}").Membranes[0].Decay) / model.NoDecay
		assert.InEpsilon(t, ticks, -1/math.Log(decay), 2e-4, tau)
	}
}

func TestDefaultWidthsFollowTheFloatModel(t *testing.T) {
	for _, tau := range []float64{4, 20, 200, 400} {
		unit := 8 / (tau * tau) // so that the potential is of the order of the threshold
		flat := loadSoma(t, fmt.Sprintf("lif: {tau: %v, tau_syn: %v}, synapses: [{from: a.0, weight: %g}, {from: a.1, weight: %g}]",
			tau, tau/4, unit, -unit/2))
		network, r := ref.New(flat, 1), rand.New(rand.NewPCG(1, 2))
		var v, current, arriving float64
		for range 3000 {
			current = current*math.Exp(-4/tau) + arriving
			v = v*math.Exp(-1/tau) + current
			input := r.Int32N(max(8, int32(200/tau)))
			arriving = map[int32]float64{0: unit, 1: -unit / 2}[input]
			if network.Step([]int32{input}); network.Moments[0].Fired {
				v = 0
			}
			require.InDelta(t, v, float64(network.Membranes[0].Potential)/flat.Membranes[0].Scale, 2e-3, "tau %v", tau)
		}
	}
}

func TestARunOutlastsTheLastSpike(t *testing.T) {
	for _, keys := range []string{
		"lif: {tau: 50ms, tau_syn: 30ms}, synapses: [{from: a.0, weight: 2}]",
		"lif: {reset: subtract}, refractory: 3, synapses: [{from: a.0, weight: 40}]",
		"lif: {tau: 100ms, reset: subtract}, synapses: [{from: a.0, weight: 40}]",
	} {
		flat := loadSoma(t, keys)
		network := ref.New(flat, 1)
		var last int64
		for network.Step([]int32{0}); network.Now < 5000; network.Step(nil) {
			if network.Moments[0].Fired {
				last = network.Now - 1
			}
		}
		assert.Greater(t, last, int64(20), keys)
		assert.Less(t, last, flat.Reach(), keys)
	}
}
