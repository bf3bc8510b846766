package hw

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model/spike"
)

// Check validates the invariants that the emulator and the generator rely on.
func (d *Design) Check() error {
	if len(d.Neurons) == 0 || d.Sources() > spike.MaxLines || len(d.Nodes) > spike.MaxLines {
		return errors.New("the design's size is out of range")
	}
	if d.Latency != 0 && (d.Latency != 1 || !d.Lean) {
		return errors.New("the design's latency is out of range")
	}
	if err := cmp.Or(d.checkDelays(), d.checkPulses(), d.checkTrees()); err != nil {
		return err
	}
	if err := cmp.Or(d.checkTwins(), d.checkCounters()); err != nil {
		return err
	}
	return d.checkKinds()
}

func within[I ~int32](index I, length int) bool { return 0 <= index && int(index) < length }

// longest bounds every length, so that the sum of a few fits 32 bits.
const longest = 1 << 28

func isLength(ticks int32) bool { return 1 <= ticks && ticks <= longest }

func (d *Design) checkDelays() error {
	for i, delay := range d.Delays {
		before := Delay{Source: delay.Source}
		if within(delay.From, i) {
			before = d.Delays[delay.From]
		} else if delay.From != None {
			return fmt.Errorf("delay %d does not follow the delay that feeds it", i)
		}
		if !within(delay.Source, d.Sources()) || delay.Source != before.Source {
			return fmt.Errorf("delay %d has the wrong source", i)
		}
		if !isLength(delay.Ticks) || !isLength(delay.Tap) || delay.Tap != before.Tap+delay.Ticks {
			return fmt.Errorf("delay %d has the wrong length", i)
		}
		if d.Stages(delay) < 0 {
			return fmt.Errorf("delay %d is too short for the pipeline", i)
		}
	}
	return nil
}

func (d *Design) checkPulses() error {
	for i, g := range d.Gates {
		if !within(g.Ordinal, noise.Ordinals) || !within(g.Chance, noise.Certain) {
			return fmt.Errorf("gate %d has its ordinal or chance out of range", i)
		}
	}
	for i, p := range d.Pulses {
		if !within(p.Delay, len(d.Delays)) || p.Gate != None && !within(p.Gate, len(d.Gates)) || !isLength(p.Length) {
			return fmt.Errorf("pulse %d has its input or length out of range", i)
		}
	}
	return nil
}

func (d *Design) checkTrees() error {
	var neuron int32
	var orphans []NodeID // the parents that finished subtrees are waiting for
	for i, n := range d.Nodes {
		var children int32
		for len(orphans) > 0 && orphans[len(orphans)-1] == NodeID(i) {
			orphans = orphans[:len(orphans)-1]
			children++
		}
		if n.Neuron != neuron || !within(neuron, len(d.Neurons)) {
			return fmt.Errorf("node %d lies outside its neuron", i)
		}
		switch isSoma := d.Neurons[neuron].Soma == NodeID(i); {
		case isSoma && Soma <= n.Kind && n.Kind < KindCount && n.Parent == None && !n.Retrigger && len(orphans) == 0:
			neuron++
		case !isSoma && n.Kind == Segment:
			orphans = append(orphans, n.Parent)
		default:
			return fmt.Errorf("node %d breaks the order of its tree", i)
		}
		if !within(n.Need, int(children)+1) || !isLength(n.Length) {
			return fmt.Errorf("node %d has its need or length out of range", i)
		}
	}
	if int(neuron) != len(d.Neurons) {
		return fmt.Errorf("neuron %d has no soma", neuron)
	}
	for i, output := range d.Outputs {
		if !within(output, len(d.Neurons)) || i > 0 && output <= d.Outputs[i-1] {
			return fmt.Errorf("output %d is out of range or order", i)
		}
	}
	return nil
}

func (d *Design) checkTwins() error {
	for i, n := range d.Nodes {
		if n.Twin != None && (!within(n.Twin, i) || d.Nodes[n.Twin].Twin != None || d.Nodes[n.Twin].Kind != n.Kind || n.Kind.Sums()) {
			return fmt.Errorf("node %d has no proper twin", i)
		}
		if n.Twin == None && within(n.Parent, len(d.Nodes)) && d.Nodes[n.Parent].Twin != None {
			return fmt.Errorf("node %d has no twin, but its parent has", i)
		}
	}
	return nil
}

func (d *Design) checkCounters() error {
	var first int32
	gated := make([]bool, len(d.Gates))
	for i, n := range d.Nodes {
		if n.Counter.TermEnd < first || int(n.Counter.TermEnd) > len(d.Terms) {
			return fmt.Errorf("node %d has its terms out of range", i)
		}
		terms := d.Terms[first:n.Counter.TermEnd]
		for _, t := range terms {
			if !within(t.Pulse, len(d.Pulses)) || t.Weight == 0 || t.Weight < -math.MaxInt32 || t.Shunt && n.Kind != Segment {
				return fmt.Errorf("node %d has a malformed term", i)
			}
			if len(d.Gates) == 0 {
				continue // which saves a cache miss
			}
			if gate := d.Pulses[t.Pulse].Gate; gate != None {
				if gated[gate] {
					return fmt.Errorf("gate %d serves more than one term", gate)
				}
				gated[gate] = true
			}
		}
		lowest, highest := DriveRange(terms)
		if n.Counter.Threshold < lowest || n.Counter.Threshold > highest+1 {
			return fmt.Errorf("node %d has a threshold outside the range of its drive", i)
		}
		if n.Counter.Width > 63 || int(n.Counter.Width) < bits.Len64(uint64(max(highest, n.Counter.Threshold)-lowest)) {
			return fmt.Errorf("the counter of node %d could wrap", i)
		}
		first = n.Counter.TermEnd
	}
	if int(first) != len(d.Terms) {
		return errors.New("some terms belong to no node")
	}
	return nil
}
