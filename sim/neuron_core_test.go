package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// onCore moves a job to a core of its own size, or to an existing one.
func onCore(t *testing.T, job sim.Job, existing *core.Shape) sim.Job {
	t.Helper()
	var err error
	job.Compiled, err = compiler.Target{Hardware: compiler.Core, Existing: existing}.Compile(job.Network)
	require.NoError(t, err)
	return job
}

// onOneCore moves jobs to a core that holds each, so that one build of a simulator runs them all.
func onOneCore(t *testing.T, jobs []sim.Job) {
	t.Helper()
	var networks []*model.Flat
	for _, job := range jobs {
		networks = append(networks, job.Network)
	}
	shape, err := compiler.Needs(networks...)
	require.NoError(t, err)
	for i, job := range jobs {
		jobs[i] = onCore(t, job, &shape)
	}
}

func requireAgreement(t *testing.T, name string, job sim.Job, backends ...sim.Backend) *sim.Report {
	t.Helper()
	report, err := sim.Verify(t.Context(), job, append([]sim.Backend{sim.Reference{}, sim.Emulator{}}, backends...)...)
	require.NoError(t, err, name)
	require.Nil(t, report.Difference, name)
	return report
}

func TestOneVerilatedCoreRunsManyRandomNetworks(t *testing.T) {
	t.Parallel()
	var jobs []sim.Job
	for number := range uint64(45) {
		job := randomJob(t, number)
		job.Ticks = min(job.Ticks, 300)
		jobs = append(jobs, job)
	}
	onOneCore(t, jobs)
	for number, job := range jobs {
		requireAgreement(t, fmt.Sprint("case ", number), job, sim.Verilator())
	}
}

// Icarus shows state that a restart forgets, and each of these cores leaves other parts out.
func TestIcarusAgreesOnCoresOfEachNetworksOwnSize(t *testing.T) {
	t.Parallel()
	for number := range uint64(15) {
		job := onCore(t, randomJob(t, number), nil)
		job.Ticks = min(job.Ticks, 5+6000/job.Image.WorstClocks)
		requireAgreement(t, fmt.Sprint("case ", number), job, sim.Icarus())
	}
}

// Each duration just fills its counter. The spikes come at every remainder of the core's clock, before and after a
// silence that is longer than any count in the core or its link.
func TestCoreCountersWrap(t *testing.T) {
	t.Parallel()
	const network = `
inputs: [{name: a}]
schedule: {period: 4, temperature: [4, 2, 1], stage: 16, repeat: true}
neurons:
  - {name: full, refractory: 32, synapses: [{from: a, pulse: 16, delay: 64}]}
  - {name: relayed, refractory: 1, synapses: [{from: a, pulse: 8, delay: 129}, {from: a, pulse: 9, delay: 65, probability: 0.5}]}
  - name: tree
    refractory: 1
    threshold: 0
    branches: [{name: A, plateau: 32, threshold: 0, synapses: [{from: a, weight: -1, pulse: 16}]}]
  - {name: leaky, lif: {tau: 8, tau_syn: 2}, synapses: [{from: a, weight: 0.5}]}
  - {name: z, size: 2, sampling: {hold: 32, bias: -3}, synapses: [{from: a, weight: 4, pulse: 16}]}
`
	design, err := dendra.Read([]byte(strings.TrimSpace(network)), "wrap.yaml", compiler.Optimised)
	require.NoError(t, err)
	const burst, silence = 17 * 33, 1<<16 + 1
	var spikes []spike.Event
	for tick := int64(0); tick < burst; tick += 17 {
		spikes = append(spikes, spike.At(tick, 0), spike.At(burst+silence+tick, 0), spike.At(burst+silence+tick+16, 0))
	}
	slices.Sort(spikes)
	job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(spikes), Ticks: 2*burst + silence + 200, Seed: 1}
	require.Equal(t, sim.Agree, requireAgreement(t, "wrap", onCore(t, job, nil), sim.Verilator()).Verdict)
}
