package directed

import (
	"context"
	"slices"
)

// A round goes through the points with one aim. A short stimulus ends within the first.
type round int64

const (
	reaching   round = iota
	seeing           // the reached points, at their somas
	following        // the seen points again, with their timers started just as an earlier run of them ends
	disturbing       // and with a spike in each quarter of their timers in turn
	rounds     = disturbing + 4
)

// pursue plays a round, and reports whether that was over before a tick.
func (b *builder) pursue(ctx context.Context, r round, until int64) (finished bool) {
	if b.round = r; r == seeing {
		b.listFellows()
	}
	for queue := b.queue(); len(queue) > 0; {
		if b.Ticks >= until || ctx.Err() != nil {
			return false
		}
		var spikes []timed
		var aims []*point
		if spikes, aims, queue = b.nextPlans(queue); r == reaching {
			b.play(ctx, spikes, new(twin))
		} else if len(aims) > 0 {
			b.play(ctx, spikes, b.newTwin(b.withFellows(aims)))
		}
	}
	return true
}

// phase returns how long after its start this round disturbs a monoflop, or 0 if it does not.
func (b *builder) phase(length int32) int64 {
	at := func(r round) int64 { return int64(max(0, r+1-disturbing)) * int64(length-1) / int64(rounds-disturbing) }
	if at(b.round) == at(b.round-1) {
		return 0
	}
	return at(b.round)
}

func (b *builder) isDue(p *point) bool {
	switch {
	case p.isOfLearning():
		return false // lessons alone aim at it
	case b.round == reaching:
		return true
	case b.round == seeing:
		return p.reached
	case b.round == following:
		return p.seen && slices.Contains([]kind{lastTick, nextTick, pulseLastTick, pulseNextTick}, p.kind)
	case p.kind == retriggered || p.kind == shunted:
		return p.seen && b.phase(b.Nodes[p.node].Length) > 0
	case p.kind == pulseLastTick || p.kind == pulseNextTick:
		return p.seen && b.phase(b.Synapses[p.synapse].Pulse) > 0
	}
	return false
}
