package main

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/random"
)

// neuronCore stands among the examples for all of that core but its learning.
const neuronCore = "core"

var neuronModules = regexp.MustCompile(`^(neuron_core|core_(agenda|arbiters|membranes|nodes|noise|race|synapses))$`)

// corners has what short random runs seldom show: ties, the low ends of a potential and a current, a soma that waits at
// its threshold, and a plateau that outlasts its child's.
const corners = `
inputs: [{name: a}, {name: b}]
schedule: {temperature: [1, 2, 1.5], stage: 7, repeat: true}
neurons:
  - {name: chance, refractory: 1, synapses: [{from: a, pulse: 1, probability: 0.5}]}
  - {name: lowest, lif: {bits: 4, scale: 1}, synapses: [{from: a, weight: -1}, {from: b, weight: 2}]}
  - {name: current, lif: {bits: 4, scale: 1, decay: 0.5, decay_syn: 1}, synapses: [{from: a, weight: -3}, {from: b, weight: 3}]}
  - {name: waits, lif: {}, synapses: [{from: a}], branches: [{name: A, plateau: 1, synapses: [{from: b}]}]}
  - name: outlasts
    threshold: 0
    branches: [{name: B, plateau: 30, synapses: [{from: a}], branches: [{name: A, plateau: 5, synapses: [{from: b}]}]}]
  - {name: learns, lif: {tau: 5ms}, stdp: {tau_plus: 3ms, tau_minus: 3ms}, synapses: [{from: [a, b], weight: 0.8}]}
  - {name: group, size: 3, sampling: {group: group, bias: [0, 0.5, 1]}}
  - {name: lone, size: 4, sampling: {}}
`

// cornerJob gives the random synapse the very chance that its first draw just fails.
func cornerJob() (sim.Job, *model.Flat, error) {
	const ticks = 4000
	design, err := dendra.Read([]byte(corners), "corners", compiler.Optimised)
	if err != nil {
		return sim.Job{}, nil, err
	}
	flat, spikes := design.Network, random.Spikes(rand.New(rand.NewPCG(1, 2)), 2, ticks)
	state := noise.Seed(flat.Seed)
	state.Skip(spikes[slices.IndexFunc(spikes, func(e spike.Event) bool { return e.Line() == 0 })].Tick() + 1)
	flat.Synapses[0].Chance = state.Draw(noise.KeyOf(0))
	return sim.Job{Input: spike.NewRecording(spikes), Ticks: ticks, Seed: flat.Seed}, flat, nil
}

// mutateNeuronCore loads that and the first small networks of the fuzzer into one core.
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
	job, flat, err := cornerJob()
	if err != nil {
		return tally{}, err
	}
	jobs, flats = append(jobs, job), append(flats, flat)
	shape, err := compiler.Needs(flats...)
	for i := 0; i < len(jobs) && err == nil; i++ {
		jobs[i].Compiled, err = compiler.Target{Existing: &shape}.Compile(flats[i])
	}
	if err != nil {
		return tally{}, err
	}
	return mutateCore(ctx, neuronModules, jobs)
}
