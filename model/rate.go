package model

import (
	"fmt"
	"math"
)

// clockName is the name of the neuron that spikes in every tick, for the random inputs. No user's name can equal it.
const clockName = "(clock)"

var hertz = map[string]float64{"Hz": 1, "kHz": 1e3, "MHz": 1e6}

// randomInputs returns the neurons that stand for the inputs with a rate, and their clock. Each passes on the clock's
// spikes through a synapse with the right probability, so that no back end needs to know of them.
func (e *elaborator) randomInputs(inputs []Input, groups []group) (templates []template) {
	if len(groups) == 0 {
		return nil
	}
	clock := group{name: clockName, first: e.sources - 1, size: 1, isNeuron: true}
	soma := func(g group, bundles ...bundle) template {
		node := Node{Kind: PlateauSoma, Parent: NoParent, Threshold: int64(len(bundles)), Length: 1}
		return template{neuron: g, synapses: len(bundles) * int(g.size), nodes: []templateNode{{Node: node, bundles: bundles, ruler: asWritten}}}
	}
	for _, input := range inputs {
		if input.Rate != "" {
			g := groups[len(templates)]
			link := Link{Delay: 1, Pulse: 1, Chance: e.chanceAt(input.Rate, g.at.key("rate"))}
			templates = append(templates, soma(g, bundle{Link: link, weight: 1, sources: sourceList{{span{clock.first, 1}, "", 1}}, wiring: allToAll(1)}))
		}
	}
	return append(templates, soma(clock))
}

// chanceAt returns the chance of a spike in each tick.
func (e *elaborator) chanceAt(rate string, at place) int32 {
	number, unit := Duration(rate).split()
	value, err := parseReal(number)
	if err != nil || value < 0 || hertz[unit] == 0 {
		e.fail(at, fmt.Sprintf("rate cannot be %q", rate), "write a number and one of the units Hz, kHz and MHz, such as 20Hz")
		return 0
	}
	seconds := float64(e.Tick) / float64(1000*millisecond)
	wanted := value * hertz[unit] * seconds * Certain
	switch chance := math.Round(wanted); {
	case chance > Certain:
		e.fail(at, fmt.Sprintf("rate %s is more than a spike in each tick of %v", rate, e.Tick), "lower it, or make the tick shorter")
	case math.Abs(chance-wanted) > wanted/100:
		e.fail(at, fmt.Sprintf("rate %s would be off by more than 1%%, as rates are multiples of %.4gHz at this tick", rate, 1/seconds/Certain),
			fmt.Sprintf("write %.4gHz, or make the tick longer", max(chance, 1)/seconds/Certain))
	default:
		return int32(chance)
	}
	return 0
}

// IsSpontaneous reports whether the network has sampling neurons or random inputs, which go on without any input.
func (f *Flat) IsSpontaneous() bool {
	return len(f.Arbiters) > 0 || f.Neurons[len(f.Neurons)-1].Name == clockName
}
