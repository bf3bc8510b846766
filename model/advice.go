package model

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
)

// synonyms maps the words of other tools, and likely guesses, to keys.
var synonyms = map[string]string{
	"id": "name", "count": "size", "n": "size", "source": "from", "sources": "from", "input": "from", "pre": "from",
	"p": "probability", "prob": "probability", "w": "weight", "dt": "tick", "random": "choose", "k": "choose",
	"children": "branches", "segments": "branches", "dendrites": "branches", "inputs": "synapses", "table": "weights",
	"tau_mem": "tau", "tau_m": "tau", "beta": "decay", "alpha": "decay_syn", "v_threshold": "threshold", "v_reset": "reset",
	"w_max": "max", "wmax": "max", "tau_pre": "tau_plus", "tau_post": "tau_minus", "a_pre": "a_plus", "a_post": "a_minus",
}

// adviseOnKey returns the fix for a key that is not among those known here, if it is another tool's or misplaced.
func adviseOnKey(key string, isKnown func(string) bool) string {
	if isKnown(synonyms[key]) {
		return fmt.Sprintf("write %q", synonyms[key])
	}
	var homes []string
	try := func(home string, has bool) {
		if has {
			homes = append(homes, home)
		}
	}
	try("at the top level", networkFields[key] != nil)
	try("on a neuron", neuronFields[key] != nil)
	for _, k := range keyedKinds() {
		try(fmt.Sprintf("under a neuron's %q", k.key), k.hasKey != nil && k.hasKey(key))
	}
	try(`under a neuron's "stdp"`, stdpFields[key] != nil)
	try(`under "schedule"`, timetableFields[key] != nil)
	try("on a segment", segmentFields[key] != nil)
	try("on a synapse", synapseFields[key] != nil)
	try(`under "defaults"`, defaultsFields[key] != nil)
	if homes == nil {
		return ""
	}
	return "it belongs " + strings.Join(homes, " or ") + "; check the indentation"
}

var subscript = regexp.MustCompile(`^(.+?)[\[_ ]?(\d+)\]?$`)

// adviseOnSource returns the fix for a reference whose name nothing has.
func (e *elaborator) adviseOnSource(reference, name string) string {
	switch parts := subscript.FindStringSubmatch(reference); {
	case strings.Contains(reference, ","):
		return fmt.Sprintf("write a list as [%s]", reference)
	case parts != nil && e.groups[normal(parts[1])].hasMembers:
		return fmt.Sprintf("write %s.%s", parts[1], parts[2])
	case strings.Trim(name, "0123456789") == "":
		return "name it, as in a or a.3"
	case strings.ContainsAny(name, "&|>+"):
		return `join names with the words "then", "and" and "or" in a pattern, or as [a, b] in a list`
	}
	return diag.Suggest(name, maps.Keys(e.groups), `declare it under "inputs" or "neurons"; segments send no spikes`)
}
