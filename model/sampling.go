package model

import (
	"fmt"
	"math"
	"slices"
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

var samplingKind = kind{
	key:      "sampling",
	isChosen: func(n *Neuron) bool { return n.Sampling != nil },
	decode:   func(d *decoder, n *Neuron, e entry) { n.Sampling = section(d, e, "sampling", samplingFields) },
	hasKey:   func(key string) bool { return samplingFields[key] != nil },
	excludes: []string{"threshold", "refractory"},
	instead:  `a sampling soma has a "bias" and a "hold" instead`,

	realWeights: true, holds: true,
	behaviour: samplingSoma{},
}

type samplingSoma struct{ stateless }

func (samplingSoma) check(f *Flat) error { return f.checkArbiters() }

// leastDrive is 0: its odds may be long, and a user may mean them to be.
func (samplingSoma) leastDrive(*Flat, int32) int64 { return 0 }

func (samplingSoma) weakness(*templateNode, prospect) *silence { return nil }

// afterglow is how long it may have to wait for a turn.
func (samplingSoma) afterglow(f *Flat, soma int32) int32 { return f.Nodes[soma].Length }

func (samplingSoma) elaborate(e *elaborator, t *template, n *Neuron) {
	at, s, neuron := t.neuron.at, n.Sampling, t.neuron
	soma := e.addSoma(t, Node{Kind: SamplingSoma}, new(0), n)
	soma.ruler = ruler{e.Schedule.Scale, 1, MaxWeight}
	t.enrol = func(member int32, tree *Tree) { tree.Arbiter = e.enter(s, neuron, member) }
	for i, synapse := range n.Synapses {
		if b := &soma.bundles[i]; synapse.Clamp != "" {
			b.weight /= soma.ruler.scale // it keeps only its sign
		} else if synapse.Weight != nil && b.weight != 0 && soma.ruler.weight(b.weight) == 0 {
			e.fail(place{synapse.at, at.path}.key("weight"), fmt.Sprintf("weight %v would round to 0", b.weight),
				fmt.Sprintf("remove the synapse: weights are multiples of %v", 1/soma.ruler.scale))
		}
	}
	e.checkSampling(s, int(neuron.size), at.key("sampling"))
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
