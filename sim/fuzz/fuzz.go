// Package fuzz runs random networks and stimuli through back ends, and shrinks the first case on which one
// departs from the reference.
package fuzz

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
	"github.com/dendra-hw/dendra/sim/random"
)

// Options say what to fuzz, and for how long. The search ends at whichever limit comes first.
type Options struct {
	// Backends are compared with the reference. The emulator stands for each of its engines, at each level of
	// optimisation. A simulator gets the levels in turn, and now and then the fast form of the Verilog.
	Backends []sim.Backend
	Network  *model.Flat     // if given, only the stimulus is random
	Target   compiler.Target // but for its level; a core gets no engines, levels or forms
	First    uint64          // the number of the first case
	Count    uint64          // 0 for no limit
	Time     time.Duration
	Workers  int
	Passed   func() // if given, called after each case that passes
}

// A Summary says what a search did.
type Summary struct {
	Cases    uint64   `json:"cases"`
	Silent   uint64   `json:"silent"`          // cases in which nothing fired
	Unfit    uint64   `json:"unfit,omitempty"` // further cases, which a given core could not hold
	Spikes   int64    `json:"spikes"`
	Plateaus int64    `json:"plateaus"`
	Learned  int64    `json:"learned"` // synapses that changed
	Failure  *Failure `json:"failure,omitempty"`
}

// A Failure is a case on which a back end departs from the reference, made as small as it would go.
type Failure struct {
	Number     uint64          `json:"case"`
	Level      compiler.Level  `json:"opt"`
	Nodes      int             `json:"nodes"`
	Spikes     int             `json:"spikes"`
	Difference *sim.Difference `json:"difference"`

	Network *model.Network `json:"-"` // nil if the network was given
	Job     sim.Job        `json:"-"`
	Backend sim.Backend    `json:"-"`
	Report  *sim.Report    `json:"-"`
}

// A trial is a case as it is run.
type trial struct {
	*model.Flat
	spikes   []spike.Event
	ticks    int64
	switches []int64        // of learning
	source   *model.Network // nil unless it is random
	target   compiler.Target
}

func (t trial) job(level compiler.Level) (sim.Job, error) {
	t.target.Level = level
	compiled, err := t.target.Compile(t.Flat)
	return sim.Job{Compiled: compiled, Input: spike.NewRecording(slices.Clone(t.spikes)), Ticks: t.ticks, Seed: t.Seed, Switches: t.switches}, err
}

func (t trial) verify(ctx context.Context, level compiler.Level, backends ...sim.Backend) (*sim.Report, error) {
	job, err := t.job(level)
	if err != nil {
		return nil, err
	}
	return sim.Verify(ctx, job, append([]sim.Backend{sim.Reference{}}, backends...)...)
}

// A finding ends the search.
type finding struct {
	trial
	Failure
}

func (f *finding) Error() string { return f.Difference.Error() }

type search struct {
	Options
	deadline time.Time
	mutex    sync.Mutex
	started  uint64
	Summary
}

// Run searches for a difference, and shrinks the first that it finds.
func Run(ctx context.Context, options Options) (*Summary, error) {
	s := search{Options: options, deadline: time.Now().Add(options.Time)}
	workers, running := errgroup.WithContext(ctx)
	for range max(1, options.Workers) {
		workers.Go(func() error {
			for number, more := s.next(); more; number, more = s.next() {
				if err := s.try(running, number); err != nil {
					return fmt.Errorf("case %d: %w", number, err)
				}
			}
			return nil
		})
	}
	err := workers.Wait()
	if found, isFinding := errors.AsType[*finding](err); isFinding {
		s.Failure, err = &found.Failure, found.shrink(ctx, options.Network == nil)
	}
	return &s.Summary, err
}

func (s *search) next() (number uint64, more bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.started > 0 && (s.started == s.Count || s.Time > 0 && time.Now().After(s.deadline)) {
		return 0, false
	}
	s.started++
	return s.First + s.started - 1, true
}

// How many random cases there are to each that learns by STDP, and to each that is a sequence memory.
const learningEvery, memoryEvery = 7, 11

func (s *search) trial(ctx context.Context, number uint64) (trial, error) {
	if s.Network == nil {
		c := random.New(number)
		if number%learningEvery == learningEvery-1 && s.Target.Hardware != compiler.Fabric && s.Target.Existing == nil {
			c = random.Learning(number / learningEvery)
		} else if number%memoryEvery == memoryEvery-1 && s.Target.Hardware != compiler.Fabric && !s.Target.ShapesCore() {
			c = random.Memory(number / memoryEvery)
		}
		flat, _, err := c.Network.Elaborate()
		return trial{flat, c.Spikes, c.Ticks, c.Switches, c.Network, s.Target}, err
	}
	// Chance alone may never fire a deep tree, so every other stimulus is planned.
	ticks := directed.Quick.Ticks(s.Network)
	if number%2 == 1 {
		r := rand.New(rand.NewPCG(number, 0))
		return trial{Flat: s.Network, target: s.Target, spikes: random.Spikes(r, len(s.Network.Inputs), ticks), ticks: ticks, switches: random.Switches(r, ticks)}, nil
	}
	stimulus, err := directed.Build(ctx, s.Network, directed.Options{Seed: s.Network.Seed, Ticks: ticks, Variation: number})
	if err != nil {
		return trial{}, err
	}
	return trial{Flat: s.Network, target: s.Target, spikes: stimulus.Spikes, ticks: stimulus.Ticks}, nil
}

// backendsFor returns what runs a case at a level, quickest first.
func (s *search) backendsFor(number uint64, level compiler.Level) (backends []sim.Backend) {
	for _, b := range s.Backends {
		if simulator, isSimulator := b.(sim.Simulator); isSimulator && number/2%2 != uint64(level) {
			simulator.Once = s.Network == nil
			simulator.Fast = simulator.Fast || simulator.Source == nil && level == compiler.Optimised && number%8 == 4
			backends = append(backends, simulator)
		} else if b == (sim.Emulator{}) {
			backends = slices.Concat(sim.Engines(), []sim.Backend{b}, backends)
		} else if !isSimulator && b != (sim.Reference{}) {
			backends = append(backends, b)
		}
	}
	return backends
}

// coreBackends returns what runs every case on a core, at one level.
func (s *search) coreBackends(level compiler.Level) (backends []sim.Backend) {
	for _, b := range s.Backends {
		if simulator, isSimulator := b.(sim.Simulator); isSimulator {
			simulator.Once = s.Network == nil && s.Target.Existing == nil
			b = simulator
		}
		if b != (sim.Reference{}) && level == compiler.Optimised {
			backends = append(backends, b)
		}
	}
	return backends
}

func (s *search) try(ctx context.Context, number uint64) error {
	t, err := s.trial(ctx, number)
	if err == nil && s.Target.WantsCore(t.Flat) && slices.ContainsFunc(s.Backends, isIcarus) {
		t, err = t.within(ctx, icarusClocks)
	}
	if err != nil {
		return err
	}
	var last *sim.Report
	for level := range compiler.Optimised + 1 {
		backends := s.backendsFor(number, level)
		if s.Target.WantsCore(t.Flat) {
			backends = s.coreBackends(level)
		}
		if len(backends) == 0 {
			continue
		}
		if last, err = t.verify(ctx, level, backends...); errors.Is(err, compiler.ErrUnfit) && s.Network == nil {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.Unfit++
			return nil
		} else if err != nil {
			return err
		}
		if d := last.Difference; d != nil {
			culprit := slices.IndexFunc(backends, func(b sim.Backend) bool { return b.Name() == d.Actual.Backend })
			return &finding{t, Failure{Number: number, Level: level, Difference: d, Backend: backends[culprit], Report: last}}
		}
	}
	if last == nil {
		return errors.New("there is no back end to compare with the reference")
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Cases, s.Spikes, s.Plateaus = s.Cases+1, s.Spikes+last.Spikes, s.Plateaus+last.Plateaus
	if s.Learned += last.Learned; last.Verdict == sim.Silent {
		s.Silent++
	}
	if s.Passed != nil {
		s.Passed()
	}
	return nil
}
