package place

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

// planArbiters puts the arbiters in the order of their phases.
func (p *plan) planArbiters() {
	network, schedule := p.network, &p.network.Schedule
	for _, a := range network.Arbiters {
		soma := network.Neurons[a.First].Soma
		first, turns := p.seats[soma], network.Nodes[soma].Length/schedule.Period
		p.arbiters = append(p.arbiters, neuron.Arbiter{
			First: first, Last: first + a.Size - 1, Ordinal: a.Ordinal, Phase: a.Phase, Hold: turns - 1, Reluctance: a.Reluctance, Rests: a.Rests,
		})
		raise(&p.need.LengthBits, core.IndexBits(turns))
	}
	slices.SortStableFunc(p.arbiters, func(a, b neuron.Arbiter) int { return int(a.Phase - b.Phase) })
	p.need.Arbiters, p.need.PeriodBits = int32(len(p.arbiters)), core.IndexBits(schedule.Period)
	if p.anneals() {
		p.need.StageBits = max(1, core.IndexBits(schedule.Stage))
	}
}

func (p *plan) anneals() bool {
	return slices.ContainsFunc(p.network.Schedule.Heats, func(heat int32) bool { return heat != model.Coldest })
}

func (p *plan) writeArbiters(w writer) {
	if w.shape.Arbiters == 0 {
		return
	}
	given, heats := &p.network.Schedule, []int32{model.Coldest}
	schedule := neuron.Schedule{Last: neuron.Calendar{Next: int32(len(p.arbiters)), Phase: max(given.Period, 1) - 1}}
	if p.anneals() {
		heats = given.Heats
		schedule.Last.Age, schedule.Last.Stage, schedule.Repeats = given.Stage-1, int32(len(heats)-1), given.Repeat
	}
	w.add(neuron.ScheduleTable, &schedule)
	for _, heat := range heats[:len(heats)*int(core.Bit(w.shape.StageBits > 0))] {
		w.Tables[neuron.HeatTable].Append()[0] = uint64(heat)
	}
	var busiest, clocks int64
	for i, a := range p.arbiters {
		if w.add(neuron.ArbiterTable, &a); i > 0 && a.Phase != p.arbiters[i-1].Phase {
			clocks = 0
		}
		candidates := int64(a.Last - a.First + 1 + core.Bit(a.Rests))
		clocks += neuron.TurnClocks + neuron.RaceClocks + candidates*neuron.CandidateClocks + neuron.WinnerClocks + neuron.SpikeClocks
		busiest = max(busiest, clocks)
	}
	w.WorstClocks += busiest + neuron.TurnClocks
}
