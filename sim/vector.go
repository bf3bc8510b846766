package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:replace spike.Event with:uint64

// A Vector is a golden run: a network, its seed and stimulus, and the reference's results. As a back end it
// plays those results back.
type Vector struct {
	Network *model.Flat
	Seed    uint64
	Ticks   int64
	Input   []spike.Event
	Spikes  []spike.Event
	Edges   []spike.Event

	Saturations []spike.Event
	SampleEvery int64 // 0 without LIF somas
	Potentials  []int32

	Switches []int64
	From     *model.State // nil for a run from rest
	Last     *model.State // nil if the run neither learns nor resumes
}

// mostPotentials keeps a vector small: past it, potentials are sampled less often than every tick.
const mostPotentials = 1 << 20

var vectorFormat = container.Format{Name: "vector", Tag: "vect", Version: 1}

// Record runs a job on the reference.
func Record(ctx context.Context, job Job) (*Vector, error) {
	input, err := job.Input.Play().Next(job.Ticks)
	if err != nil {
		return nil, err
	}
	v := &Vector{Network: job.Network, Seed: job.Seed, Ticks: job.Ticks, Input: input.Spikes, Switches: job.Switches, From: job.From}
	if membranes := int64(len(job.Network.Membranes)); membranes > 0 {
		v.SampleEvery = max(1, min(job.Ticks, job.Ticks/max(1, mostPotentials/membranes)+1))
	}
	job.Plateaus, job.SampleEvery = true, v.SampleEvery
	_, last, err := RunAndSave(ctx, job, Reference{}, func(_ int64, trace *spike.Trace) error {
		v.Spikes, v.Edges = append(v.Spikes, trace.Spikes...), append(v.Edges, trace.Edges...)
		v.Saturations, v.Potentials = append(v.Saturations, trace.Saturations...), append(v.Potentials, trace.Potentials...)
		return nil
	})
	if job.endsWithState() {
		v.Last = last
	}
	return v, err
}

// Encode returns the vector file.
func (v *Vector) Encode() ([]byte, error) { return vectorFormat.Encode(v) }

// DecodeVector reads and validates a vector file.
func DecodeVector(data []byte) (*Vector, error) {
	v := new(Vector)
	if err := vectorFormat.Decode(data, v); err != nil {
		return nil, err
	}
	if err := v.check(); err != nil {
		return nil, fmt.Errorf("the vector file is malformed: %w", err)
	}
	return v, nil
}

func (v *Vector) check() error {
	f := v.Network
	if f == nil {
		return errors.New("it has no network")
	}
	check := func(events []spike.Event, lines int) error {
		return spike.Batch{Spikes: events, Until: v.Ticks}.Check(0, lines)
	}
	if len(f.Membranes) > 0 && (v.SampleEvery < 1 || len(v.Potentials)%len(f.Membranes) != 0 ||
		int64(len(v.Potentials)/len(f.Membranes)) != v.Ticks/v.SampleEvery) {
		return errors.New("its potentials do not match its length")
	}
	if err := f.Check(); err != nil {
		return err
	}
	if v.Last == nil && (f.Learns() || v.From != nil) {
		return errors.New("it lacks its last state")
	}
	if v.Last != nil {
		if err := v.Last.Check(f); err != nil {
			return err
		}
	}
	return errors.Join(check(v.Input, len(f.Inputs)), check(v.Spikes, len(f.Outputs)),
		check(v.Edges, len(f.Nodes)-len(f.Neurons)), check(v.Saturations, len(f.Membranes)))
}

// Plateaus returns how many plateaus begin in the run.
func (v *Vector) Plateaus() int64 {
	return toggle(make([]bool, len(v.Network.Nodes)-len(v.Network.Neurons)), v.Edges)
}

// Silent reports whether the run shows nothing that a design could get wrong.
func (v *Vector) Silent() bool {
	integrated := slices.ContainsFunc(v.Potentials, func(potential int32) bool { return potential != 0 })
	return len(v.Spikes)+len(v.Edges) == 0 && (!integrated || !onlyIntegrates(v.Network))
}

// Holds reports whether the vector was recorded from a network that behaves, and is named, as the given one.
func (v *Vector) Holds(network *model.Flat) bool {
	own, ownErr := v.Network.MarshalMsg(nil)
	other, otherErr := network.MarshalMsg(nil)
	return ownErr == nil && otherErr == nil && bytes.Equal(own, other)
}

// Job compiles the vector's network, and returns the run that it recorded.
func (v *Vector) Job(level compiler.Level) (Job, error) {
	return v.JobFor(compiler.Target{Level: level})
}

// JobFor is Job for any target.
func (v *Vector) JobFor(target compiler.Target) (Job, error) {
	compiled, err := target.Compile(v.Network)
	return v.jobOn(compiled), err
}

func (v *Vector) jobOn(compiled *compiler.Compiled) Job {
	return Job{Compiled: compiled, Input: spike.NewRecording(slices.Clone(v.Input)), Ticks: v.Ticks, Seed: v.Seed, SampleEvery: v.SampleEvery,
		From: v.From, Switches: v.Switches}
}

// Name implements Backend.
func (*Vector) Name() string { return "the vector" }

// Available implements Backend.
func (*Vector) Available() error { return nil }

// Start implements Backend.
func (v *Vector) Start(context.Context, Job) (Session, error) {
	p := &playback{vector: v}
	return p, p.Reset(false)
}

type playback struct {
	vector *Vector
	rest   spike.Trace
	now    int64
}

func (p *playback) Latency() int64 { return 0 }
func (p *playback) Close() error   { return nil }

func (p *playback) SetLearning(bool) error       { return nil }
func (p *playback) Restore(*model.State) error   { return nil }
func (p *playback) State() (*model.State, error) { return p.vector.Last, nil }

func (p *playback) Reset(bool) error {
	p.rest, p.now = spike.Trace{Spikes: p.vector.Spikes, Edges: p.vector.Edges, Saturations: p.vector.Saturations}, 0
	return nil
}

func (p *playback) Run(batch spike.Batch, trace *spike.Trace) (Effort, error) {
	var played spike.Trace
	played.Spikes, p.rest.Spikes = spike.Split(p.rest.Spikes, batch.Until)
	played.Edges, p.rest.Edges = spike.Split(p.rest.Edges, batch.Until)
	trace.Spikes, trace.Edges = append(trace.Spikes, played.Spikes...), append(trace.Edges, played.Edges...)
	if v, width := p.vector, int64(len(p.vector.Network.Membranes)); width > 0 {
		played.Saturations, p.rest.Saturations = spike.Split(p.rest.Saturations, batch.Until)
		trace.Saturations = append(trace.Saturations, played.Saturations...)
		trace.Potentials = append(trace.Potentials, v.Potentials[p.now/v.SampleEvery*width:min(batch.Until, v.Ticks)/v.SampleEvery*width]...)
		p.now = min(batch.Until, v.Ticks)
	}
	return Effort{}, nil
}
