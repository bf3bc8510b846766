package classifier

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// A Prediction is the hardware's answer to one row.
type Prediction struct {
	Label      string  `json:"label"`      // empty if no neuron of any class fired
	Confidence float64 `json:"confidence"` // the label's share of the row's spikes
}

// A Stimulus is the rows of a table as input spikes.
type Stimulus struct {
	coding  *model.Coding
	rows    int
	levels  [][]int32 // by feature and row: the size of the volley, or the category, which is -1 if unknown
	Missing int       // numbers that were filled in
	Unknown int       // texts that are none of their column's categories, and so make no spike
}

// Encode codes a table that has a column for each feature of a coding.
func Encode(t *Table, coding *model.Coding) *Stimulus {
	s := &Stimulus{coding: coding, rows: t.Rows}
	for _, p := range coding.Features {
		s.levels = append(s.levels, s.encode(t.columnFor(&p), &p))
	}
	return s
}

func (s *Stimulus) encode(c *Column, p *model.Population) []int32 {
	levels := make([]int32, s.rows)
	for row, x := range c.Numbers {
		switch missing := math.IsNaN(x); {
		case len(p.Edges) > 0:
			if levels[row] = int32(volley(x, p.Edges, p.Missing)); missing {
				s.Missing++
			}
		case !missing:
			levels[row] = -1
		}
	}
	if !c.IsText {
		return levels
	}
	levels = indexAll(c.Texts, p.Categories)
	for row, text := range c.Texts {
		if levels[row] < 0 && text != "" {
			s.Unknown++
		}
	}
	return levels
}

// Spikes appends the input spikes of some rows, in order.
func (s *Stimulus) Spikes(spikes []spike.Event, from, to int) []spike.Event {
	for row := from; row < min(to, s.rows); row++ {
		tick, before := int64(row)*int64(s.coding.Interval), len(spikes)
		for i := range s.coding.Features {
			p, level := &s.coding.Features[i], s.levels[i][row]
			if len(p.Edges) > 0 {
				for member := range level {
					spikes = append(spikes, spike.At(tick, p.First+member))
				}
			} else if level >= 0 {
				spikes = append(spikes, spike.At(tick, p.First+level))
			}
		}
		if s.coding.Strobe != model.NoStrobe {
			spikes = append(spikes, spike.At(tick, s.coding.Strobe))
		}
		if !slices.IsSorted(spikes[before:]) {
			slices.Sort(spikes[before:])
		}
	}
	return spikes
}

// Classify plays a stimulus into a design on a back end, and counts each row's output spikes. A tie goes to the class
// that the encoding lists first. It adds 1 to the bar for each row.
func Classify(ctx context.Context, design *compiler.Compiled, s *Stimulus, backend sim.Backend, bar *progress.Bar) (_ []Prediction, err error) {
	const stretch = 1024 // rows at a time
	classOf, err := classesOfOutputs(design.Network)
	if err != nil {
		return nil, err
	}
	interval := int64(s.coding.Interval)
	if int64(s.rows) >= spike.MaxTicks/interval {
		return nil, fmt.Errorf("%d rows of %d ticks are more than the longest run", s.rows, interval)
	}
	if err := backend.Available(); err != nil {
		return nil, err
	}
	session, err := backend.Start(ctx, sim.Job{Compiled: design, Seed: design.Seed()})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()

	predictions := make([]Prediction, 0, s.rows)
	var input []spike.Event
	var trace spike.Trace
	for sent := 0; len(predictions) < s.rows; {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		// A row's answer starts one tick after it, and shows after the design's latency.
		answered := min(len(predictions)+stretch, s.rows)
		until := int64(answered)*interval + 1 + session.Latency()
		due := int((until + interval - 1) / interval)
		input, sent = s.Spikes(input[:0], sent, due), due
		trace.Clear()
		if _, err := session.Run(spike.Batch{Spikes: input, Until: until}, &trace); err != nil {
			return nil, err
		}
		bar.Add(int64(answered - len(predictions)))
		_, output := spike.Split(trace.Spikes, 1)
		votes := make([]int, len(s.coding.Classes))
		for row := len(predictions); row < answered; row++ {
			var own []spike.Event
			own, output = spike.Split(output, int64(row+1)*interval+1)
			predictions = append(predictions, s.elect(own, classOf, votes))
		}
	}
	return predictions, nil
}

func (s *Stimulus) elect(spikes []spike.Event, classOf []int, votes []int) Prediction {
	clear(votes)
	cast := 0
	for _, e := range spikes {
		if class := classOf[e.Line()]; class >= 0 {
			votes[class]++
			cast++
		}
	}
	if cast == 0 {
		return Prediction{}
	}
	most := slices.Max(votes)
	return Prediction{s.coding.Classes[slices.Index(votes, most)].Label, float64(most) / float64(cast)}
}

// classesOfOutputs returns the class for which each output votes, or -1.
func classesOfOutputs(network *model.Flat) ([]int, error) {
	classOf := slices.Repeat([]int{-1}, len(network.Outputs))
	for class, voters := range network.Coding.Classes {
		for _, neuron := range voters.Neurons {
			output, found := slices.BinarySearch(network.Outputs, neuron)
			if !found {
				return nil, fmt.Errorf("the neuron %s votes for %q, but is not among the outputs", network.Neurons[neuron].Name, voters.Label)
			}
			classOf[output] = class
		}
	}
	return classOf, nil
}

// Correct counts the rows of a table that have a label, and those of them that were predicted.
func (t *Table) Correct(predictions []Prediction) (correct, labelled int) {
	for row, label := range t.Label.Texts {
		if label != "" {
			labelled++
			if label == predictions[row].Label {
				correct++
			}
		}
	}
	return correct, labelled
}
