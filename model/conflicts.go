package model

import "fmt"

// Conflicts lists the pairs of keys that cannot stand together.
var Conflicts = struct{ Neuron, LIF, Synapse [][2]string }{
	Neuron: neuronConflicts(),
	LIF:    [][2]string{{"tau", "decay"}, {"tau_syn", "decay_syn"}},
	Synapse: [][2]string{
		{"connect", "choose"}, {"connect", "edges"}, {"connect", "weights"}, {"connect", "delays"},
		{"choose", "edges"}, {"choose", "weights"}, {"choose", "delays"},
		{"edges", "weights"}, {"edges", "delays"}, {"weights", "weight"}, {"delays", "delay"},
		{"matrix", "connect"}, {"matrix", "choose"}, {"matrix", "edges"}, {"matrix", "weights"}, {"matrix", "delays"}, {"matrix", "weight"},
		{"clamp", "weight"}, {"clamp", "weights"}, {"clamp", "matrix"}, {"clamp", "edges"},
	},
}

func neuronConflicts() (pairs [][2]string) {
	exclude := func(key string, others ...string) {
		for _, other := range others {
			pairs = append(pairs, [2]string{key, other})
		}
	}
	exclude("pattern", "synapses", "branches", "threshold", "need", "spread")
	for i, k := range keyedKinds() {
		exclude("pattern", k.key)
		for _, earlier := range keyedKinds()[:i] {
			exclude(k.key, earlier.key)
		}
		exclude(k.key, k.excludes...)
	}
	exclude("pattern", "stdp")
	return pairs
}

// checkNeuronKeys reports a neuron's first two keys that cannot stand together.
func (e *elaborator) checkNeuronKeys(n *Neuron, at place, fix string) {
	given := map[string]bool{
		"size": n.Size != nil, "pattern": n.Pattern != "", "stdp": n.STDP != nil, "threshold": n.Threshold != nil, "need": n.Need != nil,
		"refractory": n.Refractory != "", "spread": n.Spread != nil, "synapses": n.Synapses != nil, "branches": n.Branches != nil,
	}
	for _, k := range keyedKinds() {
		given[k.key] = k.isChosen(n)
	}
	e.agree(given, Conflicts.Neuron, at, "a neuron", fix)
}

// agree reports whether the given keys of something that messages call what are free of conflicts.
func (e *elaborator) agree(given map[string]bool, conflicts [][2]string, at place, what, fix string) bool {
	for _, keys := range conflicts {
		if given[keys[0]] && given[keys[1]] {
			e.fail(at.key(keys[1]), fmt.Sprintf("%s cannot have both %q and %q", what, keys[0], keys[1]), fix)
			return false
		}
	}
	return true
}
