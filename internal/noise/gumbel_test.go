package noise

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGumbelStaysNearItsQuantileAndWithinItsBounds(t *testing.T) {
	var worst, mean float64
	lowest, highest := Gumbel(0), Gumbel(0)
	for draw := range int32(Certain) {
		miss := float64(Gumbel(draw))/Nat + math.Log(-math.Log((float64(draw)+0.5)/Certain))
		worst, mean = max(worst, math.Abs(miss)), mean+miss/Certain
		lowest, highest = min(lowest, Gumbel(draw)), max(highest, Gumbel(draw))
	}
	assert.Less(t, worst, 0.16)
	assert.InDelta(t, 0, mean, 0.001)
	assert.Equal(t, [2]int32{LowestGumbel, HighestGumbel}, [2]int32{lowest, highest})
}

// These are the figures that docs/sampling.md gives. They are exact sums over all pairs of draws.
func TestARaceOfTwoGumbelsFollowsTheSigmoid(t *testing.T) {
	const span = HighestGumbel - LowestGumbel + 1
	var mass [span]float64
	var below [span + 1]float64
	for draw := range int32(Certain) {
		mass[Gumbel(draw)-LowestGumbel] += 1.0 / Certain
	}
	for i, p := range mass {
		below[i+1] = below[i] + p
	}
	var worst, worstOdds float64
	for lead := -10 * Nat; lead <= 10*Nat; lead++ {
		var wins float64
		for i, p := range mass {
			wins += p * below[min(max(i+lead, 0), span)]
		}
		u := float64(lead) / Nat
		worst, worstOdds = max(worst, math.Abs(wins-1/(1+math.Exp(-u)))), max(worstOdds, math.Abs(math.Log(wins/(1-wins))-u))
	}
	assert.Less(t, worst, 0.0007)
	assert.Less(t, worstOdds, 0.008)
}
