package place

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// Resume returns the records that put a state into a core, just after a restart with the network's image.
func Resume(network *model.Flat, shape neuron.Shape, image *core.Image, state *model.State) ([]core.Table, error) {
	p, err := newPlan(network, shape.Delay)
	if err != nil {
		return nil, err
	}
	w := writer{&shape, &core.Image{Tables: shape.Tables()}}
	w.Tables[neuron.SeedTable].Words = nil
	for table, count := range p.stateRecords(&shape) {
		t := &w.Tables[table]
		t.Words = make([]uint64, int(count)*core.RecordWords(t.Width))
		copy(t.Words, image.Tables[table].Words)
	}
	p.resumeFlights(w, state.Flights)
	p.resumeNodes(w, state)
	for _, k := range kinds {
		k.resume(p, w, state)
	}
	return w.Tables, nil
}

func (w writer) set(table int, index int32, v neuron.Value) {
	neuron.Pack(w.shape, v, w.Tables[table].At(int(index)))
}

// resumeFlights gives each spike to the source or the relay that holds spikes of its age.
func (p *plan) resumeFlights(w writer, flights []model.Flight) {
	for i := range p.fans {
		source, wired := p.origin(&p.fans[i])
		if !wired {
			continue
		}
		held := p.fans[i].held
		first, _ := slices.BinarySearchFunc(flights, model.Flight{Source: source, Age: held + 1}, model.Flight.Compare)
		for _, flight := range flights[first:] {
			if flight.Source != source || flight.Age > held+p.need.Delay {
				break
			}
			if flight.Age == held+1 {
				w.Tables[neuron.SpikeTable].Words[2*i] = 1
			} else {
				w.Tables[neuron.HistoryTable].Words[i] |= 1 << (flight.Age - held - 2)
			}
		}
	}
}

// resumeNodes leaves every node marked as off, so that one which runs tells its parent and the watcher in the first tick.
func (p *plan) resumeNodes(w writer, state *model.State) {
	drives := make([]int64, len(state.Nodes))
	var e neuron.Entry
	for leader, row := range p.pulsingRows(w.shape) {
		var left int32
		for _, wire := range row {
			raise(&left, state.Pulses[wire.synapse]) // a tidy state has dropped the last tick of some
		}
		if left == 0 {
			continue
		}
		neuron.Unpack(w.shape, &e, w.Tables[neuron.EntryTable].At(int(leader)))
		e.On, e.End = true, left-1
		w.set(neuron.EntryTable, leader, &e)
		for _, wire := range row {
			drives[wire.target] += int64(wire.Weight / p.units[wire.target])
		}
	}
	for i, left := range state.Nodes {
		seat := p.seats[i]
		w.set(neuron.StateTable, seat, &neuron.State{Drive: drives[seat], Left: max(left-1, 0) * core.Bit(p.nodes[seat].Kind != neuron.Sampling)})
	}
}
