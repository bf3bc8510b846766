package model

import (
	"fmt"
	"math"
)

// LIF makes a neuron's soma a leaky integrate-and-fire soma. Its numbers, and the weights of its synapses, are real
// and in units of the user's choice. docs/lif.md has the rule, and how they become integers.
type LIF struct {
	Tau       Each[Duration] `yaml:"tau,omitempty"`
	Decay     Each[float64]  `yaml:"decay,omitempty"` // the share of the potential that a tick leaves
	TauSyn    Each[Duration] `yaml:"tau_syn,omitempty"`
	DecaySyn  Each[float64]  `yaml:"decay_syn,omitempty"`
	Bias      Each[float64]  `yaml:"bias,omitempty"`
	Threshold Each[float64]  `yaml:"threshold,omitempty"` // +Inf for never
	Strict    bool           `yaml:"strict,omitempty"`    // the potential must exceed the threshold
	Reset     Reset          `yaml:"reset,omitempty"`
	Floor     Each[float64]  `yaml:"floor,omitempty"`

	Bits       *int     `yaml:"bits,omitempty"`
	Scale      *float64 `yaml:"scale,omitempty"`
	DecayBits  *int     `yaml:"decay_bits,omitempty"`
	WeightBits *int     `yaml:"weight_bits,omitempty"`
}

// Reset says what a spike does to the potential.
type Reset struct {
	To       Each[float64]
	Subtract bool // take the threshold off instead
}

// IsZero reports whether the reset is the default, to 0.
func (r Reset) IsZero() bool { return len(r.To) == 0 && !r.Subtract }

// MarshalYAML writes the values, or the word for subtracting.
func (r Reset) MarshalYAML() (any, error) {
	if r.Subtract {
		return subtract, nil
	}
	return r.To.MarshalYAML()
}

// The words that stand in place of numbers.
const never, subtract = "never", "subtract"

var lifFields = map[string]field[LIF]{
	"tau":         func(d *decoder, l *LIF, e entry) { l.Tau = each(d, e, (*decoder).duration) },
	"decay":       func(d *decoder, l *LIF, e entry) { l.Decay = each(d, e, (*decoder).real) },
	"tau_syn":     func(d *decoder, l *LIF, e entry) { l.TauSyn = each(d, e, (*decoder).duration) },
	"decay_syn":   func(d *decoder, l *LIF, e entry) { l.DecaySyn = each(d, e, (*decoder).real) },
	"bias":        func(d *decoder, l *LIF, e entry) { l.Bias = each(d, e, (*decoder).real) },
	"threshold":   func(d *decoder, l *LIF, e entry) { l.Threshold = each(d, e, (*decoder).threshold) },
	"strict":      func(d *decoder, l *LIF, e entry) { l.Strict = valueOr(d.boolean(e), false) },
	"reset":       func(d *decoder, l *LIF, e entry) { l.Reset = d.reset(e) },
	"floor":       func(d *decoder, l *LIF, e entry) { l.Floor = each(d, e, (*decoder).real) },
	"bits":        func(d *decoder, l *LIF, e entry) { l.Bits = d.integer(e) },
	"scale":       func(d *decoder, l *LIF, e entry) { l.Scale = d.real(e) },
	"decay_bits":  func(d *decoder, l *LIF, e entry) { l.DecayBits = d.integer(e) },
	"weight_bits": func(d *decoder, l *LIF, e entry) { l.WeightBits = d.integer(e) },
}

func (d *decoder) threshold(e entry) *float64 {
	return scalar(d, e, `a number such as 1.5, or "never"`, func(text string) (float64, error) {
		if text == never {
			return math.Inf(1), nil
		}
		return parseReal(text)
	})
}

func (d *decoder) reset(e entry) Reset {
	if e.Value == subtract {
		return Reset{Subtract: true}
	}
	return Reset{To: each(d, e, func(d *decoder, e entry) *float64 {
		return scalar(d, e, `the potential after a spike, such as 0, or "subtract"`, parseReal)
	})}
}

var lifKind = kind{
	key:      "lif",
	isChosen: func(n *Neuron) bool { return n.LIF != nil },
	decode:   func(d *decoder, n *Neuron, e entry) { n.LIF = section(d, e, "lif", lifFields) },
	hasKey:   func(key string) bool { return lifFields[key] != nil },
	excludes: []string{"threshold"},
	instead:  `move the threshold under "lif"`,

	realWeights: true, instant: true,
	behaviour: lifSoma{},
}

type lifSoma struct{}

func (lifSoma) elaborate(e *elaborator, t *template, n *Neuron) {
	at := t.neuron.at
	soma := e.addSoma(t, Node{Kind: LIFSoma, Length: e.ticks(n.Refractory, e.defaults.statedRefractory, at, "refractory")}, new(0), n)
	for i, s := range n.Synapses {
		if s.Pulse != "" {
			e.fail(s.placeIn(at, i).key("pulse"), "a LIF soma takes each spike in one tick", `remove pulse; "tau_syn" spreads a spike over time`)
		}
	}
	if t.synapses > MaxSynapses {
		return // the caller refuses it
	}
	if t.learning != nil {
		e.checkPlasticWeights(t.learning, n, t.neuron, soma.bundles)
	}
	membranes, r := e.quantise(n.LIF, t.learning, t.neuron, soma.bundles)
	for i, s := range n.Synapses {
		tabulated := s.Weight == nil && (s.Weights != "" || s.Edges != "" || s.Matrix != nil)
		if weight := soma.bundles[i].weight; !tabulated && membranes != nil && weight != 0 && r.weight(weight) == 0 {
			e.fail(place{s.at, at.path}.key("weight"), fmt.Sprintf("weight %v would round to 0", weight), `raise "bits", "weight_bits" or "scale"`)
		}
	}
	soma.ruler, t.enrol = r, func(member int32, tree *Tree) {
		m := membranes[min(int(member), len(membranes)-1)]
		m.Neuron, tree.Membrane = int32(len(e.Neurons)), int32(len(e.Membranes))
		e.Membranes = append(e.Membranes, m)
	}
}

func (lifSoma) check(f *Flat) error {
	if err := f.checkMembranes(); err != nil {
		return err
	}
	return f.checkRules()
}

func (lifSoma) leastDrive(f *Flat, node int32) int64 { return f.MembraneOf(node).leastDrive() }

func (lifSoma) weakness(n *templateNode, p prospect) *silence {
	if p.children < n.Need {
		return nil
	}
	return &silence{
		n.at.key("lif"), "its potential stays below its threshold, even if all its sources spike in every tick",
		`raise its weights, or write "threshold: never"`,
	}
}

func (lifSoma) afterglow(f *Flat, soma int32) int32 {
	return int32(f.MembraneOf(soma).afterglow(f.StrongestSynapsesOf(soma), f.Nodes[soma].Length))
}
