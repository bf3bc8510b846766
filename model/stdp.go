package model

import (
	"fmt"
	"math"
	"slices"
)

// STDP makes the synapses of a LIF soma learn from the timing of spikes. Its numbers are in the units of their
// weights. docs/learning.md has the rule.
type STDP struct {
	Max      *float64 `yaml:"max,omitempty"`
	APlus    *float64 `yaml:"a_plus,omitempty"`
	AMinus   *float64 `yaml:"a_minus,omitempty"`
	TauPlus  Duration `yaml:"tau_plus,omitempty"`
	TauMinus Duration `yaml:"tau_minus,omitempty"`
}

var stdpFields = map[string]field[STDP]{
	"max":       func(d *decoder, s *STDP, e entry) { s.Max = d.real(e) },
	"a_plus":    func(d *decoder, s *STDP, e entry) { s.APlus = d.real(e) },
	"a_minus":   func(d *decoder, s *STDP, e entry) { s.AMinus = d.real(e) },
	"tau_plus":  func(d *decoder, s *STDP, e entry) { s.TauPlus = Duration(d.text(e)) },
	"tau_minus": func(d *decoder, s *STDP, e entry) { s.TauMinus = Duration(d.text(e)) },
}

// The defaults are those of Masquelier, Guyonneau and Thorpe (2008).
const (
	defaultAPlus, defaultAMinus              = 1.0 / 32, 0.85 / 32 // of the largest weight
	defaultTauPlus, defaultTauMinus Duration = "16.8ms", "33.7ms"
)

// timeConstantsKept is where a curve ends, at a thousandth of its peak.
const timeConstantsKept = 7

// A learning is a neuron's STDP, checked and with its defaults.
type learning struct {
	at          place
	most        float64
	plus, minus curve
}

// A curve is the change of a weight by the ticks between two spikes.
type curve struct {
	key       string
	peak, tau float64
}

// learning returns nil for a neuron that does not learn.
func (e *elaborator) learning(n *Neuron, neuron place) *learning {
	s, at := n.STDP, neuron.key("stdp")
	if s == nil {
		return nil
	}
	if n.LIF == nil {
		e.fail(at, "only the synapses of a LIF soma learn", `give the neuron a "lif"`)
		return nil
	}
	if n.LIF.WeightBits != nil {
		e.fail(neuron.key("lif").key("weight_bits"), "weights that learn cannot be rounded to weight_bits", `set their width with "scale"`)
	}
	if !slices.ContainsFunc(n.Synapses, func(s Synapse) bool { return valueOr(s.Plastic, true) }) {
		e.fail(at, "the soma has no synapse that learns", `give it one, or remove "stdp"`)
	}
	l := &learning{at: at, most: valueOr(s.Max, 1)}
	if !(0 < l.most && l.most <= MaxWeight) {
		e.fail(at.key("max"), fmt.Sprintf("max %v is out of range", l.most), "give the largest weight, above 0")
		l.most = MaxWeight
	}
	l.plus = e.curve(l, "plus", valueOr(s.APlus, defaultAPlus*l.most), s.TauPlus, defaultTauPlus)
	l.minus = e.curve(l, "minus", valueOr(s.AMinus, defaultAMinus*l.most), s.TauMinus, defaultTauMinus)
	return l
}

func (e *elaborator) curve(l *learning, side string, peak float64, tau, fallback Duration) curve {
	if tau == "" {
		tau = fallback
	}
	c := curve{"a_" + side, peak, e.inTicks(tau, l.at, "tau_"+side)}
	if !(0 <= peak && peak <= l.most) {
		e.fail(l.at.key(c.key), fmt.Sprintf("%s %v is out of range", c.key, peak), fmt.Sprintf("give the size of the step, from 0 to %v", l.most))
		c.peak = 0
	}
	if c.tau*timeConstantsKept > MaxWindow && e.Tick > 0 {
		e.fail(l.at.key("tau_"+side), fmt.Sprintf("tau_%s is %.0f ticks", side, c.tau),
			fmt.Sprintf("stay within %d, or make the tick longer", MaxWindow/timeConstantsKept))
		c.peak = 0
	}
	return c
}

// finestStep returns the smaller peak, or +Inf if no weight ever changes.
func (l *learning) finestStep() float64 {
	step := math.Inf(1)
	for _, c := range []curve{l.plus, l.minus} {
		if c.peak > 0 {
			step = min(step, c.peak)
		}
	}
	return step
}

// isPlastic reports whether a synapse learns, on a node whose synapses may.
func (e *elaborator) isPlastic(s *Synapse, may bool, at place) bool {
	plastic := valueOr(s.Plastic, may)
	if plastic && !may {
		e.fail(at.key("plastic"), "only synapses on a soma with stdp learn", `give the neuron "lif" and "stdp", and put the synapse on its soma`)
	} else if plastic && valueOr(s.Probability, 1) != 1 {
		e.fail(at.key("probability"), "a synapse that learns always transmits", `remove probability, or write "plastic: false"`)
	}
	return plastic && may
}

// checkPlasticWeights names the first weight of each entry that lies outside the rule's range.
func (e *elaborator) checkPlasticWeights(l *learning, n *Neuron, neuron group, bundles []bundle) {
	for i := range bundles {
		reported := !bundles[i].Plastic
		bundles[i].eachWeight(int(neuron.size), func(_ int, weight float64, _ int) {
			if !reported && (weight < 0 || weight > l.most) {
				reported = true
				e.fail(place{n.Synapses[i].at, neuron.at.path}.key("weight"), fmt.Sprintf("weight %v lies outside 0 to %v, where weights learn", weight, l.most),
					`start it in that range, change "max" under "stdp", or write "plastic: false"`)
			}
		})
	}
}

// addRule returns a Membrane's Rule.
func (e *elaborator) addRule(l *learning, r ruler) int32 {
	rule := Rule{Max: r.whole(l.most), Potentiation: e.tabulateCurve(l, l.plus, r), Depression: e.tabulateCurve(l, l.minus, r)}
	if rule.Max == 0 {
		e.fail(l.at.key("max"), fmt.Sprintf("max %v would round to 0 at scale %v", l.most, r.scale), "raise bits or scale")
	}
	if known := slices.IndexFunc(e.Rules, rule.equal); known >= 0 {
		return int32(known + 1)
	}
	e.Rules = append(e.Rules, rule)
	return int32(len(e.Rules))
}

func (e *elaborator) tabulateCurve(l *learning, c curve, r ruler) (steps []int32) {
	for ticks := 0.0; ticks < c.tau*timeConstantsKept; ticks++ {
		step := r.whole(c.peak * math.Exp(-ticks/c.tau))
		if step == 0 {
			break
		}
		steps = append(steps, step)
	}
	if steps == nil && c.peak > 0 {
		e.fail(l.at.key(c.key), fmt.Sprintf("%s %v would round to 0 at scale %v", c.key, c.peak, r.scale), "raise bits or scale")
	}
	return steps
}
