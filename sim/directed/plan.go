package directed

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model"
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

// planFor aims at a point, and then carries the outcome to the soma, where a design without plateau_o shows it.
func (b *builder) planFor(target point) []timed {
	p, node, n := plan{builder: b}, target.node, &b.Nodes[target.node]
	b.planning[b.Spiker(n.Neuron)] = true
	defer func() { b.planning[b.Spiker(n.Neuron)] = false }()
	if b.isLeaky(node) {
		p.planLeaky(target)
		return p.spikes
	}
	if b.isSampling(node) {
		p.planSampling(target)
		return p.spikes
	}
	threshold, length, lateness := float64(n.Threshold), int64(n.Length), p.pause(node)
	switch target.kind {
	case atThreshold:
		p.probe(node, 0, b.volleyWithin(node, threshold, math.Inf(1), noSynapse, expected))
	case belowThreshold:
		p.probe(node, 0, b.volleyWithin(node, math.Inf(-1), threshold-1, noSynapse, expected))
	case lastTick, nextTick:
		start := int64(nextTick-target.kind) - length
		if b.round == following {
			p.fire(node, start-length)
		}
		if p.fire(node, start); b.parentProbes(node) {
			lateness = 0
		} else {
			p.fire(node, 0)
		}
	case retriggered:
		p.fire(node, -cmp.Or(b.phase(n.Length), p.pause(node)))
		p.fire(node, 0)
		lateness = length - 1
	case held:
		p.carry(node, p.fireEarlier(node, -length), 0)
		p.fire(node, 0)
	case shunted:
		earlier := cmp.Or(b.phase(n.Length), p.pause(node))
		p.fire(node, -earlier)
		p.arrive(target.synapse, 0)
		lateness = min(1, length-1-earlier)
	default:
		p.probePulse(target)
		// If the node is on anyway, or fires a tick later, only the end of its plateau tells.
		lateness = [...]int64{lateness, length - 1, length}[target.attempts%3]
	}
	p.carry(node, 0, lateness)
	return p.spikes
}

// fireEarlier fires a node at some tick up to the given one, and returns when its parent should follow so as to
// be running at tick 0.
func (p *plan) fireEarlier(node int32, t int64) int64 {
	p.fire(node, t)
	return -1 - p.Int64N(min(-t, int64(p.Nodes[p.Nodes[node].Parent].Length)))
}

func (p *plan) probePulse(target point) {
	s, threshold := &p.Synapses[target.synapse], float64(p.Nodes[target.node].Threshold)
	start := int64(pulseNextTick-target.kind) - int64(s.Pulse)
	if p.round == following {
		p.arrive(target.synapse, start-int64(s.Pulse))
	}
	p.arrive(target.synapse, start)
	p.arrive(target.synapse, start+p.phase(s.Pulse))
	weight := float64(s.Weight)
	others := p.volleyWithin(target.node, threshold-max(weight, 0), threshold-min(weight, 0)-1, target.synapse, expected)
	if childCanProbe := p.Nodes[target.node].Need > 0; len(others) == 0 && !childCanProbe || target.attempts%4 == 3 {
		others = append(others, target.synapse)
	}
	p.probe(target.node, 0, others)
}

// pause returns a time after a node fires at which it is still on and, if possible, its pulses are over.
func (p *plan) pause(node int32) int64 {
	return min(int64(p.Nodes[node].Length)-1, int64(p.longestPulse[node])+p.Int64N(3))
}

func (p *plan) fire(node int32, t int64) { p.probe(node, t, p.sureVolley(node)) }

func (p *plan) probe(node int32, t int64, volley []int32) { p.press(node, t, volley, noChild) }

// press makes a volley arrive at a node at t, with enough children on if the given one is. A LIF soma gets a train.
func (p *plan) press(node int32, t int64, volley []int32, given int32) {
	if p.effort += 1 + len(volley); p.effort > mostEffort {
		return
	}
	switch p.Nodes[node].Kind {
	case model.LIFSoma:
		p.deliver(p.charge(node), t)
	case model.SamplingSoma:
		p.favour(node, t)
	default:
		for _, synapse := range volley {
			p.arrive(synapse, t)
		}
	}
	p.enable(node, t, given, len(volley) > 0 || p.isLeaky(node))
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
