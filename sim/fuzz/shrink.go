package fuzz

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// shrinkingTime bounds the shrinking of a case, which on a simulator takes a build for every attempt.
const shrinkingTime = 5 * time.Minute

// A shrinker tries changes to a failing case, and keeps each after which it still fails.
type shrinker struct {
	ctx context.Context
	*finding
	sketch     sketch
	reshape    bool   // the network may change too
	otherSeeds uint64 // how many a change may try
	deadline   time.Time
	progress   bool
	err        error
}

func (f *finding) shrink(ctx context.Context, reshape bool) error {
	s := shrinker{ctx: ctx, finding: f, sketch: newSketch(f.trial), reshape: reshape, deadline: time.Now().Add(shrinkingTime)}
	if reshape && f.Memory != nil {
		reshape, s.reshape = false, false
		f.Network = s.shrinkMemory()
	}
	s.shrinkFully()
	if reshape && (len(f.Arbiters) > 0 || slices.ContainsFunc(f.Synapses, func(l model.Link) bool { return l.Chance != model.Certain })) {
		s.otherSeeds = 8 // a change renumbers the draws, which alone may hide the fault
		s.shrinkFully()
	}
	if reshape {
		f.Network, _ = s.sketch.network()
	}
	var err error
	f.Job, err = f.job(f.Level)
	f.Nodes, f.Spikes = len(f.Flat.Nodes), len(f.spikes)
	return cmp.Or(s.err, err)
}

// shrinkFully goes on until no change is kept.
func (s *shrinker) shrinkFully() {
	for s.progress = true; s.progress; {
		s.progress = false
		s.shorten()
		s.removeSwitches()
		if s.reshape {
			s.removeNodes()
			s.removeSynapses()
		}
		s.removeSpikes()
		if s.reshape {
			s.simplify()
		}
	}
}

// try keeps a change if the case still fails.
func (s *shrinker) try(change func(*sketch)) bool {
	next := s.sketch.clone()
	if change(&next); reflect.DeepEqual(next, s.sketch) {
		return false
	}
	for seed := range 1 + s.otherSeeds {
		if s.keepIfFailing(next) {
			return true
		}
		next.seed = seed
	}
	return false
}

func (s *shrinker) keepIfFailing(next sketch) bool {
	if s.err != nil || time.Now().After(s.deadline) {
		return false
	}
	t := trial{Flat: s.Flat, target: s.target, spikes: next.spikes, ticks: next.ticks, switches: next.switches}
	if s.reshape {
		network, spikes := next.network()
		flat, _, err := network.Elaborate()
		if err != nil {
			return false // such as with no neuron left
		}
		t.Flat, t.spikes = flat, spikes
	}
	report, err := t.verify(s.ctx, s.Level, s.Backend)
	if errors.Is(err, compiler.ErrUnfit) {
		return false
	}
	if s.err = err; err != nil || report.Difference == nil {
		return false
	}
	s.sketch, s.trial, s.Report, s.Difference, s.progress = next, t, report, report.Difference, true
	return true
}

// shorten ends the run at the difference, and starts it at the first spike.
func (s *shrinker) shorten() {
	for _, ticks := range []int64{s.Difference.Tick + 1, s.sketch.ticks / 2} {
		s.try(func(k *sketch) {
			k.ticks = max(1, min(k.ticks, ticks))
			k.spikes, _ = spike.Split(k.spikes, k.ticks)
		})
	}
	if len(s.sketch.spikes) == 0 {
		return
	}
	s.try(func(k *sketch) {
		lead := k.spikes[0].Tick()
		for i, e := range k.spikes {
			k.spikes[i] = spike.At(e.Tick()-lead, e.Line())
		}
		for i, tick := range k.switches {
			k.switches[i] = max(tick-lead, 0)
		}
		k.ticks -= lead
	})
}

// removeRuns tries to remove ever shorter runs from a list.
func (s *shrinker) removeRuns(length func() int, remove func(k *sketch, from, to int)) {
	for run := length(); run > 0; run /= 2 {
		for from := 0; from < length(); {
			if !s.try(func(k *sketch) { remove(k, from, min(from+run, length())) }) {
				from += run
			}
		}
	}
}

func (s *shrinker) removeSpikes() {
	s.removeRuns(func() int { return len(s.sketch.spikes) }, func(k *sketch, from, to int) {
		k.spikes = slices.Delete(k.spikes, from, to)
	})
}

func (s *shrinker) removeSynapses() {
	for id := range s.liveNodes() {
		s.removeRuns(func() int { return len(s.sketch.nodes[id].synapses) }, func(k *sketch, from, to int) {
			k.nodes[id].synapses = slices.Delete(k.nodes[id].synapses, from, to)
		})
	}
}

// liveNodes yields the nodes that are still part of the network, parents first.
func (s *shrinker) liveNodes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for id := range slices.Backward(s.sketch.nodes) {
			live := true
			for n := int32(id); n != model.NoParent; n = s.sketch.nodes[n].Parent {
				live = live && !s.sketch.nodes[n].gone
			}
			if live && !yield(id) {
				return
			}
		}
	}
}

// removeNodes tries each way to do without a node.
func (s *shrinker) removeNodes() {
	for id := range s.liveNodes() {
		for _, remove := range []func(*sketch, int){(*sketch).prune, (*sketch).bypass, (*sketch).absorb, (*sketch).promote} {
			if s.try(func(k *sketch) { remove(k, id) }) {
				break
			}
		}
	}
}

// simplify moves each number towards its plainest value, which lets fewer spikes do.
func (s *shrinker) simplify() {
	s.simplifySchedule()
	for id := range s.liveNodes() {
		s.try(func(k *sketch) { k.nodes[id].hidden = false })
		s.try(func(k *sketch) { k.nodes[id].spread = false })
		s.simplifySoma(id)
		lower(s, 0, func(k *sketch) *int32 { return &k.nodes[id].Need })
		lower(s, 0, func(k *sketch) *int64 { return &k.nodes[id].Threshold })
		lower(s, 1, func(k *sketch) *int32 { return &k.nodes[id].Length })
		for i := range s.sketch.nodes[id].synapses {
			link := func(k *sketch) *model.Link { return &k.nodes[id].synapses[i] }
			s.try(func(k *sketch) { link(k).Chance = model.Certain })
			s.try(func(k *sketch) { link(k).Shunt = false })
			s.try(func(k *sketch) { link(k).Weight = min(max(link(k).Weight, -1), 1) })
			lower(s, 1, func(k *sketch) *int32 { return &link(k).Delay })
			lower(s, 1, func(k *sketch) *int32 { return &link(k).Pulse })
			s.replaceByInput(id, i)
		}
	}
}

// lower takes a number down to its floor or, by bisection, as near to that as the case still fails.
func lower[N uint8 | int32 | int64](s *shrinker, floor N, number func(*sketch) *N) {
	for next := floor; next < *number(&s.sketch); next = floor + (*number(&s.sketch)-floor)/2 {
		if !s.try(func(k *sketch) { *number(k) = next }) {
			floor = next + 1
		}
	}
}

// replaceByInput feeds a synapse from a new input in place of a neuron, which may then go. The input spikes on
// every tick, and is thinned out later.
func (s *shrinker) replaceByInput(id, synapse int) {
	if s.sketch.nodes[id].synapses[synapse].Source < s.sketch.inputs {
		return
	}
	s.try(func(k *sketch) {
		for _, n := range k.nodes {
			for i := range n.synapses {
				if n.synapses[i].Source >= k.inputs {
					n.synapses[i].Source++
				}
			}
		}
		k.nodes[id].synapses[synapse].Source = k.inputs
		for tick := range k.ticks {
			k.spikes = append(k.spikes, spike.At(tick, k.inputs))
		}
		slices.Sort(k.spikes)
		k.inputs++
	})
}
