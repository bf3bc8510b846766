package place

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/model"
)

type samplingSoma struct{}

func (samplingSoma) planNode(p *plan, index int32, node *neuron.Node) {
	node.Kind, node.Threshold, node.Rest = neuron.Sampling, p.network.Nodes[index].Threshold, 0
	p.count(index, 1)
}

// plan puts the arbiters in the order of their phases.
func (samplingSoma) plan(p *plan) {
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

func (samplingSoma) write(p *plan, w writer) {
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

// save gives each winner the ticks up to its arbiter's next race.
func (samplingSoma) save(r *reader) {
	if len(r.arbiters) == 0 {
		return
	}
	var now neuron.Calendar
	r.read(neuron.CalendarTable, 0, &now)
	left, period := map[int32]int32{}, r.network.Schedule.Period
	for i, a := range r.arbiters {
		var turn neuron.Turn
		if r.read(neuron.TurnTable, int32(i), &turn); turn.Left > 0 {
			left[turn.Winner] = 1 + (a.Phase-now.Phase+period)%period + turn.Left*period
		}
	}
	for node, seat := range r.seats {
		raise(&r.state.Nodes[node], left[seat])
	}
}

func (samplingSoma) resume(p *plan, w writer, state *model.State) {
	if len(p.arbiters) == 0 {
		return
	}
	schedule := &p.network.Schedule
	now := neuron.Calendar{Phase: int32(state.Tick % int64(schedule.Period))}
	if p.anneals() {
		now.Age, now.Stage = int32(state.Tick%int64(schedule.Stage)), schedule.StageAt(state.Tick)
	}
	left := make([]int32, len(p.seats))
	for node, seat := range p.seats {
		left[seat] = state.Nodes[node]
	}
	for i, a := range p.arbiters {
		now.Next += core.Bit(a.Phase < now.Phase)
		for seat := a.First; seat <= a.Last; seat++ {
			if left[seat] > 0 {
				w.set(neuron.TurnTable, int32(i), &neuron.Turn{Left: (left[seat] - 1) / schedule.Period, Winner: seat})
			}
		}
	}
	w.set(neuron.CalendarTable, 0, &now)
}
