package model

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"
)

const (
	defaultBits      = 28
	leastDecayBits   = 16 // by default
	significantLeak  = 13 // bits of 1 - decay that the default keeps
	mostDecimalScale = 1e6
	aboveRounding    = 9 // bits by which the largest number is to outweigh what slow leaks lose in rounding
	leastHeadroom    = 5 // bits above that number, however slow they are
)

// A ruler turns a soma's real numbers into integers.
type ruler struct {
	scale      float64
	weightStep float64 // weights are multiples of it
	mostSteps  float64
}

// asWritten is the ruler of nodes whose weights are whole.
var asWritten = ruler{1, 1, MaxWeight}

func (r ruler) whole(value float64) int32 { return int32(math.Round(value * r.scale)) }

func (r ruler) weight(value float64) int32 {
	return int32(max(-r.mostSteps, min(math.Round(value*r.scale/r.weightStep), r.mostSteps)) * r.weightStep)
}

// A quantiser elaborates the LIF soma of one ensemble.
type quantiser struct {
	*elaborator
	*LIF
	at      place
	members int
	bundles []bundle
	bits    int
	stdp    *learning // nil if the weights are fixed
}

// quantise returns one membrane for all members or one for each, and the ruler for the soma's weights.
func (e *elaborator) quantise(l *LIF, stdp *learning, neuron group, bundles []bundle) ([]Membrane, ruler) {
	q := quantiser{elaborator: e, LIF: l, at: neuron.at.key("lif"), members: int(neuron.size), bundles: bundles, stdp: stdp}
	known := len(e.problems)
	q.bits = q.width("bits", l.Bits, defaultBits, MinBits)
	weightBits, kinds := q.width("weight_bits", l.WeightBits, MaxBits, 2), q.checkValues()
	if len(e.problems) > known {
		return nil, asWritten
	}
	membranes := make([]Membrane, kinds)
	for i := range membranes {
		membranes[i].Decay = q.decay("decay", l.Decay.of(i, 1), "tau", l.Tau.of(i, ""))
		membranes[i].CurrentDecay = q.decay("decay_syn", l.DecaySyn.of(i, 0), "tau_syn", l.TauSyn.of(i, ""))
	}
	var memory float64
	for _, m := range membranes {
		memory = max(memory, m.memory())
	}
	if stdp != nil { // its steps need as many bits as what a slow leak loses
		memory = max(memory, 2*q.survey().largest/stdp.finestStep())
	}
	r := q.ruler(memory > 1, q.precision(min(memory, NoDecay*NoDecay)), weightBits)
	var rule int32
	if stdp != nil && len(e.problems) == known {
		rule = e.addRule(stdp, r)
	}
	for i := 0; i < kinds && len(e.problems) == known; i++ {
		membranes[i].Rule = rule
		q.levels(&membranes[i], i, r)
	}
	return membranes, r
}

func (q *quantiser) width(key string, given *int, fallback, least int) int {
	width := valueOr(given, fallback)
	if width < least || width > MaxBits {
		q.fail(q.at.key(key), fmt.Sprintf("%s is %d", key, width), fmt.Sprintf("give %d to %d", least, MaxBits))
	}
	return width
}

// checkValues returns how many kinds of member there are: one, or as many as members.
func (q *quantiser) checkValues() (kinds int) {
	lengths := map[string]int{"tau": len(q.Tau), "tau_syn": len(q.TauSyn)}
	for _, key := range []struct {
		name        string
		values      Each[float64]
		least, most float64
		fix         string
	}{
		{"decay", q.Decay, 0, 1, "give the share that a tick leaves, from 0 to 1"},
		{"decay_syn", q.DecaySyn, 0, 1, "give the share that a tick leaves, from 0 to 1"},
		{"bias", q.Bias, -MaxWeight, MaxWeight, "use larger units"},
		{"reset", q.Reset.To, -MaxWeight, MaxWeight, "use larger units"},
		{"threshold", q.Threshold, math.SmallestNonzeroFloat64, math.Inf(1), "potentials count from rest, so give its height above that"},
		{"floor", q.Floor, -MaxWeight, 0, "potentials count from rest, so give 0 or less"},
	} {
		lengths[key.name] = len(key.values)
		if i := slices.IndexFunc(key.values, func(v float64) bool { return !(key.least <= v && v <= key.most) }); i >= 0 {
			q.fail(place{q.at.key(key.name).item(i), q.at.path}, fmt.Sprintf("%s %v is out of range", key.name, key.values[i]), key.fix)
		}
	}
	given := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(lengths)) {
		if given[key], kinds = lengths[key] > 0, max(kinds, lengths[key]); lengths[key] > 1 && lengths[key] != q.members {
			q.fail(q.at.key(key), fmt.Sprintf("%s has %d values, but the number of members is %d", key, lengths[key], q.members),
				"give one value, or one for each member")
		}
	}
	q.agree(given, Conflicts.LIF, q.at, "lif", "keep one of the two")
	q.width("decay_bits", q.DecayBits, DecayBits, 1)
	if q.Scale != nil && !(*q.Scale > 0) {
		q.fail(q.at.key("scale"), fmt.Sprintf("scale is %v", *q.Scale), "give the integer that is to stand for 1")
	}
	return max(1, kinds)
}

func (q *quantiser) decay(key string, decay float64, tauKey string, tau Duration) int32 {
	if tau != "" {
		key, decay = tauKey, math.Exp(-1/q.inTicks(tau, q.at, tauKey))
	}
	_, exponent := math.Frexp(1 - decay)
	fraction := valueOr(q.DecayBits, min(max(leastDecayBits, significantLeak-exponent), DecayBits))
	rounded := int32(math.Round(math.Ldexp(decay, fraction))) << (DecayBits - fraction)
	if rounded == NoDecay && (decay < 1 || tau != "") {
		q.fail(q.at.key(key), fmt.Sprintf("%s leaks too slowly for %d decay bits", key, fraction),
			"raise decay_bits, make the tick longer, or leave the leak out")
	}
	return rounded
}

// numbers yields the finite numbers that share the soma's scale, besides the weights.
func (q *quantiser) numbers() iter.Seq[float64] {
	threshold := q.Threshold
	if len(threshold) == 0 {
		threshold = Each[float64]{1}
	}
	return slices.Values(slices.DeleteFunc(slices.Concat(threshold, q.Bias, q.Reset.To, q.Floor), func(v float64) bool { return math.IsInf(v, 1) }))
}

// A survey is what the choice of a scale depends on.
type survey struct {
	largest, largestWeight float64
	drive                  float64 // the most that one tick can add to a member, or take from it
	decimalScale           float64 // the least power of ten that makes everything whole, if below mostDecimalScale
}

func (q *quantiser) survey() survey {
	s := survey{decimalScale: 1}
	note := func(value float64) {
		s.largest = max(s.largest, math.Abs(value))
		for s.decimalScale < mostDecimalScale && !isNearlyWhole(value*s.decimalScale) {
			s.decimalScale *= 10
		}
	}
	up, down := make([]float64, q.members), make([]float64, q.members)
	for i := range q.bundles {
		q.bundles[i].eachWeight(q.members, func(member int, weight float64, synapses int) {
			if q.bundles[i].Plastic {
				weight = q.stdp.most
			}
			note(weight)
			up[member], down[member] = up[member]+max(weight, 0)*float64(synapses), down[member]-min(weight, 0)*float64(synapses)
		})
	}
	s.largestWeight = s.largest
	for value := range q.numbers() {
		note(value)
	}
	for member := range q.members {
		s.drive = max(s.drive, max(up[member], down[member])+math.Abs(q.Bias.of(member, 0)))
	}
	return s
}

// isNearlyWhole forgives the error of a decimal fraction that was stored in 32 bits.
func isNearlyWhole(value float64) bool {
	return math.Abs(value-math.Round(value)) <= 1e-7*math.Abs(value)
}

// precision returns how many bits the largest number is to get. Unless the user has chosen, it widens the state of a
// soma whose rounding errors add up over many ticks.
func (q *quantiser) precision(memory float64) int {
	precision := q.bits - 1 - max(1, q.bits/3)
	if q.Bits == nil && q.Scale == nil {
		extra := max(0, math.Ilogb(memory)+1+aboveRounding-precision)
		q.bits = min(q.bits+extra, MaxBits)
		precision = min(precision+extra, q.bits-1-leastHeadroom)
	}
	return precision
}

func (q *quantiser) ruler(leaks bool, precision, weightBits int) ruler {
	s, limit := q.survey(), math.Ldexp(1, q.bits-1)-1
	fits := func(scale float64) bool { return math.Round(s.largest*scale) <= limit && s.drive*scale <= MaxDrive }
	_, exponent := math.Frexp(min(math.Ldexp(1, precision)/s.largest, MaxDrive/s.drive, 0x1p200))
	r := ruler{scale: math.Ldexp(1, exponent-1), mostSteps: math.Ldexp(1, weightBits-1) - 1}
	switch exact := !leaks && s.decimalScale < mostDecimalScale; {
	case q.Scale != nil:
		r.scale = *q.Scale
	case exact && (s.decimalScale <= r.scale || s.decimalScale == 1 && fits(1)):
		r.scale = s.decimalScale
	}
	if !fits(r.scale) {
		q.fail(q.at.key("scale"), fmt.Sprintf("at scale %v the largest number is %.0f, and a tick's drive reaches %.0f", r.scale, s.largest*r.scale, s.drive*r.scale),
			fmt.Sprintf("lower the scale or leave it out: %d bits hold %.0f, and the drive must stay within %d", q.bits, limit, MaxDrive))
		return asWritten
	}
	r.weightStep = math.Ldexp(1, max(0, bits.Len32(uint32(r.whole(s.largestWeight)))-(weightBits-1)))
	return r
}

// levels fills in all but the decays.
func (q *quantiser) levels(m *Membrane, member int, r ruler) {
	m.Bits, m.Scale, m.Subtract = uint8(q.bits), r.scale, q.Reset.Subtract
	if m.Bias = r.whole(q.Bias.of(member, 0)); !m.Subtract {
		m.Reset = r.whole(q.Reset.To.of(member, 0))
	}
	m.Floor, m.Floored = r.whole(q.Floor.of(member, 0)), len(q.Floor) > 0
	if m.Bias == 0 && len(q.Bias) == 1 && q.Bias[0] != 0 {
		q.fail(q.at.key("bias"), fmt.Sprintf("bias %v would round to 0 at scale %v", q.Bias[0], r.scale), "raise bits or scale")
	}
	if m.Floored && m.Reset < m.Floor {
		q.fail(q.at.key("reset"), "the reset lies below the floor", "lower the floor, or raise the reset")
	}
	threshold := q.Threshold.of(member, 1)
	if m.Threshold = Never; math.IsInf(threshold, 1) {
		return
	}
	if m.Threshold = r.whole(threshold); m.Threshold == 0 {
		q.fail(q.at.key("threshold"), fmt.Sprintf("threshold %v would round to 0 at scale %v", threshold, r.scale), "raise bits or scale")
	}
	if m.Subtract {
		m.Reset = m.Threshold
	}
	if q.Strict {
		m.Threshold++
	}
}
