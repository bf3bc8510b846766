package model

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A span is a run of consecutive sources.
type span struct{ first, count int32 }

// A group is the sources that one entry of inputs or neurons declares.
type group struct {
	name        string
	first, size int32
	hasMembers  bool
	isNeuron    bool
	at          place
}

// member returns the name of one of the group's sources.
func (g group) member(i int) string {
	if !g.hasMembers {
		return g.name
	}
	return g.name + "." + strconv.Itoa(i)
}

// normal makes the two ways of typing an accent the same name.
func normal(name string) string { return norm.NFC.String(name) }

// declareAll numbers the sources, so that a synapse can name a neuron that comes later. Inputs with a rate are
// neurons, which follow the user's and are followed by their clock.
func (e *elaborator) declareAll(n *Network) (inputs, neurons, random []group) {
	declare := func(kind, name string, size *int, from origin) group {
		g := group{
			name: name, first: e.sources, size: 1, hasMembers: size != nil, isNeuron: kind != "input",
			at: place{from, fmt.Sprintf("%s %q", kind, name)},
		}
		switch wanted := valueOr(size, 1); {
		case wanted < 1:
			e.fail(g.at.key("size"), fmt.Sprintf("size is %d", wanted), "give at least 1, or leave size out")
		case wanted > MaxSources-int(e.sources):
			e.fail(g.at.key("size"), fmt.Sprintf("the network has more than %d inputs and neurons", MaxSources),
				"make the groups smaller")
		default:
			g.size = int32(wanted)
		}
		e.sources += g.size
		if first, taken := e.groups[normal(name)]; taken {
			e.failTaken(name, g.at, first.at, "inputs and neurons share one set of names; rename one")
		} else if e.checkName(kind, name, g.at); name != "" {
			e.groups[normal(name)] = g
		}
		return g
	}
	for _, input := range n.Inputs {
		if input.Rate == "" {
			inputs = append(inputs, declare("input", input.Name, input.Size, input.at))
		}
	}
	for _, neuron := range n.Neurons {
		neurons = append(neurons, declare("neuron", neuron.Name, neuron.Size, neuron.at))
	}
	for _, input := range n.Inputs {
		if input.Rate != "" {
			random = append(random, declare("random input", input.Name, input.Size, input.at))
		}
	}
	e.sources += int32(min(1, len(random)))
	return inputs, neurons, random
}

func (e *elaborator) failTaken(name string, at, first place, fix string) {
	message := fmt.Sprintf("the name %q is taken", name)
	if first.node != nil {
		message += fmt.Sprintf(" on line %d", first.key("name").node.Line)
	}
	e.fail(at.key("name"), message, fix)
}

func (e *elaborator) checkName(kind, name string, owner place) {
	at := owner.key("name")
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case name == "":
		if at == owner { // otherwise the decoder has said so
			e.fail(at, "the "+kind+" has no name", `add "name: ..."`)
		}
	case len(name) > MaxName:
		e.fail(at, fmt.Sprintf("the name is %d bytes long", len(name)), fmt.Sprintf("stay within %d", MaxName))
	case !unicode.IsLetter(first) && first != '_':
		e.fail(at, fmt.Sprintf("the name %q does not start with a letter or _", name), fmt.Sprintf("try %q", "_"+name))
	case strings.Contains(name, "."):
		e.fail(at, fmt.Sprintf("the name %q has a dot", name), "dots mark members and segments; use _ instead")
	case strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
		e.fail(at, fmt.Sprintf("the name %q has a control character", name), "remove it")
	case strings.TrimSpace(name) != name:
		e.fail(at, fmt.Sprintf("the name %q ends in a space", name), "remove it")
	}
}

// lookUp resolves a group, a member or a range. After a mistake the span is empty.
func (e *elaborator) lookUp(reference string, at place) (s span, isNeuron bool) {
	if e.problems.Full() {
		return span{}, false
	}
	name, members, dotted := strings.Cut(reference, ".")
	g, found := e.groups[normal(name)]
	if !found {
		e.fail(at, fmt.Sprintf("there is no input or neuron %q", name), e.adviseOnSource(reference, name))
		return span{}, false
	}
	if !dotted {
		return span{g.first, g.size}, g.isNeuron
	}
	lowText, highText, isRange := strings.Cut(members, "-")
	if !isRange {
		highText = lowText
	}
	low, lowErr := strconv.ParseUint(lowText, 10, 63)
	high, highErr := strconv.ParseUint(highText, 10, 63)
	switch {
	case lowErr != nil || highErr != nil:
		e.fail(at, fmt.Sprintf("%q is neither a member nor a range", reference),
			fmt.Sprintf("write %[1]s, %[1]s.0 or %[1]s.0-4; only inputs and somas spike", name))
	case !g.hasMembers:
		e.fail(at, fmt.Sprintf("%q has no members", name), fmt.Sprintf("write %s, or give it a size", name))
	case low > high:
		e.fail(at, fmt.Sprintf("the range %q runs backwards", reference), fmt.Sprintf("write %s.%d-%d", name, high, low))
	case high >= uint64(g.size):
		e.fail(at, fmt.Sprintf("%q has no member %d", name, high), fmt.Sprintf("the members are %s.0-%d", name, g.size-1))
	default:
		return span{g.first + int32(low), int32(high-low) + 1}, g.isNeuron
	}
	return span{}, false
}
