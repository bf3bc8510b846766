package tsp

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/sim"
)

// optimum is Held and Karp's dynamic programme.
func optimum(in *Instance) float64 {
	n := len(in.Cities)
	shortest := make([][]float64, 1<<n) // by the set visited, then by the last city
	for set := range shortest {
		shortest[set] = slices.Repeat([]float64{math.Inf(1)}, n)
	}
	shortest[0][0] = 0
	for set, ends := range shortest {
		for last, length := range ends {
			for next := range n {
				if set>>next&1 == 0 && next != last {
					shortest[set|1<<next][next] = min(shortest[set|1<<next][next], length+in.Distance(last, next))
				}
			}
		}
	}
	return shortest[1<<n-1][0]
}

func withDistances(n int, distance func(from, to int) float64) *Instance {
	in := &Instance{Cities: numbered(n), distances: square(n)}
	for from := range n {
		for to := range n {
			if from != to {
				in.distances[from][to] = distance(from, to)
			}
		}
	}
	return in
}

func withPoints(n int, place func(i int) point) *Instance {
	points := make([]point, n)
	for i := range points {
		points[i] = place(i)
	}
	return &Instance{Cities: numbered(n), distances: metric(euclidean).table(points), chart: chart{points: points}}
}

// visited returns the tour that a walk is, if it is one.
func visited(steps []int, cities int) []int {
	order := slices.Compact(slices.Clone(steps))
	if len(order) > 1 && order[0] == order[len(order)-1] {
		order = order[1:]
	}
	if len(order) != cities || slices.Contains(order, nowhere) || len(slices.Compact(slices.Sorted(slices.Values(order)))) != cities {
		return nil
	}
	first := slices.Index(order, 0)
	return slices.Concat(order[first:], order[:first])
}

func TestAWalkAnnouncesEachNewTour(t *testing.T) {
	const cities, steps = 4, 6
	source, walk := rand.New(rand.NewPCG(1, 1)), NewWalk(cities, steps)
	var before []int
	tours := 0
	for range 50_000 {
		isNew := walk.Move(source.IntN(steps), source.IntN(cities))
		now := visited(walk.Steps(), cities)
		require.Equal(t, now != nil && !slices.Equal(now, before), isNew, walk.Steps())
		if before = now; isNew {
			require.Equal(t, now, walk.Tour())
			tours++
		}
	}
	assert.Greater(t, tours, 1000)
}

func TestTheEnergyOfATourIsItsLength(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	in := withDistances(6, func(int, int) float64 { return 50 + 50*source.Float64() })
	plan := in.Plan(1000)
	flat, warnings, err := plan.Network().Elaborate()
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.EqualValues(t, plan.Steps, flat.Schedule.Period, "one step takes its turn in each tick")
	for range 20 {
		order := source.Perm(6)
		steps := slices.Insert(slices.Insert(slices.Clone(order), 4, order[4]), 1, order[1])
		energy := 0.0
		for step, city := range steps {
			for _, s := range flat.SynapsesOf(flat.Neurons[step*6+city].Soma) {
				if from := int(s.Source - flat.Spiker(0)); steps[from/6] == from%6 {
					energy -= float64(s.Weight) / flat.Schedule.Scale * plan.Spacing / 2
				}
			}
		}
		assert.InDelta(t, in.Length(order)+2*(plan.Crowding-plan.Resting), energy, 0.05)
	}
}

func TestSmallInstancesOfEveryShapeAreSolved(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 3))
	scatter := func(side float64) point { return point{side * source.Float64(), side * source.Float64()} }
	for _, c := range []struct {
		name  string
		in    *Instance
		slack float64 // distances without the triangle inequality are harder
	}{
		{name: "three", in: Random(3, 1)},
		{name: "scattered", in: Random(13, 1)},
		{name: "tiny unit", in: withPoints(10, func(int) point { return scatter(1e-9) })},
		{name: "huge unit", in: withPoints(10, func(int) point { return scatter(1e12) })},
		{name: "line", in: withPoints(12, func(i int) point { return point{float64(i * 5 % 12)} })},
		{name: "grid", in: withPoints(12, func(i int) point { return point{float64(i % 3), float64(i % 4)} })},
		{name: "one place", in: withPoints(12, func(int) point { return point{} })},
		{name: "shared places", in: withPoints(12, func(i int) point { return point{float64(i % 4), float64(i % 4 * (i % 4))} })},
		{name: "clusters", in: withPoints(12, func(i int) point { return point{1000*float64(i%3) + source.Float64(), 1000 * float64(i%2)} })},
		{name: "one-way ring", in: withDistances(9, func(from, to int) float64 { return float64((to - from + 9) % 9) })},
		{name: "barred ways", slack: 0.05, in: withDistances(9, func(from, to int) float64 {
			if (from+to)%4 == 0 {
				return 1e9
			}
			return float64(10 + from*to%7)
		})},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, err := Solve(t.Context(), c.in, Run{sim.Emulator{}, c.in.DefaultTicks(), 1})
			require.NoError(t, err)
			assert.Equal(t, s.Tour, visited(s.Tour, len(c.in.Cities)))
			assert.InDelta(t, c.in.Length(s.Tour), s.Best().Length, 0)
			assert.LessOrEqual(t, s.Best().Length, (1.001+c.slack)*optimum(c.in))
			assert.False(t, s.Strict)
			var picture strings.Builder
			require.NoError(t, s.Plot().Write(&picture, plot.SVG))
			assert.NotContains(t, picture.String(), ",NaN")
		})
	}
}

func TestTheTourIsTheBestThatTheReferenceVisits(t *testing.T) {
	const cities, ticks = 16, 500 // too few for the optimum, which a search on the host would give away
	in := Random(cities, 2)
	s, err := Solve(t.Context(), in, Run{sim.Emulator{}, ticks, 7})
	require.NoError(t, err)
	require.Greater(t, s.Best().Length, optimum(in))

	flat, _, err := s.Network().Elaborate()
	require.NoError(t, err)
	network, steps := ref.New(flat, 7), slices.Repeat([]int{nowhere}, s.Steps)
	best, bestTour := Record{Length: math.Inf(1)}, []int(nil)
	for tick := range int64(ticks) {
		network.Step(nil)
		for neuron, tree := range flat.Neurons {
			if network.Moments[tree.Soma].Fired {
				steps[neuron/cities] = neuron % cities
			}
		}
		if tour := visited(steps, cities); tour != nil && in.Length(tour) < best.Length {
			best, bestTour = Record{tick, in.Length(tour)}, tour
		}
	}
	assert.Equal(t, best, s.Best())
	assert.Equal(t, bestTour, s.Tour)
}

func TestAStricterNetworkRunsIfDetoursAlwaysPay(t *testing.T) {
	const cities, hubs = 40, 4
	in := withDistances(cities, func(from, to int) float64 {
		if min(from, to) < hubs {
			return 1
		}
		return 100
	})
	s, err := Solve(t.Context(), in, Run{sim.Emulator{}, 50_000, 1})
	require.NoError(t, err)
	assert.True(t, s.Strict)
	assert.InDelta(t, 2*hubs+100*(cities-2*hubs), s.Best().Length, 0)
}

func TestTooShortARunGivesNoTour(t *testing.T) {
	_, err := Solve(t.Context(), Random(10, 1), Run{sim.Emulator{}, 5, 1})
	assert.ErrorIs(t, err, ErrNoTour)
}
