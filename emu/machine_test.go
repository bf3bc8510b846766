package emu_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/workload"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/random"
)

func compile(t testing.TB, network *model.Network) *hw.Design {
	t.Helper()
	flat, _, err := network.Elaborate()
	require.NoError(t, err)
	compiled, err := compiler.Compile(flat, compiler.Optimised)
	require.NoError(t, err)
	return compiled.Design
}

func run(t *testing.T, m *emu.Machine, input []spike.Event, until int64) (trace spike.Trace) {
	t.Helper()
	_, input = spike.Split(input, m.Tick())
	input, _ = spike.Split(input, until)
	require.NoError(t, m.Run(spike.Batch{Spikes: input, Until: until}, &trace))
	return trace
}

// One machine runs undisturbed. The others are cut at random ticks, where they pass their state round.
func TestEnginesShowTheSameCellsAndTakeOverFromEachOther(t *testing.T) {
	for number := range uint64(300) {
		c, cuts := random.New(number), rand.New(rand.NewPCG(number, 0))
		design := compile(t, c.Network)
		steady := emu.New(design, emu.Config{Engine: emu.EventDriven, Edges: true})
		var relay []*emu.Machine
		for _, engine := range []emu.Engine{emu.BitSliced, emu.EventDriven, emu.Automatic} {
			relay = append(relay, emu.New(design, emu.Config{Engine: engine, Edges: true}))
		}
		for current := relay[0]; steady.Tick() < c.Ticks; {
			until := steady.Tick() + 1 + cuts.Int64N(1<<cuts.IntN(12))
			require.Equal(t, run(t, steady, c.Spikes, until), run(t, current, c.Spikes, until), "case %d", number)
			state := current.Snapshot()
			require.Equal(t, steady.Snapshot(), state, "case %d", number)
			if next := relay[cuts.IntN(len(relay))]; next != current {
				require.NoError(t, next.Restore(state))
				current = next
			}
			require.ElementsMatch(t, steady.Spikes(), current.Spikes(), "case %d", number)
			for node, left := range state.Nodes {
				require.Equal(t, left > 0, current.On(hw.NodeID(node)))
			}
		}
	}
}

func TestStepsEqualARun(t *testing.T) {
	for number := range uint64(50) {
		c := random.New(number)
		design := compile(t, c.Network)
		want := run(t, emu.New(design, emu.Config{}), c.Spikes, c.Ticks).Spikes

		var got []spike.Event
		stepped := emu.New(design, emu.Config{})
		for tick := range c.Ticks {
			var inputs []int
			for ; len(c.Spikes) > 0 && c.Spikes[0].Tick() == tick; c.Spikes = c.Spikes[1:] {
				line := int(c.Spikes[0].Line())
				inputs = append([]int{line}, append(inputs, line)...) // out of order, and twice
			}
			outputs, err := stepped.Step(inputs...)
			require.NoError(t, err)
			for _, output := range outputs {
				got = append(got, spike.At(tick-stepped.Latency(), int32(output)))
			}
		}
		require.Equal(t, want, got, "case %d", number)
	}
}

func TestAllCoresGiveTheSameResult(t *testing.T) {
	for _, w := range workload.All()[2:] {
		w.Neurons, w.EveryMs = 2000, 10
		const ticks = 2500
		network, input := w.Build(ticks)
		design := compile(t, network)
		want := run(t, emu.New(design, emu.Config{Engine: emu.EventDriven, Edges: true}), input, ticks)
		require.NotEmpty(t, want.Spikes, w.Name)
		assert.Equal(t, want, run(t, emu.New(design, emu.Config{Engine: emu.BitSliced, Workers: 4, Edges: true}), input, ticks), w.Name)
	}
}

func TestEnginesAgreeOnManyLeakySomasAndCores(t *testing.T) {
	for _, soma := range []model.LIF{
		{Tau: model.Each[model.Duration]{model.Ticks(20)}, Floor: model.Each[float64]{-0.1}},
		{Tau: model.Each[model.Duration]{model.Ticks(20)}, TauSyn: model.Each[model.Duration]{model.Ticks(5)}, Bits: new(8)},
	} {
		agreeOnManyLeakySomas(t, &soma)
	}
}

func agreeOnManyLeakySomas(t *testing.T, soma *model.LIF) {
	network := &model.Network{
		Inputs: []model.Input{{Name: "a", Size: new(50)}},
		Neurons: []model.Neuron{{
			Name: "n", Size: new(6100), LIF: soma,
			Synapses: []model.Synapse{{From: model.Sources{"a"}, Choose: new(5), Weight: new(0.3)}, {From: model.Sources{"n"}, Choose: new(5), Weight: new(-0.1)}},
			Branches: []model.Segment{{Name: "A", Plateau: model.Ticks(20), Synapses: []model.Synapse{{From: model.Sources{"a"}, Choose: new(1)}}}},
		}},
	}
	var input []spike.Event
	for tick := range int64(300) {
		input = append(input, spike.At(tick, int32(tick*tick/3%50)))
	}
	design := compile(t, network)
	one, three := emu.New(design, emu.Config{Workers: 1}), emu.New(design, emu.Config{Workers: 3})
	want := run(t, one, input, 400)
	require.NotEmpty(t, want.Spikes)
	assert.Equal(t, want, run(t, three, input, 400))
	assert.Equal(t, one.Snapshot(), three.Snapshot())
	portable := emu.New(design, emu.Config{Workers: 2, Portable: true})
	assert.Equal(t, want, run(t, portable, input, 400))
	assert.Equal(t, one.Snapshot(), portable.Snapshot())
}

func TestDelaysOfManyLapsOfTheWheel(t *testing.T) {
	delays := []int{2047, 2048, 4095, 4096, 4097, 8192, 50_000}
	network := &model.Network{Inputs: []model.Input{{Name: "a"}}}
	var input, want []spike.Event
	for i, delay := range delays {
		network.Neurons = append(network.Neurons, model.Neuron{Name: fmt.Sprint("n", i), Synapses: []model.Synapse{{From: model.Sources{"a"}, Delay: model.Ticks(delay)}}})
	}
	for _, tick := range []int64{0, 4095, 8192, 30_000, 1_000_000} {
		input = append(input, spike.At(tick, 0))
		for i, delay := range delays {
			want = append(want, spike.At(tick+int64(delay), int32(i)))
		}
	}
	slices.Sort(want)
	machine := emu.New(compile(t, network), emu.Config{Engine: emu.EventDriven})
	early := run(t, machine, input, 31_000).Spikes
	require.NoError(t, machine.Restore(machine.Snapshot()))
	assert.Equal(t, want, append(early, run(t, machine, input, 2_000_000).Spikes...))
}

func TestNoiseAfterALongSilence(t *testing.T) {
	design := compile(t, &model.Network{
		Inputs:  []model.Input{{Name: "a"}},
		Neurons: []model.Neuron{{Name: "n", Size: new(64), Synapses: []model.Synapse{{From: model.Sources{"a"}, Probability: new(0.5)}}}},
	})
	const late = 300_007
	input := []spike.Event{spike.At(late, 0)}
	jumped := run(t, emu.New(design, emu.Config{Engine: emu.EventDriven}), input, late+10)
	require.NotEmpty(t, jumped.Spikes)
	assert.Equal(t, run(t, emu.New(design, emu.Config{Engine: emu.BitSliced}), input, late+10), jumped)

	input = []spike.Event{spike.At(spike.MaxTicks-10, 0)}
	assert.NotEmpty(t, run(t, emu.New(design, emu.Config{}), input, spike.MaxTicks).Spikes)
}

func TestAStepDoesNotAllocate(t *testing.T) {
	plateau, _ := workload.All()[5].Build(0)
	for _, network := range []*model.Network{plateau, random.New(2).Network} { // the second has LIF somas
		design := compile(t, network)
		machine, inputs, lines := emu.New(design, emu.Config{}), rand.New(rand.NewPCG(1, 1)), len(design.Inputs)
		steps := func() {
			for range 2000 {
				if _, err := machine.Step(inputs.IntN(lines), inputs.IntN(lines), inputs.IntN(lines)); err != nil {
					t.Fatal(err)
				}
			}
		}
		for range 10 {
			steps() // the queues grow to their working size
		}
		assert.Zero(t, testing.AllocsPerRun(5, steps))
	}
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	network, _ := workload.All()[0].Build(0)
	machine := emu.New(compile(t, network), emu.Config{})
	run(t, machine, []spike.Event{spike.At(8, 1)}, 10)
	before := machine.Snapshot()
	for name, batch := range map[string]spike.Batch{
		"backwards":     {Until: 9},
		"too long":      {Until: spike.MaxTicks + 1<<20},
		"in the past":   {Spikes: []spike.Event{spike.At(9, 0)}, Until: 20},
		"past the end":  {Spikes: []spike.Event{spike.At(20, 0)}, Until: 20},
		"out of order":  {Spikes: []spike.Event{spike.At(12, 0), spike.At(11, 0)}, Until: 20},
		"repeated":      {Spikes: []spike.Event{spike.At(12, 0), spike.At(12, 0)}, Until: 20},
		"unknown input": {Spikes: []spike.Event{spike.At(12, 200)}, Until: 20},
	} {
		require.Error(t, machine.Run(batch, new(spike.Trace)), name)
	}
	_, err := machine.Step(-1)
	require.ErrorContains(t, err, "no input -1")
	require.ErrorContains(t, machine.Restore(&emu.State{}), "not one of this design")
	assert.Equal(t, before, machine.Snapshot())
}
