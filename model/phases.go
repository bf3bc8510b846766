package model

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dendra-hw/dendra/internal/graph"
)

// An influence is an arbiter whose choice reaches some soma, and the most ticks that it takes to get there.
type influence struct {
	arbiter int32
	lag     int64
}

// A tracer follows synapses back to the arbiters, also through somas that count pulses.
type tracer struct {
	*Flat
	relayed map[int32][]influence // by neuron; nil while it is being traced, which cuts loops
}

// influences lists what acts on a run of neurons.
func (t *tracer) influences(first, end int32) (list []influence) {
	lags := map[int32]int64{}
	for _, s := range t.Synapses[t.FirstSynapse(t.FirstNode(first)):t.Nodes[t.Neurons[end-1].Soma].SynapseEnd] {
		neuron := s.Source - t.Spiker(0)
		if neuron < 0 {
			continue
		}
		switch tree := &t.Neurons[neuron]; t.Nodes[tree.Soma].Kind {
		case SamplingSoma:
			if lags[tree.Arbiter] < int64(s.Delay) {
				lags[tree.Arbiter] = int64(s.Delay)
			}
		case PlateauSoma:
			lingers := int64(s.Delay) + int64(max(s.Pulse, t.Nodes[tree.Soma].Length)) - 1
			for _, earlier := range t.relayedBy(neuron) {
				lags[earlier.arbiter] = max(lags[earlier.arbiter], earlier.lag+lingers)
			}
		default: // a soma with state of its own remembers without bound, so no phase could wait for it
		}
	}
	for _, arbiter := range slices.Sorted(maps.Keys(lags)) {
		list = append(list, influence{arbiter, lags[arbiter]})
	}
	return list
}

func (t *tracer) relayedBy(neuron int32) []influence {
	if _, seen := t.relayed[neuron]; !seen {
		t.relayed[neuron] = nil
		t.relayed[neuron] = t.influences(neuron, neuron+1)
	}
	return t.relayed[neuron]
}

// assignPhases lets no arbiter take its turn while the choice of another is still on its way to it. Where the file
// gives the period or the phases, it checks that instead.
func (e *elaborator) assignPhases() {
	t, heeded := tracer{&e.Flat, map[int32][]influence{}}, make([][]influence, len(e.Arbiters))
	for i, a := range e.Arbiters {
		heeded[i] = slices.DeleteFunc(t.influences(a.First, a.First+a.Size), func(in influence) bool { return in.arbiter == int32(i) })
	}
	if slices.ContainsFunc(e.contests, func(c contest) bool { return c.Phase != nil }) {
		e.takePhases()
	} else {
		e.spreadPhases(heeded)
	}
	if len(e.problems) == 0 {
		e.warnOfCollision(heeded)
	}
}

func (e *elaborator) takePhases() {
	var last int32
	for i, c := range e.contests {
		phase := int32(valueOr(c.Phase, 0))
		if c.Phase == nil {
			e.fail(c.at, "this has no phase, while other sampling neurons do", "give a phase to all of them, or to none")
		} else if period := e.Schedule.Period; period > 0 && phase >= period {
			e.fail(c.at.key("phase"), fmt.Sprintf("phase %d lies outside the period", phase), fmt.Sprintf("give 0 to %d", period-1))
		}
		e.Arbiters[i].Phase, last = phase, max(last, phase)
	}
	if e.Schedule.Period == 0 {
		e.Schedule.Period = last + 1
	}
}

// spreadPhases colours the arbiters greedily, in order, and spaces the colours evenly over the period.
func (e *elaborator) spreadPhases(heeded [][]influence) {
	spacing := int64(1)
	earlier := graph.Group(len(heeded), func(add func(int32, int32)) {
		for i, list := range heeded {
			for _, in := range list {
				add(max(int32(i), in.arbiter), min(int32(i), in.arbiter))
				spacing = max(spacing, in.lag)
			}
		}
	})
	colours, barredFor := make([]int64, len(heeded)), slices.Repeat([]int32{-1}, len(heeded))
	for i := range earlier.Keys() {
		for _, other := range earlier.Of(i) {
			barredFor[colours[other]] = i
		}
		for barredFor[colours[i]] == i {
			colours[i]++
		}
	}
	count := slices.Max(colours) + 1
	if e.Schedule.Period == 0 {
		if e.Schedule.Period = int32(count * spacing); spacing > MaxDuration/count {
			e.fail(e.scheduleAt, fmt.Sprintf("the sampling neurons need a period of more than %d ticks", MaxDuration), "shorten the delays between them")
		}
	}
	for i, colour := range colours {
		e.Arbiters[i].Phase = int32(colour * int64(e.Schedule.Period) / count)
	}
}

func (e *elaborator) warnOfCollision(heeded [][]influence) {
	for i, list := range heeded {
		for _, in := range list {
			gap := (e.Arbiters[i].Phase - e.Arbiters[in.arbiter].Phase + e.Schedule.Period) % e.Schedule.Period
			if int64(gap) < in.lag {
				e.warn(e.contests[i].at, fmt.Sprintf("%s takes its turn before it has heard the choice of %s, which distorts the distribution",
					e.contests[i].name, e.contests[in.arbiter].name), "leave out the period and the phases, and they are chosen to suit")
				return
			}
		}
	}
}
