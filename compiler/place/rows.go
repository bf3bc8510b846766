package place

import (
	"iter"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// shortestRow is the fewest synapses that get a header. So no network needs over a third more entries than synapses.
const shortestRow = 3

// rows cuts a fan into single wires, and runs of at least so many that share a header.
func (f *fan) rows(shape *neuron.Shape, shortest int) iter.Seq[[]wire] {
	return func(yield func([]wire) bool) {
		for wires := f.wires; len(wires) > 0; {
			run := 1
			for run < len(wires) && run < 1<<shape.NodeBits() && wires[run].synapse != toRelay && byRow(&wires[0], &wires[run]) == 0 {
				run++
			}
			each := run
			if run < shortest || shape.Delay == 1 && wires[0].kicks { // the second would never be skipped
				each = 1
			}
			for row := range slices.Chunk(wires[:run], each) {
				if !yield(row) {
					return
				}
			}
			wires = wires[run:]
		}
	}
}

func (p *plan) entries(shape *neuron.Shape, shortest int) int32 {
	entries := p.need.Entries
	for i := range p.fans {
		for row := range p.fans[i].rows(shape, shortest) {
			entries += core.Bit(len(row) > 1)
		}
	}
	return entries
}

// shortest gives up the headers of the shortest rows if there is no room for all.
func (p *plan) shortest(shape *neuron.Shape) int {
	shortest := shortestRow
	for p.entries(shape, shortest) > shape.Entries {
		shortest *= 2
	}
	return shortest
}

func (p *plan) writeFans(w writer) {
	shortest := p.shortest(w.shape)
	for i := range neuron.Words(int32(len(p.fans))) * neuron.Word {
		var source neuron.Source
		if int(i) < len(p.fans) && len(p.fans[i].wires) > 0 {
			source = p.writeFan(w, &p.fans[i], shortest)
		}
		w.add(neuron.SourceTable, &source)
		w.WorstClocks += neuron.SourceClocks
	}
	if len(p.chances) > 0 {
		w.Tables[neuron.ChanceTable].Append()
	}
	for _, chance := range p.chances {
		w.Tables[neuron.ChanceTable].Append()[0] = uint64(chance)
	}
}

func (p *plan) writeFan(w writer, f *fan, shortest int) neuron.Source {
	source := neuron.Source{Wired: true, First: w.count(neuron.EntryTable)}
	if i := slices.IndexFunc(f.wires, func(w wire) bool { return p.link(f, w).Chance < model.Certain }); i >= 0 {
		source.Ordinal = p.link(f, f.wires[i]).Ordinal
	}
	w.WorstClocks += int64(neuron.HistoryClocks * core.Bit(w.shape.Delay > 1))
	left := len(f.wires)
	var entry neuron.Entry
	for row := range f.rows(w.shape, shortest) {
		left -= len(row)
		entry = p.entry(f, row[0], left == 0)
		w.WorstClocks += worstRow(&entry, len(row))
		if len(row) > 1 {
			entry.Target, entry.Weight, entry.Shunt = int32(len(row)-1), 0, false
			w.add(neuron.EntryTable, &entry)
		}
		for _, wire := range row {
			entry = p.entry(f, wire, left == 0)
			w.add(neuron.EntryTable, &entry)
		}
	}
	return source
}

func (p *plan) entry(f *fan, w wire, last bool) neuron.Entry {
	s := p.link(f, w)
	e := neuron.Entry{Target: w.target, Weight: s.Weight, Pulse: s.Pulse, Tap: uint8(s.Delay - 1), Last: last, Shunt: s.Shunt, Kick: w.kicks}
	if class, random := slices.BinarySearch(p.chances, s.Chance); random {
		e.Class = int32(class + 1)
	}
	if e.Plastic = s.Plastic; e.Plastic {
		e.Target, e.Weight = p.slots[w.synapse].learner, p.slots[w.synapse].number
	}
	return e
}

func worstRow(leader *neuron.Entry, synapses int) int64 {
	clocks := int64(neuron.RowClocks)
	if synapses > 1 {
		clocks += int64(synapses) * neuron.SynapseClocks
	}
	if leader.Class > 0 {
		clocks += neuron.DrawClocks
	}
	if !leader.Kick {
		clocks += neuron.WriteClocks
	}
	if !leader.Last && (leader.Class > 0 || !leader.Kick || leader.Plastic) {
		clocks += neuron.SeekClocks
	}
	return clocks
}
