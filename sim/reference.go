package sim

import (
	"context"
	"math"
	"time"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
)

// Reference runs the network by the model's rules, and never looks at its design.
type Reference struct{}

// Name implements Backend.
func (Reference) Name() string { return "ref" }

// Available implements Backend.
func (Reference) Available() error { return nil }

// Start implements Backend.
func (Reference) Start(ctx context.Context, job Job) (Session, error) {
	s := &referenceSession{ctx: ctx, job: job}
	return s, s.Reset(false)
}

type referenceSession struct {
	ctx     context.Context
	job     Job
	network *ref.Network
	wasOn   []bool // by node
	began   int64  // the network's tick at the session's tick 0
}

func (s *referenceSession) Latency() int64 { return 0 }
func (s *referenceSession) Close() error   { return nil }

func (s *referenceSession) QuietUntil() int64 { return s.network.SteadyUntil(math.MaxInt64) - s.began }

func (s *referenceSession) Reset(bool) error {
	s.network, s.wasOn = ref.New(s.job.Network, s.job.Seed), make([]bool, len(s.job.Network.Nodes))
	s.began = 0
	return nil
}

func (s *referenceSession) SetLearning(on bool) error {
	s.network.Frozen = !on
	return nil
}

func (s *referenceSession) State() (*model.State, error) { return s.network.State(), nil }

func (s *referenceSession) Restore(state *model.State) error {
	s.network, s.began = ref.Resume(s.job.Network, state), state.Tick
	return nil
}

func (s *referenceSession) Run(batch spike.Batch, trace *spike.Trace) (Effort, error) {
	start, first, flat := time.Now(), s.network.Now-s.began, s.job.Network
	var inputs []int32
	for t := s.skipSteadyTicks(batch); t < batch.Until && s.ctx.Err() == nil; t = s.skipSteadyTicks(batch) {
		for inputs = inputs[:0]; len(batch.Spikes) > 0 && batch.Spikes[0].Tick() == t; batch.Spikes = batch.Spikes[1:] {
			inputs = append(inputs, batch.Spikes[0].Line())
		}
		s.network.Step(inputs)
		for output, neuron := range flat.Outputs {
			if s.network.Moments[flat.Neurons[neuron].Soma].Fired {
				trace.Spikes = append(trace.Spikes, spike.At(t, int32(output)))
			}
		}
		if s.job.Plateaus {
			s.appendEdges(t, trace)
		}
		s.appendMembranes(t, trace)
	}
	return Effort{batch.Until - first, time.Since(start)}, context.Cause(s.ctx)
}

// skipSteadyTicks returns the next tick in which something may happen.
func (s *referenceSession) skipSteadyTicks(batch spike.Batch) int64 {
	limit := batch.Until
	if len(batch.Spikes) > 0 {
		limit = batch.Spikes[0].Tick()
	}
	s.network.MoveTo(s.network.SteadyUntil(s.began + limit))
	return s.network.Now - s.began
}

func (s *referenceSession) appendEdges(t int64, trace *spike.Trace) {
	for i := range s.wasOn {
		node, on := &s.job.Network.Nodes[i], s.network.Moments[i].On()
		if on != s.wasOn[i] && node.Parent != model.NoParent {
			trace.Edges = append(trace.Edges, spike.At(t, int32(i)-node.Neuron))
		}
		s.wasOn[i] = on
	}
}

func (s *referenceSession) appendMembranes(t int64, trace *spike.Trace) {
	sampled := spike.IsSampled(t, s.job.SampleEvery)
	for i, m := range s.network.Membranes {
		if m.Saturated {
			trace.Saturations = append(trace.Saturations, spike.At(t, int32(i)))
		}
		if sampled {
			trace.Potentials = append(trace.Potentials, int32(m.Potential))
		}
	}
}
