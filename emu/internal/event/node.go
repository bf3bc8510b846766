package event

import (
	"github.com/dendra-hw/dendra/emu/internal/cells"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model/spike"
)

// A node is the changing part of an hw.Node.
type node struct {
	until      int64 // the first tick at which its monoflop is off
	childrenOn int32
	on         bool // as its parent and the trace last saw it
	stirred    bool
	waking     bool // a wake alarm is set, no later than until
	spreads    bool
	isGate     bool // its level takes its ticks
}

func (e *Engine) loadNodes(s *cells.State) {
	clear(e.nodes)
	for i, left := range s.Nodes {
		id, n, cell := hw.NodeID(i), &e.nodes[i], &e.design.Nodes[i]
		n.until, n.on, n.spreads = s.Until(left), left > 0, e.design.Spreads(id)
		e.surplus[i] = -cell.Counter.Threshold
		if n.on && cell.Parent != hw.None {
			e.nodes[cell.Parent].childrenOn++
		}
		if cell.Kind == hw.LeakySoma {
			e.leakySomas[e.laneOf[cell.Neuron]].until = n.until
		}
		if n.on || cell.Kind == hw.Soma { // a soma may fire with nothing to stir it
			e.agenda.add(int32(i))
		}
	}
}

func (e *Engine) shunt(id int32) {
	if n := &e.nodes[id]; e.now < n.until {
		n.until = e.now
		e.agenda.add(id)
	}
}

// visit settles a node for this tick, after its children and before its ancestors.
func (e *Engine) visit(id hw.NodeID, trace *spike.Trace) {
	n, cell := &e.nodes[id], &e.design.Nodes[id]
	switch cell.Kind {
	case hw.Segment:
		e.visitSegment(id, n, cell, trace)
	case hw.Soma:
		if n.isGate {
			return
		}
		if e.now >= n.until && e.surplus[id] >= 0 && n.childrenOn >= cell.Need {
			n.until = e.now + int64(cell.Length)
			e.spike(int32(e.design.Spiker(cell.Neuron)), e.outputBits[cell.Neuron], trace)
		}
	case hw.LeakySoma, hw.SamplingSoma:
		return // the bank or its arbiter takes its ticks
	}
	if n.stirred = false; e.now < n.until && !n.waking {
		n.waking = true
		e.wheel.set(n.until, wake|alarm(id))
	}
}

func (e *Engine) spike(source, outputBit int32, trace *spike.Trace) {
	e.send(source)
	e.show(outputBit, trace)
}

func (e *Engine) show(outputBit int32, trace *spike.Trace) {
	if outputBit != hw.None {
		trace.Spikes = append(trace.Spikes, spike.At(e.now, outputBit))
	}
}

func (e *Engine) visitSegment(id hw.NodeID, n *node, cell *hw.Node, trace *spike.Trace) {
	parent := &e.nodes[cell.Parent]
	if n.stirred && e.surplus[id] >= 0 {
		enabled := n.childrenOn >= cell.Need
		if e.now < n.until {
			if cell.Retrigger && (enabled || n.spreads) {
				n.until = e.now + int64(cell.Length)
			}
		} else if enabled && (!n.spreads || !e.ancestorRuns(cell)) {
			n.until = e.now + int64(cell.Length)
			parent.stirred = true
			e.agenda.add(int32(cell.Parent))
		}
	}
	if on := e.now < n.until; on != n.on {
		if n.on = on; on {
			parent.childrenOn++
		} else {
			parent.childrenOn--
		}
		if e.edges {
			trace.Edges = append(trace.Edges, spike.At(e.now, e.design.PlateauBit(id)))
		}
	}
}

func (e *Engine) ancestorRuns(cell *hw.Node) bool {
	for id := cell.Parent; e.design.Nodes[id].Kind == hw.Segment; id = e.design.Nodes[id].Parent {
		if e.now < e.nodes[id].until {
			return true
		}
	}
	return false
}
