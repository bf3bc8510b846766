package workload

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// Leaky is a recurrent network of LIF neurons with synaptic currents, under Poisson input.
type Leaky struct {
	Name                  string
	Neurons, Inputs       int
	FromInputs, FromSomas int // each neuron's synapses
}

// AllLeaky returns the standard LIF workloads, each at a size that Verilator can build and at a larger one.
func AllLeaky() []Leaky {
	return []Leaky{
		{"lif-sparse", 400, 400, 10, 40}, {"lif-dense", 96, 128, 128, 96},
		{"lif-sparse-large", 4000, 1000, 20, 80}, {"lif-dense-large", 512, 784, 784, 512},
	}
}

// Build returns the network, and its input for so many ticks.
func (w Leaky) Build(ticks int64) (*model.Network, []spike.Event) {
	const chance, tau, tauSyn = 0.02, 20.0, 5.0 // in ticks
	r := rand.New(rand.NewPCG(1, 2))
	network := &model.Network{Inputs: []model.Input{{Name: "in", Size: &w.Inputs}}}
	// The inputs alone hold the mean potential at the threshold.
	mean := math.Expm1(-1/tau) * math.Expm1(-1/tauSyn) / (chance * float64(w.FromInputs))
	soma := &model.LIF{Tau: model.Each[model.Duration]{model.Ticks(tau)}, TauSyn: model.Each[model.Duration]{model.Ticks(tauSyn)}}
	for i := range w.Neurons {
		neuron := model.Neuron{Name: fmt.Sprint("n", i), LIF: soma, Refractory: model.Ticks(3)}
		for _, input := range r.Perm(w.Inputs)[:w.FromInputs] {
			neuron.Synapses = append(neuron.Synapses, synapse(fmt.Sprint("in.", input), mean*(0.5+r.Float64())))
		}
		for j, other := range r.Perm(w.Neurons)[:w.FromSomas] {
			neuron.Synapses = append(neuron.Synapses, synapse(fmt.Sprint("n", other), mean*(0.1+r.Float64())*float64(1-j%2*2)/2))
		}
		network.Neurons = append(network.Neurons, neuron)
	}
	return network, poisson(r, w.Inputs, chance, ticks)
}

// Crossbar returns 16 inputs to 16 integrate-and-fire neurons with weights from -7 to 7, none of them 0, a threshold
// of 7 and a floor of -7.
func Crossbar() *model.Network {
	const size, largest = 16, 7
	r := rand.New(rand.NewPCG(1, 2))
	network := &model.Network{Inputs: []model.Input{{Name: "in", Size: new(size)}}}
	for i := range size {
		neuron := model.Neuron{Name: fmt.Sprint("n", i), LIF: &model.LIF{Threshold: model.Each[float64]{largest}, Floor: model.Each[float64]{-largest}}}
		for input := range size {
			neuron.Synapses = append(neuron.Synapses, synapse(fmt.Sprint("in.", input), fourBits(r)))
		}
		network.Neurons = append(network.Neurons, neuron)
	}
	return network
}

func synapse(from string, weight float64) model.Synapse {
	return model.Synapse{From: model.Sources{from}, Weight: &weight}
}
