// Package ref is the reference: the rules of docs/model.md, written to be read beside them. A step visits every
// node, and every synapse that has a spike or a pulse. It shares no logic with the emulator or the Verilog.
package ref

import (
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A Monoflop holds the first tick at which it is off again.
type Monoflop int64

const neverFired Monoflop = -1

func fired(t int64, length int32) Monoflop { return Monoflop(t + int64(length)) }

// On reports whether the monoflop, if it has fired by then, is on at t.
func (m Monoflop) On(t int64) bool { return t < int64(m) }

// RunsOut reports whether t is the tick after its last.
func (m Monoflop) RunsOut(t int64) bool { return t == int64(m) }

// A Moment is what one node saw and did in one tick.
type Moment struct {
	Drive      int64
	Peak       int64 // of a LIF soma that fired: its potential before the reset
	Score      int64 // of an enabled sampling soma in its turn
	Best       int64 // the score that won that turn, be it resting's
	ChildrenOn int32
	Turn       bool // a sampling soma's arbiter chose
	Stirred    bool
	Shunted    bool
	Running    bool
	Enabled    bool
	Fired      bool
}

// On reports whether the node's monoflop was on.
func (m *Moment) On() bool { return m.Running || m.Fired }

// Step takes one tick, in which the given inputs spike.
func (n *Network) Step(inputs []int32) {
	if n.Memory != nil {
		n.stepMemory(inputs)
		return
	}
	for _, input := range inputs {
		n.spike(input)
	}
	clear(n.Moments)
	clear(n.Arrived)
	for _, synapse := range n.arrivals[n.Now] {
		n.Arrived[synapse] = true
		n.astir.add(synapse)
	}
	delete(n.arrivals, n.Now)
	for synapse := range n.astir.all {
		if n.isAstir(synapse) {
			n.pulse(synapse)
		} else {
			n.astir.remove(synapse)
		}
	}
	for node := range int32(len(n.Nodes)) {
		n.shunt(node)
	}
	for node := range int32(len(n.Nodes)) { // children lie before their parent
		n.fire(node)
	}
	n.noise.Step()
	n.Now, n.stepped = n.Now+1, true
}

func (n *Network) spike(source int32) {
	for _, f := range n.outgoing[source] {
		n.arrivals[n.Now+f.delay] = append(n.arrivals[n.Now+f.delay], f.synapses...)
	}
}

// isAstir reports whether a spike arrives at a synapse, or its pulse is on or runs out. Rule 1 leaves all others alone.
func (n *Network) isAstir(synapse int32) bool {
	return n.Arrived[synapse] || n.Pulses[synapse].On(n.Now-1)
}

// pulse applies rule 1 to a synapse, and tells its node.
func (n *Network) pulse(synapse int32) {
	t, s, pulse, node := n.Now, &n.flat.Synapses[synapse], &n.Pulses[synapse], n.nodeOf[synapse]
	m := &n.Moments[node]
	if s.Weight < 0 && pulse.RunsOut(t) {
		m.Stirred = true
	}
	if n.Arrived[synapse] && !pulse.On(t) && n.noise.Draw(noise.KeyOf(s.Ordinal)) < s.Chance {
		*pulse = fired(t, s.Pulse)
		m.Stirred = m.Stirred || s.Weight > 0
		m.Shunted = m.Shunted || s.Shunt
	}
	if pulse.On(t) && s.Plastic {
		m.Drive += n.arrive(node, synapse)
	} else if pulse.On(t) {
		m.Drive += int64(s.Weight)
	}
}

// shunt applies rule 2 to a node.
func (n *Network) shunt(node int32) {
	m := &n.Moments[node]
	if m.Shunted {
		n.Nodes[node] = neverFired
	}
	m.Running = n.Nodes[node].On(n.Now)
}

// fire applies rule 3 to a node whose children have had their turn.
func (n *Network) fire(index int32) {
	node, m := &n.flat.Nodes[index], &n.Moments[index]
	m.Enabled = m.ChildrenOn >= node.Need
	kinds[node.Kind].fire(n, index)
}

type segment struct{ stateless }

func (segment) fire(n *Network, index int32) {
	node, m := &n.flat.Nodes[index], &n.Moments[index]
	hasChildren := index > 0 && n.flat.Nodes[index-1].Parent == index
	if hasChildren && n.flat.Neurons[node.Neuron].Spread {
		m.Enabled = m.Running || m.Enabled && !n.ancestorSegmentRuns(node)
	}
	if m.Fired = m.Stirred && m.Enabled && m.Drive >= node.Threshold && (!m.Running || node.Retrigger); m.Fired {
		n.start(index)
	}
	parent := &n.Moments[node.Parent]
	parent.Stirred = parent.Stirred || m.Fired && !m.Running
	if m.On() {
		parent.ChildrenOn++
	}
}

type plateauSoma struct{ stateless }

func (plateauSoma) fire(n *Network, index int32) {
	m := &n.Moments[index]
	if m.Fired = m.Enabled && !m.Running && m.Drive >= n.flat.Nodes[index].Threshold; m.Fired {
		n.start(index)
	}
}

// start fires a node's monoflop, and sends a soma's spike.
func (n *Network) start(index int32) {
	node := &n.flat.Nodes[index]
	if n.Nodes[index] = fired(n.Now, node.Length); node.Parent == model.NoParent {
		n.spike(n.flat.Spiker(node.Neuron))
	}
}

func (n *Network) ancestorSegmentRuns(node *model.Node) bool {
	for a := node.Parent; n.flat.Nodes[a].Kind == model.PlateauSegment; a = n.flat.Nodes[a].Parent {
		if n.Moments[a].Running {
			return true
		}
	}
	return false
}
