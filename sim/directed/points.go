package directed

import (
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/graph"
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
		b.tactic(node).listPoints(b, node, func(k kind, synapse int32) {
			b.points = append(b.points, point{kind: k, node: node, synapse: synapse})
		})
	}
	b.atSynapses = graph.Group(len(b.Synapses), func(add func(int32, int32)) {
		for id, p := range b.points {
			if p.kind >= shunted {
				add(p.synapse, int32(id))
			}
		}
	})
	for id, p := range b.points {
		if p.kind < shunted {
			b.open[p.node] = append(b.open[p.node], int32(id))
		}
	}
}

func (b *builder) isSoma(node int32) bool { return b.Nodes[node].Parent == model.NoParent }

// step takes one tick on the reference, and marks the points that it reaches. Those at a synapse lie where its pulse
// starts or ends, or in an arbiter's turn.
func (b *builder) step(inputs []int32) {
	copy(b.nodesBefore, b.network.Nodes)
	copy(b.plasticBefore, b.network.Plastic)
	t := b.network.Now
	b.network.Step(inputs)
	for node, open := range b.open {
		if len(open) > 0 && b.isBusy(int32(node), t) {
			b.open[node] = slices.DeleteFunc(open, func(id int32) bool { return b.reaches(&b.points[id], t) })
		}
	}
	for synapse := range b.network.Astir {
		pulse := b.network.Pulses[synapse]
		if b.network.Arrived[synapse] || pulse.RunsOut(t) || pulse.RunsOut(t+1) || len(b.Arbiters) > 0 {
			b.reachAt(synapse, t)
		}
		b.pulsesBefore[synapse] = pulse
	}
}

func (b *builder) reachAt(synapse int32, t int64) {
	for _, id := range b.atSynapses.Of(synapse) {
		if p := &b.points[id]; !p.reached && b.isBusy(p.node, t) {
			b.reaches(p, t)
		}
	}
}

func (b *builder) isBusy(node int32, t int64) bool {
	m := &b.network.Moments[node]
	return m.Drive != 0 || *m != ref.Moment{} || b.nodesBefore[node].RunsOut(t)
}

// reaches marks a point if the last tick, t, has reached it.
func (b *builder) reaches(p *point, t int64) bool {
	if !b.tactic(p.node).shows(b, p, t) {
		return false
	}
	p.reached, p.due = true, p.due && b.round != reaching
	p.seen = p.seen || p.isOfLearning() // as the last weights are compared
	return true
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
