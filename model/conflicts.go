package model

import "fmt"

// Conflicts lists the pairs of keys that cannot stand together.
var Conflicts = struct{ Neuron, LIF, Synapse [][2]string }{
	Neuron: [][2]string{
		{"pattern", "synapses"}, {"pattern", "branches"}, {"pattern", "threshold"}, {"pattern", "need"}, {"pattern", "spread"},
		{"pattern", "lif"}, {"pattern", "stdp"}, {"lif", "threshold"},
		{"pattern", "sampling"}, {"sampling", "lif"}, {"sampling", "threshold"}, {"sampling", "refractory"},
		{"htm", "size"}, {"htm", "pattern"}, {"htm", "lif"}, {"htm", "sampling"}, {"htm", "stdp"}, {"htm", "threshold"},
		{"htm", "need"}, {"htm", "refractory"}, {"htm", "spread"}, {"htm", "synapses"}, {"htm", "branches"},
	},
	LIF: [][2]string{{"tau", "decay"}, {"tau_syn", "decay_syn"}},
	Synapse: [][2]string{
		{"connect", "choose"}, {"connect", "edges"}, {"connect", "weights"}, {"connect", "delays"},
		{"choose", "edges"}, {"choose", "weights"}, {"choose", "delays"},
		{"edges", "weights"}, {"edges", "delays"}, {"weights", "weight"}, {"delays", "delay"},
		{"matrix", "connect"}, {"matrix", "choose"}, {"matrix", "edges"}, {"matrix", "weights"}, {"matrix", "delays"}, {"matrix", "weight"},
		{"clamp", "weight"}, {"clamp", "weights"}, {"clamp", "matrix"}, {"clamp", "edges"},
	},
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
