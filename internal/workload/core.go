package workload

import (
	"fmt"
	"math/rand/v2"

	"github.com/dendra-hw/dendra/model"
)

// Scattered returns chains of plateau nodes in which each synapse has a weight of 4 bits, and a delay and a pulse of
// up to 16 ticks, all of its own. That is the most that such a network can ask of a core's memory.
func Scattered(inputs, nodes, synapses int) *model.Network {
	const chain, longest = 5, 16
	r := rand.New(rand.NewPCG(1, 2))
	network := &model.Network{Inputs: []model.Input{{Name: "in", Size: &inputs}}}
	var tip []model.Segment
	for i := range nodes {
		node := model.Segment{Name: fmt.Sprint("s", i%chain), Threshold: new(1 + r.IntN(15)), Branches: tip}
		for range (i+1)*synapses/nodes - i*synapses/nodes {
			s := synapse(fmt.Sprint("in.", r.IntN(inputs)), fourBits(r))
			s.Delay, s.Pulse = model.Ticks(1+r.IntN(longest)), model.Ticks(1+r.IntN(longest))
			node.Synapses = append(node.Synapses, s)
		}
		if tip = []model.Segment{node}; i%chain == chain-1 || i == nodes-1 {
			soma := model.Neuron{Name: fmt.Sprint("n", i/chain), Threshold: node.Threshold, Synapses: node.Synapses, Branches: node.Branches}
			network.Neurons, tip = append(network.Neurons, soma), nil
		}
	}
	return network
}

// AllToAll returns leaky neurons that each hear all, through weights of 4 bits. Their biases keep about a tenth firing.
func AllToAll(neurons int) *model.Network {
	r := rand.New(rand.NewPCG(1, 2))
	network := new(model.Network)
	for i := range neurons {
		neuron := model.Neuron{Name: fmt.Sprint("n", i), LIF: &model.LIF{
			Tau: model.Each[model.Duration]{model.Ticks(20)}, Threshold: model.Each[float64]{400}, Bias: model.Each[float64]{40 + 24*r.Float64()},
			WeightBits: new(4),
		}}
		for other := range neurons {
			neuron.Synapses = append(neuron.Synapses, synapse(fmt.Sprint("n", other), fourBits(r)))
		}
		network.Neurons = append(network.Neurons, neuron)
	}
	return network
}

// fourBits returns a weight from -7 to 7 that is not 0.
func fourBits(r *rand.Rand) float64 { return float64((1 + r.IntN(7)) * (1 - 2*r.IntN(2))) }
