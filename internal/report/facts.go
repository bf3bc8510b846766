package report

import (
	"encoding/binary"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
)

// A state is what the reference found at a node in a tick. page/data.js names the same bits.
type state uint8

const (
	reached state = 1 << iota // the drive, or a LIF soma's potential, is at the threshold
	stirred                   // noted only while reached, since it changes with every pulse and matters only then
	enabled
	running
	shunted
	fired
	saturated
	turn // a sampling soma's arbiter chose

	fleeting = stirred | shunted | fired | turn
)

func stateOf(flat *model.Flat, n *ref.Network, node int32) state {
	m := &n.Moments[node]
	s := when(m.Enabled, enabled) | when(m.Running, running) | when(m.Shunted, shunted) | when(m.Fired, fired)
	if c := flat.MembraneOf(node); c != nil {
		return s | when(levelOf(flat, n, node).potential >= int64(c.Threshold), reached) | when(membraneOf(flat, n, node).Saturated, saturated)
	}
	if flat.ArbiterOf(node) != nil {
		return s | when(m.Turn, turn) | when(m.Fired, reached)
	}
	if m.Drive >= flat.Nodes[node].Threshold {
		s |= reached | when(m.Stirred && flat.Nodes[node].Parent != model.NoParent, stirred)
	}
	return s
}

func membraneOf(flat *model.Flat, n *ref.Network, soma int32) ref.Membrane {
	return n.Membranes[flat.Neurons[flat.Nodes[soma].Neuron].Membrane]
}

// A level is a LIF soma's state in a tick. In one in which it fires, the potential is the one before the reset.
// A sampling soma has one in each turn in which it is enabled: its score, and then the score that won.
type level struct{ potential, current int64 }

func levelOf(flat *model.Flat, n *ref.Network, soma int32) level {
	if flat.ArbiterOf(soma) != nil {
		return level{n.Moments[soma].Score, n.Moments[soma].Best}
	}
	membrane := membraneOf(flat, n, soma)
	if m := &n.Moments[soma]; m.Fired {
		return level{m.Peak, membrane.Current}
	}
	return level{membrane.Potential, membrane.Current}
}

func when(holds bool, s state) state {
	if holds {
		return s
	}
	return 0
}

// A fate is what became of a spike that arrived at a synapse.
type fate uint8

const (
	started fate = iota
	ignored      // the pulse was still on
	failed

	fatesPerByte = 4
)

// A series holds ticks in order, each as its distance from the one before.
type series struct {
	count, last int64
	data        []byte
}

func (s *series) add(tick int64) {
	s.data = binary.AppendUvarint(s.data, uint64(tick-s.last))
	s.count, s.last = s.count+1, tick
}

func (s *series) appendTo(data []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(s.count)), s.data...)
}

// A history holds each change of a node's state: its tick, and then the state.
type history struct {
	series
	now      state
	plateaus int64
}

func (h *history) set(tick int64, s state) {
	const on = running | fired
	if h.now&on == 0 && s&on != 0 {
		h.plateaus++
	}
	h.add(tick)
	h.data, h.now = append(h.data, byte(s)), s
}

// A course holds each change of a soma's level: its tick, and then how far each part has moved.
type course struct {
	series
	now level
}

func (c *course) set(tick int64, l level) {
	c.add(tick)
	c.data, c.now = binary.AppendVarint(binary.AppendVarint(c.data, l.potential-c.now.potential), l.current-c.now.current), l
}

// fates holds a synapse's fates in the order of its source's spikes. Bytes that would be zero at its end are left out.
type fates struct {
	count int64
	data  []byte
}

func (f *fates) add(next fate) {
	if next != started {
		at := int(f.count / fatesPerByte)
		f.data = append(f.data, make([]byte, at+1-len(f.data))...)
		f.data[at] |= byte(next) << (f.count % fatesPerByte * 2)
	}
	f.count++
}

// facts are all that a page needs to tell why any node did or did not fire at any tick.
type facts struct {
	spikes    []series  // by source
	histories []history // by node; empty unless its neuron is shown
	fates     []fates   // by synapse; likewise
	courses   []course  // by neuron, if it has a level; likewise
}
