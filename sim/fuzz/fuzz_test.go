package fuzz_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/fuzz"
)

// misreader is an emulator that gets something about the network wrong.
type misreader struct {
	sim.Emulator
	misread func(*model.Flat)
}

func (m *misreader) Start(ctx context.Context, job sim.Job) (sim.Session, error) {
	encoded, err := job.Network.MarshalMsg(nil)
	if err != nil {
		return nil, err
	}
	network := new(model.Flat)
	if _, err := network.UnmarshalMsg(encoded); err != nil {
		return nil, err
	}
	m.misread(network)
	if job.Compiled, err = compiler.Compile(network, job.Level); err != nil {
		return nil, err
	}
	return m.Emulator.Start(ctx, job)
}

func each[T model.Link | model.Node | model.Membrane | model.Rule | model.Arbiter](items []T, change func(*T)) {
	for i := range items {
		change(&items[i])
	}
}

func TestAPlantedFaultShrinksToThreeNodesAndSixSpikes(t *testing.T) {
	for name, fault := range map[string]func(*model.Flat){
		"long pulses":       func(f *model.Flat) { each(f.Synapses, func(s *model.Link) { s.Pulse++ }) },
		"delays of 4 bits":  func(f *model.Flat) { each(f.Synapses, func(s *model.Link) { s.Delay = min(s.Delay, 15) }) },
		"no shunts":         func(f *model.Flat) { each(f.Synapses, func(s *model.Link) { s.Shunt = false }) },
		"other draws":       func(f *model.Flat) { each(f.Synapses, func(s *model.Link) { s.Ordinal ^= 1 }) },
		"narrow weights":    func(f *model.Flat) { each(f.Synapses, func(s *model.Link) { s.Weight = min(s.Weight, 1<<16) }) },
		"long plateaus":     func(f *model.Flat) { each(f.Nodes, func(n *model.Node) { n.Length++ }) },
		"strict thresholds": func(f *model.Flat) { each(f.Nodes, func(n *model.Node) { n.Threshold++ }) },
		"no retrigger":      func(f *model.Flat) { each(f.Nodes, func(n *model.Node) { n.Retrigger = false }) },
		"OR for AND":        func(f *model.Flat) { each(f.Nodes, func(n *model.Node) { n.Need = min(n.Need, 1) }) },
		"no leak":           func(f *model.Flat) { each(f.Membranes, func(m *model.Membrane) { m.Decay = model.NoDecay }) },
		"no current":        func(f *model.Flat) { each(f.Membranes, func(m *model.Membrane) { m.CurrentDecay = 0 }) },
		"no floor":          func(f *model.Flat) { each(f.Membranes, func(m *model.Membrane) { m.Floored = false }) },
		"no subtraction":    func(f *model.Flat) { each(f.Membranes, func(m *model.Membrane) { m.Subtract = false }) },
		"no potentiation":   func(f *model.Flat) { each(f.Rules, func(r *model.Rule) { r.Potentiation = nil }) },
		"no depression":     func(f *model.Flat) { each(f.Rules, func(r *model.Rule) { r.Depression = nil }) },
		"higher weights":    func(f *model.Flat) { each(f.Rules, func(r *model.Rule) { r.Max++ }) },
		"wide potentials":   func(f *model.Flat) { each(f.Membranes, func(m *model.Membrane) { m.Bits = model.MaxBits }) },
		"no rest":           func(f *model.Flat) { each(f.Arbiters, func(a *model.Arbiter) { a.Rests = false }) },
		"no reluctance":     func(f *model.Flat) { each(f.Arbiters, func(a *model.Arbiter) { a.Reluctance = 0 }) },
		"one phase":         func(f *model.Flat) { each(f.Arbiters, func(a *model.Arbiter) { a.Phase = 0 }) },
		"one lap":           func(f *model.Flat) { f.Schedule.Repeat = false },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend := &misreader{misread: fault}
			summary, err := fuzz.Run(t.Context(), fuzz.Options{Backends: []sim.Backend{backend}, Count: 200})
			require.NoError(t, err)
			failure := summary.Failure
			require.NotNil(t, failure)
			t.Logf("%d nodes and %d spikes", failure.Nodes, failure.Spikes)
			assert.LessOrEqual(t, failure.Nodes, 3)
			assert.LessOrEqual(t, failure.Spikes, 6)

			text, err := failure.Network.YAML()
			require.NoError(t, err)
			flat, _, err := model.Load(text, "network.yaml")
			require.NoError(t, err)
			assert.Equal(t, failure.Job.Network, flat)
			report, err := sim.Verify(t.Context(), failure.Job, sim.Reference{}, backend)
			require.NoError(t, err)
			assert.Equal(t, failure.Difference, report.Difference)
		})
	}
}

func TestAFaultInASequenceMemoryIsFoundAndShrunk(t *testing.T) {
	backend := &misreader{misread: func(f *model.Flat) {
		if f.Memory != nil {
			f.Memory.Increment ^= 1
		}
	}}
	summary, err := fuzz.Run(t.Context(), fuzz.Options{Backends: []sim.Backend{backend}, Count: 60})
	require.NoError(t, err)
	require.NotNil(t, summary.Failure)
	assert.Contains(t, summary.Failure.Difference.Error(), "permanence")
	assert.LessOrEqual(t, summary.Failure.Spikes, 8)
	flat, _, err := summary.Failure.Network.Elaborate()
	require.NoError(t, err)
	assert.Equal(t, summary.Failure.Job.Network, flat)
}
