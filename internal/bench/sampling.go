package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/boltzmann"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
	"github.com/dendra-hw/dendra/internal/apps/tsp"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
)

// samplingWorkloads are networks as "dendra sample", "infer" and "tsp" make them. They need no input.
var samplingWorkloads = []string{"sampler", "asia", "asia-given", "tour"}

func samplingNetwork(ctx context.Context, name string, ticks int64) (*model.Network, error) {
	switch name {
	case "sampler":
		return sampler()
	case "asia":
		return asia(ctx)
	case "asia-given":
		return asia(ctx, "asia", "dysp")
	}
	return tsp.Random(8, 1).Plan(ticks).Network(), nil
}

func unknown(variables int) factor.State { return slices.Repeat([]int{factor.Unknown}, variables) }

// sampler is a Boltzmann machine of ten units, with weights and biases from the standard normal distribution.
func sampler() (*model.Network, error) {
	r, names := rand.New(rand.NewPCG(1, 2)), make([]string, 10)
	for i := range names {
		names[i] = fmt.Sprint("z", i)
	}
	machine := boltzmann.New(names)
	for i := range names {
		machine.Biases[i] = r.NormFloat64()
		for j := range i {
			machine.Weights[i][j] = r.NormFloat64()
			machine.Weights[j][i] = machine.Weights[i][j]
		}
	}
	circuit, err := gibbs.Plain(machine.Given(unknown(len(names))))
	if err != nil {
		return nil, err
	}
	return circuit.Network, nil
}

// asia is the Bayesian network of that name, given that some variables are "yes".
func asia(ctx context.Context, given ...string) (*model.Network, error) {
	path := filepath.Join(os.Getenv("DENDRA_DATA"), "data", "bif", "asia.bif")
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("DENDRA_DATA must name the folder of public data: %w", err)
	}
	defer file.Close()
	network, err := bayes.Read(file, path)
	if err != nil {
		return nil, err
	}
	evidence := unknown(len(network.Variables))
	for i, v := range network.Variables {
		if slices.Contains(given, v.Name) {
			evidence[i] = slices.Index(v.Values, "yes")
		}
	}
	result, err := gibbs.Sample(ctx, network.Given(evidence), gibbs.Options{Backend: sim.Emulator{}, Seed: 1})
	if err != nil {
		return nil, err
	}
	return result.Circuit.Network, nil
}
