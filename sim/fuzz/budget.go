package fuzz

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// icarusClocks take Icarus a few seconds on a core. A whole case may have millions.
const icarusClocks = 30_000

func isIcarus(b sim.Backend) bool { return strings.HasPrefix(b.Name(), sim.Icarus().Name()) }

// within cuts a trial to as many of its ticks as take about so many clocks.
func (t trial) within(ctx context.Context, clocks int64) (trial, error) {
	job, err := t.job(compiler.Optimised)
	if errors.Is(err, compiler.ErrUnfit) {
		return t, nil // the search counts it
	} else if err != nil {
		return t, err
	}
	stats, err := sim.Run(ctx, job, sim.Emulator{}, func(int64, *spike.Trace) error { return nil })
	if stats.Cycles > clocks {
		t.ticks = max(1, t.ticks*clocks/stats.Cycles)
		t.spikes, _ = spike.Split(t.spikes, t.ticks)
		reached, _ := slices.BinarySearch(t.switches, t.ticks)
		t.switches = t.switches[:reached]
	}
	return t, err
}
