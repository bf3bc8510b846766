package trials

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// A Plan says how to play trials.
type Plan struct {
	Design     *compiler.Compiled
	Backend    sim.Backend
	Seeds      []uint64
	Ticks      int64   // of a trial without an end; 0 for until its input has had its effect
	Lengths    []int64 // if not nil, the ticks of each trial, whatever the manifest says
	Plateaus   bool    // traces show the plateaus too
	Potentials bool    // traces show the potentials after the last tick
}

// A Run is one trial under one seed. It is what a run of that recording alone would give.
type Run struct {
	Trial, Seed int // indices in the manifest and the plan
	Ticks       int64
	Input       []spike.Event // in ticks from the trial's start
	Trace       *spike.Trace  // likewise
}

// Play runs every trial under every seed, on all cores. Visit is called from several goroutines and in no fixed
// order, and must keep neither the input nor the trace.
func (l *Library) Play(ctx context.Context, plan Plan, visit func(Run)) error {
	if err := plan.Backend.Available(); err != nil {
		return err
	}
	runs := len(l.Trials) * len(plan.Seeds)
	workers := min(runtime.GOMAXPROCS(0), runs)
	switch backend := plan.Backend.(type) {
	case sim.Reference:
	case sim.Emulator:
		backend.Workers = runtime.GOMAXPROCS(0) / max(1, workers)
		plan.Backend = backend
	case sim.Simulator:
		backend.AnySeed = true
		plan.Backend = backend
	default: // there is one board, and a netlist is slow to make
		workers = 1
	}

	// Short files make much garbage beside a tiny live heap. Untouched ballast spaces the collections out.
	defer runtime.KeepAlive(make([]byte, 16<<20))

	// Runs go seed by seed, since a new seed may need a new session, and are dealt out a few at a time.
	var dealt atomic.Int64
	var starting sync.Mutex
	hand, reach := min(64, runs/max(1, 16*workers)+1), plan.Design.Network.Reach()
	hoards := sim.Hoards(plan.Design.Network)
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() (err error) {
			p := player{Library: l, Plan: plan, reach: reach, hoards: hoards, starting: &starting}
			defer func() { err = errors.Join(err, p.stop()) }()
			for {
				end := int(dealt.Add(int64(hand)))
				for i := end - hand; i < min(end, runs); i++ {
					run, err := p.play(ctx, i%len(l.Trials), i/len(l.Trials))
					if err != nil {
						return err
					}
					visit(run)
				}
				if end >= runs || ctx.Err() != nil {
					return context.Cause(ctx)
				}
			}
		})
	}
	return group.Wait()
}

// A player is one worker's session.
type player struct {
	*Library
	Plan
	reach    int64
	hoards   bool
	starting *sync.Mutex // so that the first to start builds the design, and the rest find it in the cache

	session sim.Session
	seed    int
	every   int64 // the session samples the potentials after so many ticks
	shifted []spike.Event
	trace   spike.Trace
}

func (p *player) play(ctx context.Context, trial, seed int) (Run, error) {
	spikes, err := p.spikes(trial)
	if err != nil {
		return Run{}, err
	}
	t := &p.Trials[trial]
	ticks := cmp.Or(max(0, t.End-t.Start), p.Ticks)
	if p.Lengths != nil {
		ticks = p.Lengths[trial]
	}
	open := ticks == 0
	if open {
		last := t.Onset
		if len(spikes) > 0 {
			last = max(last, spikes[len(spikes)-1].Tick()+1)
		}
		ticks = last + p.reach - t.Start
	}
	if t.End == 0 && len(spikes) > 0 && spikes[len(spikes)-1].Tick() >= t.Start+ticks {
		p.Cut.Store(true)
	}
	if spikes = between(spikes, t.Start, min(t.Start+ticks, spike.MaxTicks)); t.Start > 0 {
		p.shifted = p.shifted[:0]
		for _, e := range spikes {
			p.shifted = append(p.shifted, e-spike.At(t.Start, 0))
		}
		spikes = p.shifted
	}
	if open && p.hoards {
		job := sim.Job{Compiled: p.Design, Seed: p.Seeds[seed], Input: spike.NewRecording(slices.Clone(spikes)), Ticks: ticks}
		if ticks, err = job.Drained(ctx); err != nil {
			return Run{}, err
		}
	}
	if err := p.reset(ctx, seed, ticks); err != nil {
		return Run{}, err
	}
	p.trace.Clear()
	_, err = p.session.Run(spike.Batch{Spikes: spikes, Until: ticks + p.session.Latency()}, &p.trace)
	if len(p.trace.Saturations) > 0 {
		p.Saturated.Store(true)
	}
	return Run{trial, seed, ticks, spikes, &p.trace}, err
}

func (p *player) reset(ctx context.Context, seed int, ticks int64) (err error) {
	if p.Potentials && p.every != ticks {
		if err := p.stop(); err != nil {
			return err
		}
		p.every = ticks
	}
	if p.session != nil && seed == p.seed {
		return p.session.Reset(false)
	}
	p.seed = seed
	if session, ok := p.session.(sim.Reseeder); ok {
		session.Reseed(p.Seeds[seed])
		return nil
	}
	if err := p.stop(); err != nil {
		return err
	}
	p.starting.Lock()
	defer p.starting.Unlock()
	p.session, err = p.Backend.Start(ctx, sim.Job{Compiled: p.Design, Seed: p.Seeds[seed], Plateaus: p.Plateaus, SampleEvery: p.every})
	return err
}

func (p *player) stop() error {
	if p.session == nil {
		return nil
	}
	defer func() { p.session = nil }()
	return p.session.Close()
}
