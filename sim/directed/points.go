package directed

import (
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

// A kind is an edge of the rules, at which a design that is slightly wrong shows it.
type kind uint8

// The kinds, in the order in which a short stimulus covers them.
const (
	atThreshold    kind = iota // the node fires at the least drive that does so
	belowThreshold             // only the next lower drive keeps it from firing
	lastTick                   // something depends on the last tick of its plateau or refractory period
	nextTick                   // or on the tick after
	retriggered                // a running segment would fire
	held                       // only a running ancestor keeps a segment from firing
	floored                    // a LIF soma's floor holds its potential
	overflowed                 // its potential or current is cut at the top
	underflowed                // or at the bottom
	potentiated                // one of its weights rises
	depressed                  // or falls
	filled                     // to the top of its range
	emptied                    // or to 0
	won                        // a sampling soma wins a turn, and is seen to by the least margin
	lost                       // or loses one
	shunted                    // a synapse ends a running plateau
	pulseLastTick              // the node depends on a pulse's last tick
	pulseNextTick              // or on the tick after
	counted                    // a spike adds to a LIF soma
	weighed                    // a pulse is on in a sampling soma's turn
	kinds
)

// A point is one kind of edge at one node or, for the last five kinds, at one of its synapses.
type point struct {
	kind
	node, synapse int32
	attempts      int16
	reached, seen bool
	due           bool // this round still aims at it
}

func (b *builder) listPoints() {
	for node := range int32(len(b.Nodes)) {
		first := len(b.points)
		add := func(k kind, synapse int32) { b.points = append(b.points, point{kind: k, node: node, synapse: synapse}) }
		switch b.Nodes[node].Kind {
		case model.LIFSoma:
			b.listLeakyPoints(node, add)
			if rule := b.RuleOf(node); rule != nil {
				b.listLearningPoints(rule, add)
			}
		case model.SamplingSoma:
			b.listSamplingPoints(node, add)
		default:
			b.listPlateauPoints(node, add)
		}
		b.open[node] = make([]int32, len(b.points)-first)
		for i := range b.open[node] {
			b.open[node][i] = int32(first + i)
		}
	}
}

func (b *builder) listPlateauPoints(node int32, add func(k kind, synapse int32)) {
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

func (b *builder) isLeaky(node int32) bool { return b.Nodes[node].Kind == model.LIFSoma }

func (b *builder) isSoma(node int32) bool { return b.Nodes[node].Parent == model.NoParent }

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

// pressed reports whether a node had its drive and its stir in the last tick.
func (b *builder) pressed(node int32) bool {
	m := &b.network.Moments[node]
	if b.isLeaky(node) {
		return !m.Running && b.stateOf(node).Sum >= int64(b.MembraneOf(node).Threshold)
	}
	if b.isSampling(node) {
		return m.Turn
	}
	return m.Drive >= b.Nodes[node].Threshold && (m.Stirred || b.isSoma(node))
}

// shows reports whether the last tick, t, reached a point.
func (b *builder) shows(p *point, t int64) bool {
	if p.isOfLearning() {
		return b.showsLearning(p)
	}
	if b.isLeaky(p.node) {
		return b.showsLeaky(p, t)
	}
	if b.isSampling(p.node) {
		return b.showsSampling(p, t)
	}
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

// step takes one tick on the reference, and marks the points that it reaches.
func (b *builder) step(inputs []int32) {
	copy(b.pulsesBefore, b.network.Pulses)
	copy(b.nodesBefore, b.network.Nodes)
	copy(b.plasticBefore, b.network.Plastic)
	t := b.network.Now
	b.network.Step(inputs)
	for node, open := range b.open {
		if m := &b.network.Moments[node]; *m == (ref.Moment{}) && !b.nodesBefore[node].RunsOut(t) {
			continue
		}
		kept := open[:0]
		for _, id := range open {
			if p := &b.points[id]; b.shows(p, t) {
				p.reached, p.due = true, p.due && b.round != reaching
				p.seen = p.seen || p.isOfLearning() // as the last weights are compared
			} else {
				kept = append(kept, id)
			}
		}
		b.open[node] = kept
	}
}

func (b *builder) describe(p point) string {
	monoflop := "plateau"
	if b.isSoma(p.node) {
		monoflop = "refractory period"
	}
	var synapse string
	if p.kind >= shunted {
		synapse = fmt.Sprintf("synapse %d from %s", p.synapse-b.FirstSynapse(p.node)+1, b.SourceName(b.Synapses[p.synapse].Source))
	}
	return [kinds]string{
		potentiated: "a gain of weight", depressed: "a loss of weight", filled: "the largest weight", emptied: "the weight 0",
		atThreshold: "firing at the threshold", belowThreshold: "one below the threshold",
		lastTick: "the last tick of the " + monoflop, nextTick: "the tick after the " + monoflop,
		retriggered: "a retrigger", held: "being held by an ancestor", shunted: "the shunt of " + synapse,
		floored: "the floor", overflowed: "saturation at the top", underflowed: "saturation at the bottom", counted: "a spike on " + synapse,
		won: "winning a turn", lost: "losing a turn", weighed: "a turn during the pulse of " + synapse,
		pulseLastTick: "the last tick of " + synapse, pulseNextTick: "the tick after the pulse of " + synapse,
	}[p.kind]
}
