package directed

import (
	"github.com/dendra-hw/dendra/model"
)

// A tactic is how to take one kind of node to the edges of its rule.
type tactic interface {
	listPoints(b *builder, node int32, add func(k kind, synapse int32))
	findEdge(b *builder, node int32) edge
	// attempts returns how many plans a point in the neuron of such a soma deserves.
	attempts() int16
	// fadingTime is how long a node takes to forget, once its pulses and its monoflop are over.
	fadingTime(f *model.Flat, node int32) int32

	aim(p *plan, target point)
	// press plans the drive that should fire a node at t, given a volley for one that counts. It reports whether that stirs it.
	press(p *plan, node int32, t int64, volley []int32) (stirs bool)

	// pressed reports whether a node had its drive and its stir in the last tick.
	pressed(b *builder, node int32) bool
	// shows reports whether the last tick, t, reached a point.
	shows(b *builder, p *point, t int64) bool

	// detach gives a copy of a network its own copy of the kind's records that mistake changes.
	detach(wrong *model.Flat)
	// mistake makes that copy slightly wrong at a point.
	mistake(b *builder, wrong *model.Flat, p *point)
}

var tactics = [...]tactic{
	model.PlateauSegment: counting{},
	model.PlateauSoma:    counting{},
	model.LIFSoma:        leaky{},
	model.SamplingSoma:   sampling{},
	model.MemoryCell:     counting{}, // unused: buildForMemory has points of its own
}

var _ = tactics[model.KindCount-1] // a new kind does not compile without its entry

func (b *builder) tactic(node int32) tactic { return tactics[b.Nodes[node].Kind] }

func (b *builder) pressed(node int32) bool { return b.tactic(node).pressed(b, node) }
