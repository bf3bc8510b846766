package gibbs

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/gonum/floats"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// MaxSynapses is the size of the largest network that is built.
const MaxSynapses = 1 << 19

var errTooLarge = fmt.Errorf("the spiking network would have more synapses than the limit of %d", MaxSynapses)

// An arbiter is a group's place in the network.
type arbiter struct {
	*group
	phase int
	names []string // of the neuron for each state; of two states, the first has none
}

// A drive is what a group's states get from the rest of the network.
type drive struct {
	bias    []float64
	sources []string
	weights map[string][]float64 // by source, for each state
}

// A builder makes a Circuit's network.
type builder struct {
	*Circuit
	arbiters map[*group]*arbiter
	taken    map[string]bool // names
	gates    []model.Neuron
	gateFor  map[string]string // by its sources
	isGate   map[string]bool
	synapses int
	owed     float64 // what rounding has taken from the biases of single neurons
}

func (c *Circuit) build() error {
	b := builder{Circuit: c, arbiters: map[*group]*arbiter{}, taken: map[string]bool{}, gateFor: map[string]string{}, isGate: map[string]bool{}}
	c.Network = &model.Network{Outputs: model.Sources{}}
	drawn := slices.DeleteFunc(c.groups(), func(g *group) bool { return len(g.states) == 1 })
	if len(drawn) == 0 {
		return errSettled
	}
	b.schedule(drawn)
	for _, g := range drawn {
		b.addLines(b.arbiters[g])
	}
	for _, g := range drawn {
		if err := b.addNeurons(b.arbiters[g]); err != nil {
			return err
		}
	}
	c.Network.Neurons = append(c.Network.Neurons, b.gates...)
	c.Network.Schedule = &model.Timetable{Period: model.Ticks(int(c.Period))}
	return nil
}

// schedule gives neighbours different turns, and a forward group a later one than its parents. A period is then one
// sweep, at whose end all groups together hold a sample. Where there are gates, they get a tick between the turns.
func (b *builder) schedule(groups []*group) {
	spacing, turns := 1, 0
	for _, g := range groups {
		var barred []int
		for _, other := range b.neighbours(g, g.tables...) {
			if a := b.arbiters[other]; a != nil {
				barred = append(barred, a.phase)
			}
		}
		a := &arbiter{group: g}
		if g.forward && barred != nil {
			a.phase = slices.Max(barred)
		}
		for slices.Contains(barred, a.phase) {
			a.phase++
		}
		b.arbiters[g], turns = a, max(turns, a.phase+1)
		for _, t := range g.tables {
			if len(b.neighbours(g, t)) > 1 {
				spacing = 2
			}
		}
	}
	for _, a := range b.arbiters {
		a.phase *= spacing
	}
	b.Period = int64(turns * spacing)
}

// addLines names a group's neurons, which are outputs, and the inputs that clamp its variables.
func (b *builder) addLines(a *arbiter) {
	a.names = make([]string, len(a.states))
	for state, values := range a.states {
		if state == 0 && len(a.states) == 2 {
			b.resting = append(b.resting, a.group)
			continue
		}
		parts := make([]string, len(values))
		for i, v := range a.variables {
			parts[i] = b.Variables[v].Name + "=" + b.Variables[v].Values[values[i]]
		}
		a.names[state] = b.name(strings.Join(parts, "&"))
		b.Network.Outputs, b.lines = append(b.Network.Outputs, a.names[state]), append(b.lines, line{a.group, state})
	}
	if a.forward {
		return
	}
	for _, v := range a.variables {
		for _, value := range b.Variables[v].Values {
			b.clamps[v] = append(b.clamps[v], int32(len(b.Network.Inputs)))
			b.Network.Inputs = append(b.Network.Inputs, model.Input{Name: b.name("clamp_" + b.Variables[v].Name + "=" + value)})
		}
	}
}

// name returns a new name that a network file allows, as close to a text as it can be.
func (b *builder) name(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '.' || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, norm.NFC.String(text))
	if !unicode.IsLetter([]rune(text)[0]) {
		text = "_" + text
	}
	const roomForNumber = 16
	text = strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), model.MaxName-roomForNumber)], ""))
	if name := text; b.taken[name] {
		for n := len(b.taken); b.taken[text]; n++ {
			text = fmt.Sprintf("%s_%d", name, n)
		}
	}
	b.taken[text] = true
	return text
}

func (b *builder) addNeurons(a *arbiter) error {
	d := drive{bias: make([]float64, len(a.states)), weights: map[string][]float64{}}
	if err := b.terms(a.group, func(t term) error { return b.addTerm(&d, t) }); err != nil {
		return err
	}
	var groupName string
	if len(a.states) > 2 {
		groupName = b.name(strings.Join(b.namesOf(a.variables), "&"))
	} else {
		// A neuron alone loses ties, which costs half a step. Neurons that flip together would add up such errors,
		// so each makes up for those before it.
		wanted := d.bias[1] + 0.5/noise.Nat + b.owed
		d.bias[1], b.owed = wanted, wanted-rounded(wanted)
	}
	for state, name := range a.names {
		if name == "" {
			continue
		}
		n := model.Neuron{Name: name, Sampling: &model.Sampling{Group: groupName, Phase: &a.phase}}
		if bias := rounded(d.bias[state]); bias != 0 {
			n.Sampling.Bias = model.Each[float64]{bias}
		}
		n.Synapses = append(b.weighted(&d, state), b.clampsOf(a, state)...)
		b.Network.Neurons = append(b.Network.Neurons, n)
	}
	return b.checkSize()
}

func (b *builder) checkSize() error {
	if b.synapses > MaxSynapses {
		return errTooLarge
	}
	return nil
}

func (b *builder) addTerm(d *drive, t term) error {
	var sources []string
	switch len(t.literals) {
	case 0:
		floats.Add(d.bias, t.weights)
	case 1:
		sources = b.neuronsOf(t.literals[0])
	default:
		sources = []string{b.gate(t.literals)}
	}
	for _, source := range sources {
		if d.weights[source] == nil {
			d.sources, d.weights[source] = append(d.sources, source), make([]float64, len(t.weights))
			b.synapses += len(t.weights) - 1
		}
		floats.Add(d.weights[source], t.weights)
	}
	return b.checkSize()
}

func (b *builder) neuronsOf(l literal) (names []string) {
	for _, state := range l.among {
		names = append(names, b.arbiters[l.group].names[state])
	}
	return names
}

// gate returns the neuron that spikes in every tick in which all the literals hold.
func (b *builder) gate(literals []literal) string {
	var sources model.Sources
	for _, l := range literals {
		sources = append(sources, b.neuronsOf(l)...)
	}
	key := strings.Join(slices.Sorted(slices.Values(sources)), ".")
	if b.gateFor[key] == "" {
		name := b.name(fmt.Sprint("and", len(b.gates)))
		b.gates = append(b.gates, model.Neuron{
			Name: name, Threshold: new(len(literals)), Refractory: model.Ticks(1), Synapses: []model.Synapse{{From: sources}},
		})
		b.gateFor[key], b.isGate[name], b.synapses = name, true, b.synapses+len(sources)
	}
	return b.gateFor[key]
}

// weighted returns the synapses of a state's neuron, with sources of equal weight side by side.
func (b *builder) weighted(d *drive, state int) (synapses []model.Synapse) {
	type kind struct {
		weight float64
		gate   bool
	}
	positions := map[kind]int{}
	for _, source := range d.sources {
		k := kind{d.weights[source][state], b.isGate[source]}
		if k.weight == 0 {
			continue
		}
		if _, known := positions[k]; !known {
			s := model.Synapse{Weight: &k.weight}
			if k.gate {
				s.Pulse = model.Ticks(1)
			}
			positions[k], synapses = len(synapses), append(synapses, s)
		}
		s := &synapses[positions[k]]
		s.From = append(s.From, source)
	}
	return synapses
}

// clampsOf returns the synapses by which an input rules a state out, or in if it is one of two.
func (b *builder) clampsOf(a *arbiter, state int) (synapses []model.Synapse) {
	var on, off model.Sources
	for i, v := range a.variables {
		for value, input := range b.clamps[v] {
			if name := b.Network.Inputs[input].Name; value != a.states[state][i] {
				off = append(off, name)
			} else if len(a.states) == 2 && value != a.states[0][i] {
				on = append(on, name)
			}
		}
	}
	for _, s := range []model.Synapse{{From: on, Clamp: model.ClampOn}, {From: off, Clamp: model.ClampOff}} {
		if s.Pulse = model.Ticks(int(b.Period)); s.From != nil {
			synapses, b.synapses = append(synapses, s), b.synapses+len(s.From)
		}
	}
	return synapses
}
