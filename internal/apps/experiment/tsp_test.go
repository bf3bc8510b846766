package experiment

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/tsp"
	"github.com/dendra-hw/dendra/internal/noise"
)

func TestSpikesReachAShortTourInFewerChanges(t *testing.T) {
	result := shown[raceResult](t, func(ctx context.Context, seed uint64) (Result, error) {
		return race{Trials: 9, Limit: 50_000}.run(ctx, tsp.Random(20, 1), "generated", seed)
	})
	for target := range result.Targets {
		require.Positive(t, result.Spiking.Medians[target])
		assert.Less(t, result.Spiking.Medians[target], result.EverySpike.Medians[target])
		assert.Less(t, 2*result.Spiking.Medians[target], result.Boltzmann.Medians[target])
	}
	assert.Greater(t, result.Spiking.meanJump(), result.Boltzmann.meanJump())

	var text strings.Builder
	result.Print(&text)
	assert.Contains(t, text.String(), "20 random cities (generated)")
}

// The rival must be a true Boltzmann machine: weighted by how long each lasts, its states follow exp(-energy).
func TestTheRivalSamplesTheBoltzmannDistribution(t *testing.T) {
	in := tsp.Random(3, 1)
	plan := in.Plan(1000)
	plan.Temperatures, plan.Crowding = []float64{plan.Spacing}, plan.Spacing
	design, err := dendra.Compile(plan.Network())
	require.NoError(t, err)
	c := newCourse(in, design, nil).biased(1)

	type state [5]int
	require.Len(t, state{}, c.steps)
	energy := func(s state) (sum float64) {
		for step, city := range s {
			if city == nobody {
				continue
			}
			sum -= float64(c.bias)
			for _, to := range c.fanOut.Of(int32(3*step + city)) {
				if s[to.neuron/3] == int(to.neuron%3) {
					sum -= float64(to.weight) / 2
				}
			}
		}
		return sum / noise.Nat
	}
	trial, machine := c.start(), gibbs{source: rand.New(rand.NewPCG(1, 1))}
	lasted, total := map[state]float64{}, 0.0
	for range 400_000 {
		before := state(trial.on)
		require.True(t, machine.change(trial))
		stay := 1 / machine.chances[len(machine.chances)-1]
		lasted[before], total = lasted[before]+stay, total+stay
	}
	partition, distance := 0.0, 0.0
	for s := range lasted {
		partition += math.Exp(-energy(s))
	}
	for s, time := range lasted {
		distance += math.Abs(time/total-math.Exp(-energy(s))/partition) / 2
	}
	assert.Greater(t, len(lasted), 900)
	assert.Less(t, distance, 0.03)
}
