package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
)

// samplers is what elaboration knows of the sampling neurons, until it can settle their arbiters.
type samplers struct {
	samples        []bool    // by source: it is a sampling neuron; nil if none is
	contests       []contest // by arbiter
	contestsByName map[string]int
	clamps         []clamp // of the neuron that is being made
	scheduleAt     place
}

// A contest is an arbiter as the network file gives it.
type contest struct {
	*Sampling
	name   string // for messages
	at     place
	clamps []clamp
}

func (c *contest) hold() int { return valueOr(c.Hold, 1) }

// A clamp is a synapse whose weight is to outweigh all else.
type clamp struct{ neuron, synapse int32 }

// untilKnown is the pulse of a synapse that takes it from a sampling neuron's hold, before the period is known.
const untilKnown = 0

// markSamplers notes which sources are sampling neurons, if any is.
func (e *elaborator) markSamplers(n *Network, neurons []group) {
	for i, g := range neurons {
		if n.Neurons[i].Sampling == nil {
			continue
		}
		if e.samples == nil {
			e.samples, e.contestsByName = make([]bool, e.sources), map[string]int{}
		}
		for member := range g.size {
			e.samples[g.first+member] = true
		}
	}
}

// enter gives the neuron that comes next to an arbiter, and returns that.
func (e *elaborator) enter(s *Sampling, ensemble group, member int32) int32 {
	at, last := ensemble.at.key("sampling"), len(e.Arbiters)-1
	neuron, group := int32(len(e.Neurons)), normal(s.Group)
	e.Nodes[len(e.Nodes)-1].Threshold = -int64(math.Round(s.Bias.of(int(member), 0) * e.Schedule.Scale))
	switch first, known := e.contestsByName[group]; {
	case !known:
		name := ensemble.member(int(member))
		if group != "" {
			e.contestsByName[group], name = last+1, "group "+s.Group
		}
		e.Arbiters = append(e.Arbiters, Arbiter{First: neuron, Rests: s.Rests || group == ""})
		e.contests = append(e.contests, contest{Sampling: s, name: name, at: at})
		last++
	case first != last || e.Arbiters[last].First+e.Arbiters[last].Size != neuron:
		e.fail(at.key("group"), fmt.Sprintf("other neurons stand between the members of group %q", s.Group), "list them one after another")
		e.contestsByName[group] = last
	default:
		if c := &e.contests[last]; s.Rests != c.Rests || valueOr(s.Hold, 1) != c.hold() || valueOr(s.Phase, -1) != valueOr(c.Phase, -1) {
			e.fail(at, fmt.Sprintf("the members of group %q differ in rests, hold or phase", s.Group), "give all of them the same")
		}
	}
	e.Arbiters[last].Size = neuron + 1 - e.Arbiters[last].First
	e.contests[last].clamps, e.clamps = append(e.contests[last].clamps, e.clamps...), e.clamps[:0]
	return int32(last)
}

// noteSampling marks what is still to be settled in the synapses that a bundle has just added, from first on.
func (e *elaborator) noteSampling(b *bundle, first int) {
	for i := first; i < len(e.Synapses); i++ {
		if b.follows && e.samples[e.Synapses[i].Source] {
			e.Synapses[i].Pulse = untilKnown
		}
		if b.clamps {
			e.clamps = append(e.clamps, clamp{int32(len(e.Neurons)), int32(i)})
		}
	}
}

// settleArbiters gives the arbiters their phases, and then all that depends on the period.
func (e *elaborator) settleArbiters() {
	if e.assignPhases(); len(e.problems) > 0 {
		return
	}
	for i := range e.Arbiters {
		a, c := &e.Arbiters[i], &e.contests[i]
		hold := int64(c.hold()) * int64(e.Schedule.Period)
		if hold > MaxDuration {
			e.fail(c.at.key("hold"), fmt.Sprintf("the hold comes to %d ticks", hold), fmt.Sprintf("stay within %d", MaxDuration))
		}
		if a.Rests {
			a.Reluctance = int32(math.Round(noise.Nat * math.Log(float64(c.hold()))))
		}
		e.weighClamps(a, c.clamps)
		for neuron := a.First; neuron < a.First+a.Size; neuron++ {
			if e.Nodes[e.Neurons[neuron].Soma].Length = int32(hold); !e.potentialFits(neuron) {
				e.fail(c.at, fmt.Sprintf("the potential of %s can pass ±%.0f", e.Neurons[neuron].Name, MaxPotential/e.Schedule.Scale),
					"make its weights smaller, or the lowest temperature higher")
				break
			}
		}
	}
	for i, s := range e.Synapses {
		if s.Pulse == untilKnown {
			e.Synapses[i].Pulse = e.Nodes[e.Neurons[s.Source-e.Spiker(0)].Soma].Length
		}
	}
}

// weighClamps gives each clamp a weight that decides the contest whatever the draws, and lets off prevail over on.
func (e *elaborator) weighClamps(a *Arbiter, clamps []clamp) {
	if len(clamps) == 0 {
		return
	}
	var lowest, highest int64
	for neuron := a.First; neuron < a.First+a.Size; neuron++ {
		low, high := e.potentials(neuron)
		lowest, highest = min(lowest, low), max(highest, high)
	}
	span := int64(noise.HighestGumbel-noise.LowestGumbel+a.Reluctance) * int64(slices.Max(e.Schedule.Heats)) >> HeatBits
	decisive, on := highest-lowest+span+2, map[int32]int64{}
	for _, c := range clamps {
		on[c.neuron] += int64(max(e.Synapses[c.synapse].Weight, 0))
	}
	for _, c := range clamps {
		if s := &e.Synapses[c.synapse]; s.Weight > 0 {
			s.Weight = int32(min(decisive, MaxWeight))
		} else {
			s.Weight = -int32(min(min(decisive, MaxWeight)*(1+on[c.neuron]), MaxWeight))
		}
	}
}

// numberDraws gives the arbiters ordinals from first on, and returns the end of them. Arbiters of different phases
// never draw in the same tick, so each phase starts afresh, and hardware can share its noise cells among the phases.
func (e *elaborator) numberDraws(first int) int {
	taken, end := map[int32]int{}, first
	for i := range e.Arbiters {
		a := &e.Arbiters[i]
		a.Ordinal = int32(first + taken[a.Phase])
		taken[a.Phase] += int(a.Draws())
		end = max(end, first+taken[a.Phase])
	}
	return end
}
