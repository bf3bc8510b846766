package emu_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// wideNetwork has many inputs with a pulse length each, and mostly the plain counters that the kernels specialise in.
// With a common length, the inputs' synapses also have no delays or negative weights, so that their pulses can be poured.
func wideNetwork(r *rand.Rand, inputs, neurons, commonLength int) *model.Network {
	lengths := make([]int, inputs)
	for i := range lengths {
		lengths[i] = cmp.Or(commonLength, []int{1, 2, 5, 17, 62, 63, 64, 90}[r.IntN(8)])
	}
	node := func(name string, branches ...model.Segment) model.Segment {
		n := model.Segment{Name: name, Plateau: model.Ticks(1 + r.IntN(200)), Branches: branches}
		for _, input := range r.Perm(inputs)[:1+r.IntN(30)] {
			n.Synapses = append(n.Synapses, model.Synapse{From: model.Sources{fmt.Sprint("in.", input)}, Pulse: model.Ticks(lengths[input])})
		}
		n.Threshold = new(1 + r.IntN(1+r.IntN(len(n.Synapses))))
		odd, oddity := &n.Synapses[0], r.IntN(12)
		switch oddity {
		case 0:
			odd.Weight, odd.Shunt = new(-1.0), new(false)
		case 1:
			odd.Delay = model.Ticks(2 + r.IntN(100))
		case 4:
			odd.Weight = new(3.0)
		}
		if oddity == 2 || oddity == 3 || oddity < 2 && commonLength > 0 {
			odd.From = model.Sources{fmt.Sprint("n", r.IntN(neurons))}
		}
		if len(branches) > 0 {
			n.Need = new(1 + r.IntN(len(branches)))
		}
		return n
	}
	network := &model.Network{Inputs: []model.Input{{Name: "in", Size: &inputs}}}
	for i := range neurons {
		soma := node("", node("A", node("B"), node("C"), node("D")), node("E"))
		network.Neurons = append(network.Neurons, model.Neuron{
			Name: fmt.Sprint("n", i), Threshold: soma.Threshold, Need: soma.Need, Synapses: soma.Synapses, Branches: soma.Branches,
		})
	}
	return network
}

func TestEnginesAgreeAsInputThinsAndThickens(t *testing.T) {
	commonLengths := []int{1, 2, 5, 8, 9, 24, 25, 56, 57, 0, 0, 0, 0, 0, 0}
	for number := range uint64(60) {
		r := rand.New(rand.NewPCG(number, 1))
		inputs := 30 + r.IntN(100)
		design := compile(t, wideNetwork(r, inputs, 1+r.IntN(6), commonLengths[int(number)%len(commonLengths)]))
		steady := emu.New(design, emu.Config{Engine: emu.EventDriven, Edges: true})
		vector := emu.New(design, emu.Config{Engine: emu.BitSliced, Edges: true})
		portable := emu.New(design, emu.Config{Engine: emu.BitSliced, Edges: true, Portable: true})
		var edges int
		for range 20 {
			from, until := steady.Tick(), steady.Tick()+[]int64{1, 40, 700, 1024, 2048, 2500}[r.IntN(6)]
			var input []spike.Event
			for slot, gap := from*int64(inputs), []int64{8, 100, 300, 600, 3000, 1 << 20}[r.IntN(6)]; slot < until*int64(inputs); slot += 1 + r.Int64N(gap) {
				input = append(input, spike.At(slot/int64(inputs), int32(slot%int64(inputs))))
			}
			want, look := run(t, steady, input, until), r.IntN(4) == 0
			edges += len(want.Edges)
			for _, m := range []*emu.Machine{vector, portable} {
				require.Equal(t, want, run(t, m, input, until), "case %d", number)
				if look {
					require.Equal(t, steady.Snapshot(), m.Snapshot(), "case %d", number)
					require.NoError(t, m.Restore(steady.Snapshot()))
				}
			}
		}
		require.Positive(t, edges, "case %d", number)
	}
}
