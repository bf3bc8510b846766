package sim_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	conform(t, "../fixtures/conformance/*/*/network.yaml", 38)
}

func TestConformanceToTheAuthorsTestSuite(t *testing.T) {
	data := os.Getenv("DENDRA_DATA")
	if data == "" {
		t.Skip("DENDRA_DATA does not name the folder of public data")
	}
	t.Parallel()
	conform(t, filepath.Join(data, "conformance/dpc-tests/*/network.yaml"), 26)
}

var thorough = flag.Bool("thorough", false, "run the long conformance cases on the simulators too")

// icarusCoreTicks is how much of a case a core gets under Icarus, which would take hours over the longest.
const icarusCoreTicks = 400

// backendsFor leaves out what takes too long: Verilator builds each case for seconds, and Icarus takes a few
// thousand ticks a second.
func backendsFor(ticks int64) []sim.Backend {
	backends := append([]sim.Backend{sim.Reference{}}, engines...)
	if ticks <= 1000 || *thorough {
		backends = append(backends, sim.Icarus())
	}
	if *thorough {
		backends = append(backends, sim.Verilator())
	}
	return backends
}

func conform(t *testing.T, pattern string, cases int) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.Len(t, paths, cases)
	var jobs []sim.Job
	for _, path := range paths {
		jobs = append(jobs, conformanceJob(t, path))
	}
	coreJobs := slices.Clone(jobs)
	onOneCore(t, coreJobs)
	for i, path := range paths {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(filepath.Dir(dir))+"/"+filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			check := func(t *testing.T, job sim.Job, backend sim.Backend) {
				spikes, plateaus := tables(t, job, backend)
				assert.Equal(t, beside(t, path, "spikes.csv"), spikes, backend.Name())
				if !strings.Contains(pattern, "dpc-tests") { // that suite has no expected plateaus
					assert.Equal(t, beside(t, path, "plateaus.csv"), plateaus, backend.Name())
				}
			}
			t.Run("fabric", func(t *testing.T) {
				for _, backend := range backendsFor(jobs[i].Ticks) {
					check(t, jobs[i], backend)
				}
			})
			t.Run("core", func(t *testing.T) {
				if check(t, coreJobs[i], sim.Emulator{}); *thorough {
					requireAgreement(t, "one core", coreJobs[i], sim.Verilator())
					start := onCore(t, jobs[i], nil)
					start.Ticks = min(start.Ticks, icarusCoreTicks)
					requireAgreement(t, "its own core", start, sim.Icarus())
				}
			})
		})
	}
}

func beside(t *testing.T, path, name string) string {
	data, err := os.ReadFile(filepath.Join(filepath.Dir(path), name))
	require.NoError(t, err)
	return string(data)
}

func conformanceJob(t *testing.T, path string) sim.Job {
	design, err := dendra.Load(path)
	require.NoError(t, err)
	job := sim.Job{Compiled: design.Compiled, Plateaus: true}
	job.Input, err = spike.NewReader(job.Network.Tick, job.Network.Inputs, nil).Read(strings.NewReader(beside(t, path, "input.csv")), "input.csv")
	require.NoError(t, err)
	job.Ticks, err = strconv.ParseInt(strings.TrimSpace(beside(t, path, "ticks")), 10, 64)
	require.NoError(t, err)
	return job
}

func tables(t *testing.T, job sim.Job, backend sim.Backend) (spikes, plateaus string) {
	var spikeText, plateauText strings.Builder
	writer, table := spike.NewWriter(&spikeText, "neuron", job.Network.OutputNames()), spike.NewPlateauTable(job.Network.SegmentNames())
	defer table.Close()
	_, err := sim.Run(t.Context(), job, backend, func(_ int64, trace *spike.Trace) error {
		require.NoError(t, writer.Write(trace.Spikes))
		return table.Add(trace.Edges)
	})
	require.NoError(t, err)
	require.NoError(t, writer.Flush())
	require.NoError(t, table.WriteCSV(&plateauText, job.Ticks))
	return spikeText.String(), plateauText.String()
}
