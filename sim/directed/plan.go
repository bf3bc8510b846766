package directed

import (
	"slices"
)

// A plan is input spikes that should reach a point. It is only a guess: the reference shows whether it does.
// Ticks count from the moment of the probe, and so may be negative.
type plan struct {
	*builder
	spikes []timed
	effort int
	looped bool
}

type timed struct {
	tick  int64
	input int32
}

const (
	noChild = -1
	// mostEffort bounds a plan that goes back through many neurons.
	mostEffort = 100_000
)

func (b *builder) planFor(target point) []timed {
	p, n := plan{builder: b}, &b.Nodes[target.node]
	b.planning[b.Spiker(n.Neuron)] = true
	defer func() { b.planning[b.Spiker(n.Neuron)] = false }()
	b.tactic(target.node).aim(&p, target)
	return p.spikes
}

// pause returns a time after a node fires at which it is still on and, if possible, its pulses are over.
func (p *plan) pause(node int32) int64 {
	return min(int64(p.Nodes[node].Length)-1, int64(p.longestPulse[node])+p.Int64N(3))
}

func (p *plan) fire(node int32, t int64) { p.probe(node, t, p.sureVolley(node)) }

func (p *plan) probe(node int32, t int64, volley []int32) { p.press(node, t, volley, noChild) }

// press makes a volley arrive at a node at t, with enough children on if the given one is.
func (p *plan) press(node int32, t int64, volley []int32, given int32) {
	if p.effort += 1 + len(volley); p.effort > mostEffort {
		return
	}
	p.enable(node, t, given, p.tactic(node).press(p, node, t, volley))
}

// enable has enough of a node's children on at t, if the given one is.
func (p *plan) enable(node int32, t int64, given int32, stirred bool) {
	children, wanted := slices.Clone(p.children.Of(node)), int(p.Nodes[node].Need)
	if given != noChild {
		children, wanted = slices.DeleteFunc(children, func(child int32) bool { return child == given }), wanted-1
	} else if !stirred {
		wanted = max(wanted, 1) // only a child can stir it
	}
	p.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
	for i, child := range children[:min(max(wanted, 0), len(children))] {
		if i == 0 && (!stirred || p.Nodes[node].Threshold <= 0) {
			p.fire(child, t)
		} else {
			p.fire(child, t-p.pause(child))
		}
	}
}

// carry fires a node's ancestors in turn, if the node is on some ticks after t.
func (p *plan) carry(node int32, t, later int64) {
	for !p.isSoma(node) {
		parent := p.Nodes[node].Parent
		t += later
		p.press(parent, t, p.sureVolley(parent), node)
		node, later = parent, p.pause(parent)
	}
}

// arrive makes a spike arrive at a synapse at t.
func (p *plan) arrive(synapse int32, t int64) {
	source, sent := p.Synapses[synapse].Source, t-int64(p.Synapses[synapse].Delay)
	switch neuron := source - p.Spiker(0); {
	case neuron < 0:
		p.spikes = append(p.spikes, timed{sent, source})
	case p.planning[source] && p.looped: // round a loop once only
	default:
		wasPlanning, wasLooped := p.planning[source], p.looped
		p.planning[source], p.looped = true, wasLooped || wasPlanning
		p.fire(p.Neurons[neuron].Soma, sent)
		p.planning[source], p.looped = wasPlanning, wasLooped
	}
}
