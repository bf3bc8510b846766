package tsp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// near is how many of a city's nearest neighbours describe its surroundings.
const near = 3

// scales are the lengths from which all of a network's parameters follow.
type scales struct {
	spacing float64 // between a typical city and its nearest neighbours; above 0
	gap     float64 // between clusters, if there are enough of them for their order to matter
	far     float64 // a way that is longer has no place in a good tour, and counts as this long
	detour  float64 // what passing through a third city typically saves; 0 under the triangle inequality
}

func (in *Instance) scales() scales {
	links := in.spanningTree()
	slices.Sort(links)
	total := floats.Sum(links)
	var spacings []float64
	for city := range in.Cities {
		for _, next := range in.nearest(city, in.Distance) {
			spacings = append(spacings, in.Distance(city, next))
		}
	}
	slices.Sort(spacings)
	// Within tight clusters, distances too small to matter to the whole tour are not worth resolving.
	s := scales{spacing: max(spacings[len(spacings)/2], total/float64(8*len(links))), gap: links[max(0, len(links)-3)]}
	all := slices.Concat(in.distances...)
	longest := slices.Max(all)
	if s.spacing == 0 {
		s.spacing = slices.Min(append(slices.DeleteFunc(all, func(d float64) bool { return d == 0 }), math.Max(longest, 1)))
	}
	s.spacing = max(s.spacing, 1/(MaxMagnitude*MaxMagnitude))
	s.far = min(longest, max(4*total, float64(len(in.Cities))*s.spacing))
	s.detour = in.detour(s.far)
	return s
}

// nearest returns the cities to which the distance from one is least.
func (in *Instance) nearest(city int, distance func(from, to int) float64) []int {
	distances, order := make([]float64, len(in.Cities)), make([]int, len(in.Cities))
	for other := range distances {
		distances[other] = distance(city, other)
	}
	distances[city] = math.Inf(1)
	floats.ArgsortStable(distances, order)
	return order[:min(near, len(order)-1)]
}

// spanningTree returns the lengths of the shortest links that connect all cities, each taken in its shorter direction.
func (in *Instance) spanningTree() (links []float64) {
	reach := slices.Repeat([]float64{math.Inf(1)}, len(in.Cities))
	joined := make([]bool, len(in.Cities))
	for latest := 0; len(links) < len(in.Cities)-1; {
		joined[latest], reach[latest] = true, math.Inf(1)
		for city := range reach {
			if !joined[city] {
				reach[city] = min(reach[city], in.Distance(latest, city), in.Distance(city, latest))
			}
		}
		latest = floats.MinIdx(reach)
		links = append(links, reach[latest])
	}
	return links
}

// detour returns by how much, on average, two of a city's neighbours are closer through it than directly.
func (in *Instance) detour(far float64) float64 {
	saved, pairs := 0.0, 0
	for city := range in.Cities {
		onward := in.nearest(city, in.Distance)
		for _, from := range in.nearest(city, func(to, from int) float64 { return in.Distance(from, to) }) {
			for _, to := range onward {
				saved += max(0, min(in.Distance(from, to), far)-in.Distance(from, city)-in.Distance(city, to))
				pairs++
			}
		}
	}
	return saved / float64(pairs)
}

// bestDetour returns the most that passing through a third city saves anywhere.
func (in *Instance) bestDetour(far float64) (saved float64) {
	for from, onward := range in.distances {
		for city, first := range onward {
			for to, second := range in.distances[city] {
				saved = max(saved, min(in.Distance(from, to), far)-first-second)
			}
		}
	}
	return saved
}
