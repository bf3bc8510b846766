package sim

import (
	"context"
	"errors"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// canHoard reports whether a soma may hold more spikes than the network's Reach allows for.
func canHoard(m model.Membrane) bool {
	const slowLeak = model.NoDecay - model.NoDecay/32
	return m.Subtract && m.Threshold != model.Never && m.Decay >= slowLeak
}

// Hoards reports whether a run of the network may have to outlast its Reach, and so needs Drained.
func Hoards(network *model.Flat) bool {
	return slices.ContainsFunc(network.Membranes, canHoard) && !network.IsSpontaneous()
}

// Drained returns the job's ticks, or more if a subtracting soma is then still spending its potential. No useful
// bound on that follows from the network alone, so it tries the job on the emulator.
func (job Job) Drained(ctx context.Context) (ticks int64, err error) {
	membranes, period := job.Network.Membranes, job.Ticks
	if period == 0 || !Hoards(job.Network) {
		return job.Ticks, nil
	}
	job.Ticks, job.SampleEvery = spike.MaxTicks, period
	r, err := start(ctx, job, Emulator{})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()

	// Only a soma's first fall counts, since a loop may fill it again for ever.
	held, fallenUntil := make([]int32, len(membranes)), make([]int64, len(membranes))
	ticks = period
	for from, draining := int64(0), true; draining && from+period <= spike.MaxTicks; from += period {
		for until := range job.stretches(period) {
			if err := r.advance(ctx, from+until); err != nil {
				return 0, err
			}
		}
		draining = false
		for i, m := range membranes {
			now := r.trace.Potentials[i]
			if canHoard(m) && held[i] >= m.Threshold && now < held[i] && (fallenUntil[i] == 0 || fallenUntil[i] == from) {
				fallenUntil[i], ticks, draining = from+period, min(from+2*period, spike.MaxTicks), true
			}
			held[i], draining = now, draining || from == 0 && canHoard(m) && now >= m.Threshold
		}
	}
	return ticks, nil
}
