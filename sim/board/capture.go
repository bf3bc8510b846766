package board

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// captureEvery is how often a capture asks for a checksum of what has come.
const captureEvery = 10 * time.Millisecond

// Capture lets the board's own sensor and clock drive it from a restart for the job's ticks, and ignores the job's
// input. Emit gets the spikes of the inputs and the outputs piece by piece, once they have passed their checksum, and
// must not keep them. Whatever the error, a run of those inputs for the ticks in the Stats gives those outputs.
func (b Board) Capture(ctx context.Context, job sim.Job, emit func(inputs, outputs []spike.Event) error) (_ sim.Stats, err error) {
	stats := sim.Stats{Backend: b.Name()}
	if sim.Describe(job.Compiled).Sensor == nil {
		return stats, errors.New(`there is nothing to capture: the network has no "sensor" with an "address"`)
	}
	s, err := b.connect(ctx)
	if err != nil {
		return stats, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if s.holdsCore() {
		_, err = s.loadToRun(job, nil)
		s.borrowed = err == nil && job.Network.Learns()
	} else {
		_, err = s.identify(job)
	}
	if err != nil {
		return stats, err
	}
	if !s.has(link.Timed) {
		return stats, fmt.Errorf("the board on %s takes its ticks from the host, but a capture needs them from its clock", b.Port)
	}
	start := time.Now()
	if err := s.begin(link.Timed | link.Listening | link.Capturing); err != nil {
		return stats, err
	}
	for pace := time.Tick(captureEvery); ; <-pace {
		until := min(s.Ticks, job.Ticks)
		slices.Sort(s.Sensed)
		slices.Sort(s.Spikes) // within a tick, a core has its own order
		inputs, later := spike.Split(slices.Compact(s.Sensed), until)
		outputs, _ := spike.Split(s.Spikes, until)
		if err := emit(inputs, outputs); err != nil {
			return stats, err
		}
		s.Sensed, s.Spikes = later, s.Spikes[:0]
		stats.Ticks, stats.Cycles, stats.SimSeconds = until, until+int64(s.Fabric.Latency), time.Since(start).Seconds()
		if stats.Spikes += int64(len(outputs)); until == job.Ticks {
			if !s.holdsCore() {
				stats.SaturatedTicks, err = s.SaturatedTicks()
			}
			return stats, cmp.Or(err, s.checkTallies())
		}
		if err := s.exchange(slices.Values([]link.Word{})); err != nil {
			return stats, err
		}
	}
}
