// Package tsp finds short round trips with a network of stochastic neurons. The host reads the instance, builds the
// network and watches its spikes; it neither seeds nor improves a tour. docs/tsp.md has the method and figures.
package tsp

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// The limits of an instance.
const (
	MinCities    = 3
	MaxCities    = 110  // the network's synapses grow with the cube
	MaxMagnitude = 1e12 // of a coordinate or distance, which keeps sums of whole distances exact
	MaxFileBytes = 16 << 20
)

// A City is a place to visit.
type City struct {
	Number int    // as in the file
	Name   string // may be empty
}

// An Instance is a set of cities with the distances between them. Its methods know a city by its index.
type Instance struct {
	Name   string
	Cities []City
	Unit   string   // of the distances, if it is known
	Notes  []string // what the file's author may not expect

	distances [][]float64 // by origin, then destination; 0 on the diagonal
	chart     chart
}

// A chart says where to draw the cities.
type chart struct {
	points     []point // nil if the file has only distances
	geographic bool    // the points are degrees north and east
}

// Distance returns the length of the way from one city to another.
func (in *Instance) Distance(from, to int) float64 { return in.distances[from][to] }

// Length returns the length of a round trip through the cities in the given order.
func (in *Instance) Length(order []int) (length float64) {
	for i, city := range order {
		length += in.Distance(city, order[(i+1)%len(order)])
	}
	return length
}

// Format writes a length with its unit.
func (in *Instance) Format(length float64) string {
	text := strconv.FormatFloat(length, 'f', -1, 64)
	if length != float64(int64(length)) {
		text = strconv.FormatFloat(length, 'g', max(7, len(strconv.Itoa(int(length)))), 64)
	}
	if in.Unit != "" {
		text += " " + in.Unit
	}
	return text
}

// Random returns cities scattered evenly over a square of side 1,000.
func Random(cities int, seed uint64) *Instance {
	source := rand.New(rand.NewPCG(seed, 0))
	points := make([]point, cities)
	for i := range points {
		points[i] = point{float64(source.IntN(1000)), float64(source.IntN(1000))}
	}
	return &Instance{
		Name: fmt.Sprintf("%d random cities", cities), Cities: numbered(cities),
		distances: rounded(euclidean).table(points), chart: chart{points: points},
	}
}

// numbered returns cities with the numbers 1 to n.
func numbered(n int) []City {
	cities := make([]City, n)
	for i := range cities {
		cities[i].Number = i + 1
	}
	return cities
}

func square(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
	}
	return rows
}
