package link

import (
	"fmt"
	"iter"

	"github.com/dendra-hw/dendra/model/spike"
)

// Commands yields the words that play a batch into a fabric that has taken so many steps.
func Commands(steps int64, batch spike.Batch) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		now, spikes := steps, batch.Spikes
		for now < batch.Until {
			next := batch.Until
			if len(spikes) > 0 {
				next = spikes[0].Tick()
			}
			var w Word
			if next > now {
				w = Step.Of(uint32(min(next-now, MaxSteps)))
				now += int64(w.Value())
			} else {
				w, spikes = Spike.Of(uint32(spikes[0].Line())), spikes[1:]
			}
			if !yield(w) {
				return
			}
		}
	}
}

// AppendCommands appends what Commands yields.
func AppendCommands(words []Word, steps int64, batch spike.Batch) []Word {
	for w := range Commands(steps, batch) {
		words = append(words, w)
	}
	return words
}

// A Transcript is what reports have told since a restart.
type Transcript struct {
	Fabric      Fabric
	Probe       Probe
	Ticks       int64         // that are over
	spike.Trace               // without potentials, which come as answers
	Sensed      []spike.Event // as they came: within a tick in any order, and perhaps repeated
	Answers     []Word        // all other reports
}

// Add takes the next report.
func (t *Transcript) Add(w Word) error {
	switch line := int32(w.Value()); w.Code() {
	case Step:
		t.Ticks += int64(w.Value())
	case Spike:
		return t.addSpike(int(line))
	case Sensed:
		if int(line) >= t.Fabric.Inputs {
			return fmt.Errorf("there is no input %d", line)
		}
		t.Sensed = append(t.Sensed, spike.At(t.Ticks+int64(t.Fabric.Latency), line))
	default:
		t.Answers = append(t.Answers, w)
	}
	return nil
}

func (t *Transcript) addSpike(index int) error {
	segment := index - t.Fabric.Outputs
	switch soma := segment - t.Probe.Segments; {
	case segment < 0:
		t.Spikes = append(t.Spikes, spike.At(t.Ticks, int32(index)))
	case soma < 0:
		t.Edges = append(t.Edges, spike.At(t.Ticks, int32(segment)))
	case soma < t.Probe.Somas:
		t.Saturations = append(t.Saturations, spike.At(t.Ticks, int32(soma)))
	default:
		return fmt.Errorf("there is no output %d", index)
	}
	return nil
}
