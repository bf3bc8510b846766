package neuron

import (
	"slices"

	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/internal/noise"
)

// A sampler is the tables of the arbiters.
type sampler struct {
	arbiters []neuron.Arbiter
	turns    []neuron.Turn
	schedule neuron.Schedule
	calendar neuron.Calendar
	heats    []uint64
}

func newSampler(shape *neuron.Shape) sampler {
	return sampler{
		arbiters: make([]neuron.Arbiter, shape.Arbiters), turns: make([]neuron.Turn, shape.Arbiters),
		heats: slices.Repeat([]uint64{1 << neuron.HeatBits}, max(1, int(shape.Tables()[neuron.HeatTable].Depth))),
	}
}

// arbitrate gives their turn to the arbiters of this tick's phase, and moves the calendar on.
func (c *Core) arbitrate() {
	now, last := &c.calendar, c.schedule.Last
	for ; now.Next != last.Next && c.arbiters[now.Next].Phase == now.Phase; now.Next++ {
		c.clocks += neuron.TurnClocks
		if a, turn := &c.arbiters[now.Next], &c.turns[now.Next]; turn.Left > 0 {
			turn.Left--
		} else if winner, chosen := c.race(a); chosen {
			*turn = neuron.Turn{Left: a.Hold, Winner: winner}
			c.clocks += neuron.WinnerClocks
			c.emit(c.nodes[winner].Link)
		}
	}
	c.clocks += neuron.TurnClocks
	if now.Phase++; now.Phase > last.Phase {
		now.Phase, now.Next = 0, 0
	}
	if now.Age++; now.Age <= last.Age {
		return
	} else if now.Age = 0; now.Stage < last.Stage {
		now.Stage++
	} else if c.schedule.Repeats {
		now.Stage = 0
	}
}

func (c *Core) race(a *neuron.Arbiter) (winner int32, chosen bool) {
	heat := int64(c.heats[c.calendar.Stage])
	jitter := func(node, offset int32) int64 {
		c.clocks += neuron.CandidateClocks
		return heat * int64(noise.Gumbel(c.draw(a.Ordinal+node-a.First))+offset) >> neuron.HeatBits
	}
	c.clocks += neuron.RaceClocks
	var best int64
	for index := a.First; index <= a.Last; index++ {
		n := &c.nodes[index]
		if score := n.Drive - n.Threshold + jitter(index, 0); n.Children >= n.Need && (!chosen || score > best) {
			winner, best, chosen = index, score, true
		}
	}
	rests := a.Rests && jitter(a.Last+1, a.Reluctance) >= best
	return winner, chosen && !rests
}
