package directed

import (
	"fmt"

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
		b.tactic(node).listPoints(b, node, add)
		b.open[node] = make([]int32, len(b.points)-first)
		for i := range b.open[node] {
			b.open[node][i] = int32(first + i)
		}
	}
}

func (b *builder) isSoma(node int32) bool { return b.Nodes[node].Parent == model.NoParent }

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
		kept, tactic := open[:0], b.tactic(int32(node))
		for _, id := range open {
			if p := &b.points[id]; tactic.shows(b, p, t) {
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
