package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// Sampling makes a neuron's soma a sampling soma, which fires at random with odds that its bias and the weights of
// its synapses give as real numbers. docs/sampling.md has the rule.
type Sampling struct {
	Bias  Each[float64] `yaml:"bias,omitempty"`
	Group string        `yaml:"group,omitempty"` // consecutive neurons with the same name here compete, and one wins
	Rests bool          `yaml:"rests,omitempty"` // the group may also have no winner
	Hold  *int          `yaml:"hold,omitempty"`  // for how many periods a spike keeps it on
	Phase *int          `yaml:"phase,omitempty"` // nil leaves it to elaboration
}

// The values of a synapse's Clamp.
const (
	ClampOn  = "on"
	ClampOff = "off"
)

var samplingFields = map[string]field[Sampling]{
	"bias":  func(d *decoder, s *Sampling, e entry) { s.Bias = each(d, e, (*decoder).real) },
	"group": func(d *decoder, s *Sampling, e entry) { s.Group = d.text(e) },
	"rests": func(d *decoder, s *Sampling, e entry) { s.Rests = valueOr(d.boolean(e), false) },
	"hold":  func(d *decoder, s *Sampling, e entry) { s.Hold = d.integer(e) },
	"phase": func(d *decoder, s *Sampling, e entry) { s.Phase = d.integer(e) },
}

func decodeSampling(d *decoder, n *Neuron, e entry) {
	if n.Sampling = new(Sampling); !yamlfile.IsEmpty(e.Node) {
		mapping(d, e, "sampling", samplingFields, n.Sampling)
	}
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

func (e *elaborator) addSamplingSoma(t *template, n *Neuron) {
	at, s := t.neuron.at, n.Sampling
	e.agree(map[string]bool{"sampling": true, "lif": n.LIF != nil, "threshold": n.Threshold != nil, "refractory": n.Refractory != ""},
		Conflicts.Neuron, at, "a neuron", `a sampling soma has a "bias" and a "hold" instead`)
	e.addNode(t, Node{Kind: SamplingSoma}, branching{new(0), n.Need, n.Synapses, n.Branches}, at, 0)
	soma := &t.nodes[len(t.nodes)-1]
	t.sampling, soma.ruler = s, ruler{e.Schedule.Scale, 1, MaxWeight}
	for i, synapse := range n.Synapses {
		if b := &soma.bundles[i]; synapse.Clamp != "" {
			b.weight /= soma.ruler.scale // it keeps only its sign
		} else if synapse.Weight != nil && b.weight != 0 && soma.ruler.weight(b.weight) == 0 {
			e.fail(place{synapse.at, at.path}.key("weight"), fmt.Sprintf("weight %v would round to 0", b.weight),
				fmt.Sprintf("remove the synapse: weights are multiples of %v", 1/soma.ruler.scale))
		}
	}
	e.checkSampling(s, int(t.neuron.size), at.key("sampling"))
}

func (e *elaborator) checkSampling(s *Sampling, members int, at place) {
	if len(s.Bias) > 1 && len(s.Bias) != members {
		e.fail(at.key("bias"), fmt.Sprintf("bias has %d values, but the number of members is %d", len(s.Bias), members),
			"give one value, or one for each member")
	}
	limit := MaxPotential / e.Schedule.Scale
	if i := slices.IndexFunc(s.Bias, func(bias float64) bool { return !(math.Abs(bias) <= limit) }); i >= 0 {
		e.fail(at.key("bias"), fmt.Sprintf("bias %v is out of range", s.Bias[i]), fmt.Sprintf("stay within ±%.0f", limit))
	}
	if hold := valueOr(s.Hold, 1); hold < 1 || hold > MaxDuration {
		e.fail(at.key("hold"), fmt.Sprintf("hold is %d", hold), fmt.Sprintf("give 1 to %d periods", MaxDuration))
	}
	if phase := valueOr(s.Phase, 0); phase < 0 || phase >= MaxDuration {
		e.fail(at.key("phase"), fmt.Sprintf("phase is %d", phase), "give a tick of the period, counted from 0")
	}
	if s.Rests && s.Group == "" {
		e.fail(at.key("rests"), "rests applies to a group", `name one under "group", or remove rests: a neuron on its own always may`)
	}
}

// clampWeight returns the sign of a synapse's clamp, which stands in for its weight.
func (e *elaborator) clampWeight(s *Synapse, on Kind, at place) float64 {
	switch {
	case on != SamplingSoma:
		e.fail(at.key("clamp"), "only a sampling soma can be clamped", `give the synapse a "weight"`)
	case s.Clamp == ClampOff:
		return -1
	case s.Clamp != ClampOn:
		e.fail(at.key("clamp"), fmt.Sprintf("clamp cannot be %q", s.Clamp), "write on or off")
	}
	return 1
}

// enter gives the neuron that comes next to an arbiter, and returns that.
func (e *elaborator) enter(t *template, member int32) int32 {
	s, at, last := t.sampling, t.neuron.at.key("sampling"), len(e.Arbiters)-1
	neuron, group := int32(len(e.Neurons)), normal(t.sampling.Group)
	e.Nodes[len(e.Nodes)-1].Threshold = -int64(math.Round(s.Bias.of(int(member), 0) * e.Schedule.Scale))
	switch first, known := e.contestsByName[group]; {
	case !known:
		name := t.neuron.member(int(member))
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
