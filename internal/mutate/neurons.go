package main

import (
	"context"
	"regexp"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/random"
)

// neuronCore stands among the examples for all of that core but its learning.
const neuronCore = "core"

var neuronModules = regexp.MustCompile(`^(neuron_core|core_(agenda|arbiters|membranes|nodes|noise|race|synapses))$`)

// mutateNeuronCore loads the first small networks of the fuzzer into one core.
func mutateNeuronCore(ctx context.Context, _ string) (tally, error) {
	const networks, mostSynapses, ticks = 48, 100, 150
	var jobs []sim.Job
	var flats []*model.Flat
	for number := uint64(0); len(jobs) < networks; number++ {
		c := random.New(number)
		flat, _, err := c.Network.Elaborate()
		if err != nil {
			return tally{}, err
		} else if len(flat.Synapses) <= mostSynapses {
			jobs, flats = append(jobs, sim.Job{Input: spike.NewRecording(c.Spikes), Ticks: ticks, Seed: flat.Seed}), append(flats, flat)
		}
	}
	shape, err := compiler.Needs(flats...)
	for i := 0; i < len(jobs) && err == nil; i++ {
		jobs[i].Compiled, err = compiler.Target{Existing: &shape}.Compile(flats[i])
	}
	if err != nil {
		return tally{}, err
	}
	return mutateCore(ctx, neuronModules, jobs)
}
