package score

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/model"
)

// A Sweep is a parameter of a network with the values to try. It serves as a command-line flag.
type Sweep struct {
	Key    string // [NEURON.[SEGMENT.]]PARAMETER
	Values []string
}

// Type names the flag's value in help texts.
func (s *Sweep) Type() string { return "KEY=VALUES" }

func (s *Sweep) String() string {
	if s.Key == "" {
		return ""
	}
	return s.Key + "=" + strings.Join(s.Values, ",")
}

// Set reads KEY=VALUES.
func (s *Sweep) Set(text string) (err error) {
	at := strings.LastIndexByte(text, '=')
	switch {
	case s.Key != "":
		return errors.New("sweep one parameter at a time")
	case at < 1:
		return errors.New("give KEY=VALUES, such as plateau=50ms,100ms or abc.threshold=2-6")
	}
	s.Key = strings.TrimSpace(text[:at])
	s.Values, err = List(text[at+1:])
	return err
}

// MaxList is the length of the longest list of seeds or values.
const MaxList = 100_000

// List expands values that are separated by commas, of which 2-5 stands for 2,3,4,5. It drops repeats.
func List(text string) (values []string, err error) {
	seen := map[string]bool{}
	add := func(value string) {
		if !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		from, to, _ := strings.Cut(item, "-")
		first, firstErr := strconv.ParseUint(from, 10, 64)
		last, lastErr := strconv.ParseUint(to, 10, 64)
		switch {
		case item == "":
			return nil, errors.New("a value is empty")
		case firstErr != nil || lastErr != nil:
			add(item)
		case first > last:
			return nil, fmt.Errorf("the range %s runs backwards", item)
		default:
			for i := range min(last-first, MaxList) + 1 {
				add(strconv.FormatUint(first+i, 10))
			}
		}
		if len(values) > MaxList {
			return nil, fmt.Errorf("there are more than %d values", MaxList)
		}
	}
	return values, nil
}

// A setter parses a value into a field of a network.
type setter func(text string) error

// parameters are the fields of one part of a network, by their keys in the network file.
type parameters map[string]setter

func duration(into *model.Duration) setter {
	return func(text string) error {
		*into = model.Duration(text)
		return nil
	}
}

func parsed[T int | float64 | bool](into **T, want string, parse func(string) (T, error)) setter {
	return func(text string) error {
		value, err := parse(text)
		if *into = &value; err != nil {
			return fmt.Errorf("%q is not %s", text, want)
		}
		return nil
	}
}

func whole(into **int) setter    { return parsed(into, "a whole number", strconv.Atoi) }
func boolean(into **bool) setter { return parsed(into, "true or false", strconv.ParseBool) }

func fraction(into **float64) setter {
	return parsed(into, "a number", func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
}

// A part is the network, a neuron, a segment or a synapse.
type part struct {
	isNeuron bool
	name     string
	parameters
	parts []part
}

func partOf(n *model.Network) part {
	d := &n.Defaults
	network := part{parameters: parameters{
		"delay": duration(&d.Delay), "pulse": duration(&d.Pulse), "plateau": duration(&d.Plateau),
		"refractory": duration(&d.Refractory), "retrigger": boolean(&d.Retrigger), "spread": boolean(&d.Spread),
	}}
	for i := range n.Neurons {
		network.parts = append(network.parts, neuronPart(&n.Neurons[i]))
	}
	return network
}

func neuronPart(n *model.Neuron) part {
	own := parameters{"threshold": whole(&n.Threshold), "need": whole(&n.Need), "refractory": duration(&n.Refractory), "spread": boolean(&n.Spread)}
	parts := treeParts(n.Synapses, n.Branches)
	if s := n.Sampling; s != nil {
		return part{true, n.Name, parameters{"bias": forAll(&s.Bias), "hold": whole(&s.Hold), "need": own["need"], "spread": own["spread"]}, parts}
	}
	if n.LIF != nil {
		maps.Copy(own, lifParameters(n.LIF))
		for _, synapse := range parts[:len(n.Synapses)] {
			delete(synapse.parameters, "pulse")
		}
	} else if len(parts) == 0 {
		delete(own, "threshold") // any other value would silence a steady source, such as an imported graph's bias
	}
	return part{true, n.Name, own, parts}
}

// lifParameters give all members one value. A time constant and a decay replace each other.
func lifParameters(l *model.LIF) parameters {
	return parameters{
		"tau": timeConstant(&l.Tau, &l.Decay), "decay": clearing(&l.Tau, forAll(&l.Decay)),
		"tau_syn": timeConstant(&l.TauSyn, &l.DecaySyn), "decay_syn": clearing(&l.TauSyn, forAll(&l.DecaySyn)),
		"bias": forAll(&l.Bias), "threshold": forAll(&l.Threshold), "floor": forAll(&l.Floor), "scale": fraction(&l.Scale),
		"bits": whole(&l.Bits), "decay_bits": whole(&l.DecayBits), "weight_bits": whole(&l.WeightBits),
		"reset": func(text string) error {
			if l.Reset = (model.Reset{Subtract: text == "subtract"}); l.Reset.Subtract {
				return nil
			}
			return forAll(&l.Reset.To)(text)
		},
	}
}

func forAll(into *model.Each[float64]) setter {
	return func(text string) error {
		var value *float64
		err := fraction(&value)(text)
		*into = model.Each[float64]{*value}
		return err
	}
}

func timeConstant(into *model.Each[model.Duration], decay *model.Each[float64]) setter {
	return func(text string) error {
		*into, *decay = model.Each[model.Duration]{model.Duration(text)}, nil
		return nil
	}
}

func clearing(tau *model.Each[model.Duration], set setter) setter {
	return func(text string) error {
		*tau = nil
		return set(text)
	}
}

func treeParts(synapses []model.Synapse, branches []model.Segment) (parts []part) {
	for i := range synapses {
		s := &synapses[i]
		parts = append(parts, part{parameters: parameters{
			"weight": fraction(&s.Weight), "probability": fraction(&s.Probability), "delay": duration(&s.Delay), "pulse": duration(&s.Pulse),
		}})
	}
	for i := range branches {
		s := &branches[i]
		parts = append(parts, part{false, s.Name, parameters{
			"threshold": whole(&s.Threshold), "need": whole(&s.Need), "plateau": duration(&s.Plateau), "retrigger": boolean(&s.Retrigger),
		}, treeParts(s.Synapses, s.Branches)})
	}
	return parts
}

// below lists every part that lies under this one.
func (p part) below() (parts []part) {
	for _, inner := range p.parts {
		parts = append(append(parts, inner), inner.below()...)
	}
	return parts
}

// setters returns the parameters that a key names in a part. Its own comes first. Failing that, a segment means its
// synapses; a neuron its whole tree; and the network what each of its neurons means.
func (p part) setters(key string) (found []setter) {
	if set, ok := p.parameters[key]; ok {
		return []setter{set}
	}
	reached := p.parts
	if p.isNeuron {
		reached = p.below()
	}
	for _, inner := range reached {
		if set, ok := inner.parameters[key]; ok {
			found = append(found, set)
		} else if inner.isNeuron {
			found = append(found, inner.setters(key)...)
		}
	}
	return found
}

// Network elaborates a network file with one value of the parameter.
func (s *Sweep) Network(data []byte, name, value string) (*model.Flat, error) {
	n, err := model.Parse(data, name)
	// Patterns become trees first, so that their parts can be named, unless it is a default that they are to take.
	if err == nil && partOf(new(model.Network)).parameters[strings.TrimPrefix(s.Key, "defaults.")] == nil {
		n, _, err = n.Expand()
	}
	if err == nil {
		err = s.apply(n, value)
	}
	if err != nil {
		return nil, err
	}
	flat, _, err := n.Elaborate()
	return flat, err
}

func (s *Sweep) apply(n *model.Network, value string) error {
	path := strings.Split(s.Key, ".")
	path, key := path[:len(path)-1], path[len(path)-1]
	at := partOf(n)
	if slices.Equal(path, []string{"defaults"}) && at.parameters[key] != nil {
		path = nil
	}
	if len(path) > 2 {
		return errors.New("write the key as PARAMETER, NEURON.PARAMETER or NEURON.SEGMENT.PARAMETER")
	}
	for depth, name := range path {
		choices, kind := at.parts, "neuron"
		if depth > 0 {
			choices, kind = at.below(), "segment"
		}
		var names []string
		for _, p := range choices {
			names = append(names, p.name)
		}
		i := slices.Index(names, name)
		if i < 0 || name == "" {
			return fmt.Errorf("there is no %s %q: %s", kind, name, diag.Suggest(name, slices.Values(names), `"dendra expand" shows the names`))
		}
		at = choices[i]
	}
	setters := at.setters(key)
	if len(setters) == 0 {
		known := maps.Clone(at.parameters)
		for _, p := range at.below() {
			maps.Copy(known, p.parameters)
		}
		return fmt.Errorf("there is no parameter %q here: %s", key,
			diag.Suggest(key, maps.Keys(known), "choose among "+strings.Join(slices.Sorted(maps.Keys(known)), ", ")))
	}
	for _, set := range setters {
		if err := set(value); err != nil {
			return err
		}
	}
	return nil
}
