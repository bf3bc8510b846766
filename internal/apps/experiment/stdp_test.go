package experiment

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model/spike"
)

func TestThePatternIsHiddenAsInThePaper(t *testing.T) {
	const sections = 400
	h := newHaystack(2)
	var spikes, count [2]float64 // without the pattern, and with it
	var lastSpike [afferents]int64
	var input []spike.Event
	for i := range sections {
		input = h.next(input[:0])
		require.NoError(t, spike.Batch{Spikes: input, Until: h.now()}.Check(h.now()-sectionTicks, afferents))
		for _, s := range input {
			if s.Line() >= patternAfferents {
				require.LessOrEqual(t, s.Tick()-lastSpike[s.Line()], int64(longestSilence))
			}
			lastSpike[s.Line()] = s.Tick()
		}
		kind := 0
		if h.shown[i] {
			kind = 1
			require.False(t, h.shown[i-1])
		}
		spikes[kind], count[kind] = spikes[kind]+float64(len(input)), count[kind]+1
	}
	assert.InDelta(t, 0.25, count[1]/sections, 0.05)
	for kind := range spikes {
		assert.InDelta(t, 64, spikes[kind]/count[kind]/afferents/sectionTicks*second, 2.5, "the rate in Hz gives nothing away")
	}
}

func TestThePapersCriterion(t *testing.T) {
	shown := []bool{false, true, false, true, false, true} // the last third starts at tick 200
	assert.Equal(t, patternScore{Hits: 1, Latency: 4, Succeeds: true, Selective: 0.16}, scorePattern([]int64{55, 110, 160, 254}, shown))
	for failure, spikes := range map[string][]int64{"late": {260}, "false alarm": {249, 254}, "miss": {154}} {
		assert.False(t, scorePattern(spikes, shown).Succeeds, failure)
	}
}

func TestOneNeuronFindsThePattern(t *testing.T) {
	result := shown[stdpResult](t, func(ctx context.Context, seed uint64) (Result, error) { return repeatSTDP(ctx, seed, 2, 45*second) })
	require.Len(t, result.Runs, 2)
	for _, run := range result.Runs { // a tenth of the paper's length, with some 75 presentations to score
		assert.Greater(t, run.Hits, 0.95)
		assert.Zero(t, run.FalseAlarms)
		assert.Less(t, run.Latency, 10.0)
	}
	assert.Less(t, result.MedianSelective, 8.0)
}
