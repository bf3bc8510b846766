package sim

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/wave"
)

// A Difference is the first place at which a back end departs from another, or from the contract of the ports.
type Difference struct {
	Tick     int64   `json:"tick"`
	Kind     string  `json:"kind"` // "segment", "neuron", "port" or "design", or that of a model.Discrepancy
	Name     string  `json:"name"`
	Expected Reading `json:"expected"`
	Actual   Reading `json:"actual"`
	Resets   int     `json:"resets"`           // how many mid-run resets went before
	Output   string  `json:"output,omitempty"` // the last that the design printed
}

// A Reading is what one side says of a signal.
type Reading struct {
	Backend string `json:"backend"`
	Value   string `json:"value"`
}

func (d *Difference) Error() string {
	text := fmt.Sprintf("tick %d, %s %s: %s has %s, %s has %s",
		d.Tick, d.Kind, d.Name, d.Expected.Backend, d.Expected.Value, d.Actual.Backend, d.Actual.Value)
	if d.Resets > 0 {
		text += " (after a mid-run reset)"
	}
	return strings.TrimSpace(text + "\n" + d.Output)
}

// firstDifference compares the last stretch. Within a tick it prefers a segment to a spike, and a child to its
// parent, as the likelier cause.
func (v *verification) firstDifference() (first *Difference) {
	expected := v.runners[0]
	consider := func(actual *runner, e spike.Event, kind, name string, values [2]string, expectedSet bool) {
		if !expectedSet {
			slices.Reverse(values[:])
		}
		if first == nil || e.Tick() < first.Tick {
			first = &Difference{
				Tick: e.Tick(), Kind: kind, Name: name,
				Expected: Reading{expected.stats.Backend, values[0]}, Actual: Reading{actual.stats.Backend, values[1]},
			}
		}
	}
	for _, actual := range v.runners[1:] {
		if e, _, differ := firstUnshared(expected.trace.Edges, actual.trace.Edges); differ && actual.showsPlateaus() {
			on := slices.Clone(v.on)
			upTo, _ := spike.Split(expected.trace.Edges, e.Tick()+1)
			toggle(on, upTo)
			consider(actual, e, "segment", v.job.Network.SegmentNames()[e.Line()], [2]string{"on", "off"}, on[e.Line()])
		}
		if e, values, differ := v.firstOtherPotential(expected.trace.Potentials, actual.trace.Potentials); differ && actual.showsMembranes() {
			consider(actual, e, "neuron", v.job.Network.MembraneNames()[e.Line()], values, true)
		}
		if e, isExpected, differ := firstUnshared(expected.trace.Saturations, actual.trace.Saturations); differ && actual.showsMembranes() {
			consider(actual, e, "neuron", v.job.Network.MembraneNames()[e.Line()], [2]string{"saturated", "not saturated"}, isExpected)
		}
		if e, isExpected, differ := firstUnshared(expected.trace.Spikes, actual.trace.Spikes); differ {
			consider(actual, e, "neuron", v.job.Network.OutputNames()[e.Line()], [2]string{"a spike", "no spike"}, isExpected)
		}
	}
	return first
}

// firstOtherPotential compares the samples of the last stretch.
func (v *verification) firstOtherPotential(a, b []int32) (e spike.Event, values [2]string, found bool) {
	for i, potential := range a {
		if i < len(b) && b[i] == potential {
			continue
		}
		if values = [2]string{fmt.Sprint("the potential ", potential), "none"}; i < len(b) {
			values[1] = fmt.Sprint(b[i])
		}
		every, width := v.job.SampleEvery, len(v.job.Network.Membranes)
		return spike.At((v.Ticks/every+int64(i/width)+1)*every-1, int32(i%width)), values, true
	}
	return 0, values, false
}

// firstUnshared returns the earliest event that only one of two ordered lists has, and whether that is the first.
func firstUnshared(a, b []spike.Event) (e spike.Event, inFirst, found bool) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) > 0 && (len(b) == 0 || a[0] < b[0]):
		return a[0], true, true
	case len(b) > 0:
		return b[0], false, true
	}
	return 0, false, false
}

// WriteWaveform writes the ticks that led to the report's difference as VCD, with both sides. It returns the
// matching GTKWave save file for a VCD file of the given name.
func (r *Report) WriteWaveform(out io.Writer, name string) (save []byte, err error) {
	const after = 20
	v := r.scene
	from, until := v.Ticks, r.Difference.Tick+1
	var traces [2]spike.Trace
	for _, side := range v.runners {
		if side == v.runners[0] && side != nil && side.stats.Ticks > from {
			traces[0], until = side.trace, max(until, min(until+after, side.stats.Ticks))
		} else if side != nil && side.stats.Backend == r.Difference.Actual.Backend && side.stats.Ticks > from {
			traces[1] = side.trace
		}
	}
	from = min(from, r.Difference.Tick)
	input, err := v.job.Input.Play().Next(until)
	if err != nil {
		return nil, err
	}
	_, input.Spikes = spike.Split(input.Spikes, from)
	w := wave.NewWriter(out, v.job.Network, "expected", "actual")
	w.Begin(from, v.on)
	w.Sample(v.Ticks, v.job.SampleEvery)
	w.Mark(r.Difference.Tick)
	return w.SaveFile(name), cmp.Or(w.Write(until, input.Spikes, &traces[0], &traces[1]), w.End(until))
}
