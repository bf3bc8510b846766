package gibbs

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

const (
	pilotSweeps   = 1000 * chains
	mostPilotWork = 1 << 28
	// briskMemory is the longest memory, in sweeps, that is not worth a larger network.
	briskMemory = 16
	// logicStates is the size up to which variables that rule out each other's values are always drawn together.
	logicStates = 16
	// wideSize is the size from which a group also takes in variables that seemed brisk.
	wideSize = 128
)

// MaxGroup is the most states that variables have together in one group.
const MaxGroup = 1024

// groupSizes are the most states of a group in each design that is tried.
var groupSizes = []int{1, 8, 32, wideSize, MaxGroup}

// design tries networks on the emulator, each with the variables that were slow so far in larger groups, until one is
// brisk. It returns the run of the best, or else the only state that there is.
func (s *sampler) design(ctx context.Context) (best *run, settled factor.State, _ error) {
	all, slow := ties(s.Model), make([]bool, len(s.Variables))
	largest := cmp.Or(s.LargestGroup, MaxGroup)
	var last *grouping
	for _, size := range groupSizes {
		gs := singly(s.Model)
		for _, t := range all {
			if math.IsInf(t.strength, 1) {
				gs.merge(t, min(logicStates, largest))
			}
			if slow[t.a] && slow[t.b] || size >= wideSize && (slow[t.a] || slow[t.b]) {
				gs.merge(t, min(size, largest))
			}
		}
		if last != nil && slices.EqualFunc(last.groups(), gs.groups(), func(a, b *group) bool { return len(a.variables) == len(b.variables) }) {
			continue
		}
		last = gs
		c, err := newCircuit(gs)
		switch {
		case errors.Is(err, errSettled):
			return nil, gs.first(), nil
		case best != nil && (errors.Is(err, errTooLarge) || err == nil && c.work()*pilotSweeps > mostPilotWork):
			return best, nil, nil
		case err != nil:
			return nil, nil, err
		}
		r, err := s.run(ctx, c, spreadOver(pilotSweeps*c.Period, c), nil, false)
		if err != nil || r.fault == nil && r.Memory() <= briskMemory {
			return r, nil, err
		}
		if best == nil || r.cost() <= best.cost() {
			best = r
		}
		for v, m := range r.Marginals {
			slow[v] = slow[v] || m.Memory > briskMemory/2 || s.misses(v, m)
		}
	}
	return best, nil, nil
}

// cost is the work that one independent sample takes. It is infinite if the chains stood still, or agreed on a
// wrong answer.
func (r *run) cost() float64 {
	frozen := float64(r.Samples) / float64(2*r.Chains) / 2
	if r.Memory() > frozen || r.fault != nil && r.Memory() <= briskMemory {
		return math.Inf(1)
	}
	return r.Memory() * float64(r.Circuit.work())
}
