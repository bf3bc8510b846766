package directed

import (
	"cmp"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// counting is the tactic for segments, and for somas that count pulses. Other kinds embed it for what they share.
type counting struct{}

func (counting) attempts() int16                     { return 8 }
func (counting) fadingTime(*model.Flat, int32) int32 { return 0 }
func (counting) detach(*model.Flat)                  {}

func (counting) listPoints(b *builder, node int32, add func(k kind, synapse int32)) {
	n := &b.Nodes[node]
	add(atThreshold, 0)
	if below := b.edges[node].below; below < n.Threshold && b.canBeStirredAt(node, below) {
		add(belowThreshold, 0)
	}
	add(lastTick, 0)
	add(nextTick, 0)
	if n.Kind == model.PlateauSegment {
		if n.Length > 1 {
			add(retriggered, 0)
		}
		if b.Neurons[n.Neuron].Spread && len(b.children.Of(node)) > 0 && !b.isSoma(n.Parent) {
			add(held, 0)
		}
	}
	for i := b.FirstSynapse(node); i < n.SynapseEnd; i++ {
		if b.Synapses[i].Shunt && n.Length > 1 {
			add(shunted, i)
		}
		add(pulseLastTick, i)
		add(pulseNextTick, i)
	}
}

// canBeStirredAt is false for a drive that the lightest stir exceeds, such as 0 where only pulses of weight 1 stir.
func (b *builder) canBeStirredAt(node int32, drive int64) bool {
	return b.isSoma(node) || len(b.children.Of(node)) > 0 ||
		slices.ContainsFunc(b.SynapsesOf(node), func(s model.Link) bool { return s.Weight < 0 || int64(s.Weight) <= drive })
}

// parentProbes reports whether a segment's parent can be made to depend on it at a chosen tick.
func (b *builder) parentProbes(node int32) bool {
	if b.isSoma(node) {
		return false
	}
	parent := b.Nodes[node].Parent
	return b.Nodes[parent].Need > 1 || b.Nodes[parent].Need == 1 && (b.isSoma(parent) || len(b.SynapsesOf(parent)) > 0)
}

func (counting) findEdge(b *builder, node int32) edge {
	threshold := b.Nodes[node].Threshold
	certain := func(s *model.Link) float64 { return float64(s.Weight) }
	return edge{
		below: b.driveOf(b.volleyWithin(node, math.Inf(-1), float64(threshold-1), noSynapse, certain)),
		above: b.driveOf(b.volleyWithin(node, float64(threshold), math.Inf(1), noSynapse, certain)),
	}
}

// aim also carries the outcome to the soma, where a design without plateau_o shows it.
func (counting) aim(p *plan, target point) {
	node, n := target.node, &p.Nodes[target.node]
	threshold, length, lateness := float64(n.Threshold), int64(n.Length), p.pause(node)
	switch target.kind {
	case atThreshold:
		p.probe(node, 0, p.volleyWithin(node, threshold, math.Inf(1), noSynapse, expected))
	case belowThreshold:
		p.probe(node, 0, p.volleyWithin(node, math.Inf(-1), threshold-1, noSynapse, expected))
	case lastTick, nextTick:
		start := int64(nextTick-target.kind) - length
		if p.round == following {
			p.fire(node, start-length)
		}
		if p.fire(node, start); p.parentProbes(node) {
			lateness = 0
		} else {
			p.fire(node, 0)
		}
	case retriggered:
		p.fire(node, -cmp.Or(p.phase(n.Length), p.pause(node)))
		p.fire(node, 0)
		lateness = length - 1
	case held:
		p.carry(node, p.fireEarlier(node, -length), 0)
		p.fire(node, 0)
	case shunted:
		earlier := cmp.Or(p.phase(n.Length), p.pause(node))
		p.fire(node, -earlier)
		p.arrive(target.synapse, 0)
		lateness = min(1, length-1-earlier)
	default:
		p.probePulse(target)
		// If the node is on anyway, or fires a tick later, only the end of its plateau tells.
		lateness = [...]int64{lateness, length - 1, length}[target.attempts%3]
	}
	p.carry(node, 0, lateness)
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

func (counting) press(p *plan, _ int32, t int64, volley []int32) bool {
	for _, synapse := range volley {
		p.arrive(synapse, t)
	}
	return len(volley) > 0
}

func (counting) pressed(b *builder, node int32) bool {
	m := &b.network.Moments[node]
	return m.Drive >= b.Nodes[node].Threshold && (m.Stirred || b.isSoma(node))
}

func (counting) shows(b *builder, p *point, t int64) bool {
	n, m, before := &b.Nodes[p.node], &b.network.Moments[p.node], b.nodesBefore[p.node]
	driveDecides := m.Enabled && (m.Stirred || b.isSoma(p.node)) && (!m.Running || n.Retrigger)
	switch p.kind {
	case atThreshold:
		return m.Fired && m.Drive <= b.edges[p.node].above
	case belowThreshold:
		return driveDecides && !m.Fired && m.Drive >= b.edges[p.node].below
	case lastTick:
		if b.parentProbes(p.node) {
			return m.On() && b.network.Nodes[p.node].RunsOut(t+1) && b.pressed(n.Parent) &&
				b.network.Moments[n.Parent].ChildrenOn == b.Nodes[n.Parent].Need
		}
		return m.Enabled && b.pressed(p.node) && (before.RunsOut(t+1) || n.Length == 1)
	case nextTick:
		if b.parentProbes(p.node) {
			return !m.On() && before.RunsOut(t) && b.pressed(n.Parent) &&
				b.network.Moments[n.Parent].ChildrenOn == b.Nodes[n.Parent].Need-1
		}
		return m.Fired && before.RunsOut(t)
	case retriggered:
		return m.Running && m.Enabled && b.pressed(p.node)
	case held:
		return !m.Enabled && m.ChildrenOn >= n.Need && b.pressed(p.node)
	}

	// A pulse's length shows in the drive or, where that cannot matter, in whether a second spike is ignored.
	pulse, was, weight := b.network.Pulses[p.synapse], b.pulsesBefore[p.synapse], int64(b.Synapses[p.synapse].Weight)
	reaches := func(drive int64) bool { return drive >= n.Threshold }
	again := b.network.Arrived[p.synapse] && m.Enabled && (reaches(m.Drive) || reaches(m.Drive-weight))
	switch p.kind {
	case shunted:
		return pulse != was && before.On(t)
	case pulseLastTick:
		return pulse.RunsOut(t+1) && (again || driveDecides && reaches(m.Drive) != reaches(m.Drive-weight))
	default:
		return was.RunsOut(t) && (again && pulse != was || driveDecides && pulse == was && reaches(m.Drive) != reaches(m.Drive+weight))
	}
}

func (counting) mistake(b *builder, wrong *model.Flat, p *point) {
	switch n := &wrong.Nodes[p.node]; p.kind {
	case atThreshold:
		n.Threshold = b.edges[p.node].above + 1
	case belowThreshold:
		n.Threshold = b.edges[p.node].below
	case lastTick:
		if n.Length--; n.Length == 0 {
			n.Need = model.MaxNodes // so it is never on
		}
	case nextTick:
		n.Length++
	case retriggered:
		n.Retrigger = !n.Retrigger
	case held:
		wrong.Neurons[n.Neuron].Spread = false
	case shunted:
		wrong.Synapses[p.synapse].Shunt = false
	case pulseLastTick:
		wrong.Synapses[p.synapse].Pulse--
	case pulseNextTick:
		wrong.Synapses[p.synapse].Pulse++
	}
}
