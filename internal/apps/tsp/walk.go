package tsp

import "slices"

// nowhere is the city of a step that has not proposed one yet.
const nowhere = -1

// A Walk is what a ring of groups proposes: for each step, the city whose neuron fired last. It is a tour if it
// comes to every city exactly once; it may rest there for several steps.
type Walk struct {
	steps   []int
	visits  []int // by city, how many steps are there
	lacking int   // cities without a step, and steps without a city
	hops    int   // steps whose city differs from the next step's
}

// NewWalk returns a walk with no proposals.
func NewWalk(cities, steps int) *Walk {
	return &Walk{steps: slices.Repeat([]int{nowhere}, steps), visits: make([]int, cities), lacking: cities + steps}
}

// At returns a step's city, which is negative before its first proposal.
func (w *Walk) At(step int) int { return w.steps[step] }

// Move records a proposal. It reports whether that makes the walk a tour that it was not just before.
func (w *Walk) Move(step, city int) (newTour bool) {
	old := w.steps[step]
	if city == old {
		return false
	}
	wasTour := w.isTour()
	before, after := w.steps[(step+len(w.steps)-1)%len(w.steps)], w.steps[(step+1)%len(w.steps)]
	w.hops += hop(before, city) + hop(city, after) - hop(before, old) - hop(old, after)
	w.steps[step] = city
	if old == nowhere {
		w.lacking--
	} else if w.visits[old]--; w.visits[old] == 0 {
		w.lacking++
	}
	if w.visits[city]++; w.visits[city] == 1 {
		w.lacking--
	}
	// One move from a tour to a tour only shifts a rest.
	return !wasTour && w.isTour()
}

func hop(from, to int) int {
	if from == to {
		return 0
	}
	return 1
}

func (w *Walk) isTour() bool { return w.lacking == 0 && w.hops == len(w.visits) }

// Steps returns the city of each step, until the next Move. A rest adds nothing to their length.
func (w *Walk) Steps() []int { return w.steps }

// Tour returns the cities of a tour in order, from the file's first.
func (w *Walk) Tour() []int {
	first := slices.Index(w.steps, 0)
	return slices.Compact(slices.Concat(w.steps[first:], w.steps[:first]))[:len(w.visits)]
}
