package place

import (
	"iter"
	"math/bits"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// A Fetcher returns the first records of one of a core's tables.
type Fetcher func(table uint8, count int) (core.Table, error)

// A reader takes a state from a core that has run for so many ticks since its restart.
type reader struct {
	*plan
	shape  *neuron.Shape
	ticks  int64
	tables map[uint8]*core.Table
	state  *model.State
}

func (r *reader) read(table uint8, index int32, v neuron.Value) {
	neuron.Unpack(r.shape, v, r.tables[table].At(int(index)))
}

// Save fills in a network's first state from a core that has run it for so many ticks since its restart.
func Save(network *model.Flat, shape neuron.Shape, ticks int64, fetch Fetcher, state *model.State) error {
	p, err := newPlan(network, shape.Delay)
	if err != nil {
		return err
	}
	r := reader{p, &shape, ticks, map[uint8]*core.Table{}, state}
	for table, count := range p.stateRecords(&shape) {
		if count > 0 {
			t, err := fetch(uint8(table), int(count))
			if err != nil {
				return err
			}
			r.tables[uint8(table)] = &t
		}
	}
	r.flights()
	r.pulses()
	r.monoflops()
	for _, k := range kinds {
		k.save(&r)
	}
	return nil
}

// stateRecords returns, by table, how many records hold state.
func (p *plan) stateRecords(shape *neuron.Shape) []int32 {
	sources, nodes := int32(len(p.fans)), int32(len(p.nodes))
	return []int32{
		neuron.EntryTable:     p.entries(shape, p.shortest(shape)) * core.Bit(p.need.PulseBits > 0),
		neuron.SpikeTable:     2 * sources,
		neuron.HistoryTable:   sources * core.Bit(p.need.Delay > 1),
		neuron.StateTable:     nodes,
		neuron.PotentialTable: nodes * core.Bit(len(p.membranes) > 0),
		neuron.PlasticTable:   p.need.Plastic,
		neuron.RecencyTable:   p.need.Learners,
		neuron.TurnTable:      p.need.Arbiters,
		neuron.CalendarTable:  min(p.need.Arbiters, 1),
	}
}

// origin returns the source in the network whose spikes a fan passes on, if it has any synapse.
func (p *plan) origin(f *fan) (source int32, wired bool) {
	for len(f.wires) > 0 && f.wires[0].synapse == toRelay {
		f = &p.fans[p.network.Spiker(p.nodes[f.wires[0].target].Link)]
	}
	if len(f.wires) == 0 {
		return 0, false
	}
	return f.wires[0].Source, true
}

func (r *reader) flights() {
	for i := range r.fans {
		recent := r.tables[neuron.SpikeTable].Words[2*i+int(r.ticks&1)]
		if history := r.tables[neuron.HistoryTable]; history != nil {
			recent |= history.Words[i] << 1
		}
		for ; recent != 0; recent &= recent - 1 {
			if source, wired := r.origin(&r.fans[i]); wired {
				r.state.Flights = append(r.state.Flights, model.Flight{Source: source, Age: r.fans[i].held + 1 + int32(bits.TrailingZeros64(recent))})
			}
		}
	}
}

// pulsingRows yields each row of the network's synapses that has a pulse, with the number of its first entry.
func (p *plan) pulsingRows(shape *neuron.Shape) iter.Seq2[int32, []wire] {
	return func(yield func(int32, []wire) bool) {
		var leader int32
		shortest := p.shortest(shape)
		for i := range p.fans {
			for row := range p.fans[i].rows(shape, shortest) {
				if row[0].synapse != toRelay && !row[0].kicks && !yield(leader, row) {
					return
				}
				leader += int32(len(row)) + core.Bit(len(row) > 1)
			}
		}
	}
}

func (r *reader) pulses() {
	var e neuron.Entry
	for leader, row := range r.pulsingRows(r.shape) {
		r.read(neuron.EntryTable, leader, &e)
		for _, w := range row {
			r.state.Pulses[w.synapse] = core.Bit(e.On) * (1 + int32((int64(e.End)-r.ticks)&(1<<r.shape.PulseBits-1)))
		}
	}
}

func (r *reader) monoflops() {
	var node neuron.State
	for i := range r.state.Nodes {
		r.read(neuron.StateTable, r.seats[i], &node)
		r.state.Nodes[i] = node.Left + 1
	}
}
