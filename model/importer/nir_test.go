package importer_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/importer"
	"github.com/dendra-hw/dendra/model/importer/nir"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

var byMilliseconds = importer.NIROptions{Step: 1e-3, Tick: spike.Millisecond.Period(), AllOutputs: true}

// imported returns a graph's translation, and the design that its files give.
func imported(t *testing.T, path string, options importer.NIROptions) (*importer.NIRResult, *compiler.Compiled) {
	result, err := importer.NIR(t.Context(), path, options)
	require.NoError(t, err)
	text, err := result.Network.YAML()
	require.NoError(t, err)
	dir := t.TempDir()
	for _, table := range result.Tables {
		require.NoError(t, os.WriteFile(filepath.Join(dir, table.Name), table.Data, 0o600))
	}
	design, err := dendra.Read(text, filepath.Join(dir, "net.yaml"), compiler.Optimised)
	require.NoError(t, err)
	return result, design.Compiled
}

func runOn(t *testing.T, backend sim.Backend, job sim.Job) (all spike.Trace) {
	_, err := sim.Run(t.Context(), job, backend, func(_ int64, trace *spike.Trace) error {
		all.Spikes, all.Potentials = append(all.Spikes, trace.Spikes...), append(all.Potentials, trace.Potentials...)
		return nil
	})
	require.NoError(t, err)
	return all
}

// spikesOf returns a layer's spikes in the graph's own steps, by member. Every layer must be an output.
func spikesOf(layers []importer.Layer, layer int, all []spike.Event, steps int64) (spikes []spike.Event) {
	var first int32
	for _, earlier := range layers[:layer] {
		first += int32(earlier.Size)
	}
	for _, e := range all {
		if step, member := e.Tick()-int64(layers[layer].Shift), e.Line()-first; member >= 0 && int(member) < layers[layer].Size && step < steps {
			spikes = append(spikes, spike.At(step, member))
		}
	}
	return spikes
}

func compared(t *testing.T, result *importer.NIRResult, input []spike.Event, steps int64) []importer.Agreement {
	c := result.Compare(input, steps)
	design, err := compiler.Compile(c.Network, compiler.Optimised)
	require.NoError(t, err)
	trace := runOn(t, sim.Emulator{}, sim.Job{Compiled: design, Input: spike.NewRecording(input), Ticks: c.Ticks, SampleEvery: c.SampleEvery})
	c.Take(c.Ticks, &trace)
	return c.Agreements()
}

func eventsOf(rows [][]float64, first int) (events []spike.Event) {
	for step, row := range rows {
		for i, value := range row {
			if value == 1 {
				events = append(events, spike.At(int64(step), int32(first+i)))
			}
		}
	}
	return events
}

func TestGraphs(t *testing.T) {
	dir := t.TempDir()
	said, err := exec.Command("/usr/bin/python3", "testdata/graphs.py", dir).CombinedOutput()
	require.NoError(t, err, "%s", said)
	t.Setenv("PATH", "/usr/bin") // a version manager's Python is slow to start
	for _, name := range strings.Fields("layers subtract snn_subtract snn_subtract-late skips delays slow_loop pictures potentials millivolts names nested") {
		t.Run(name, func(t *testing.T) { checkAgainstNumPy(t, filepath.Join(dir, name)) })
	}

	t.Run("a loop grows only on request", func(t *testing.T) {
		path, options := filepath.Join(dir, "fast_loop.nir"), byMilliseconds
		_, err := importer.NIR(t.Context(), path, options)
		require.ErrorContains(t, err, "--slow-loops")
		options.SlowLoops = true
		result, _ := imported(t, path, options)
		assert.Contains(t, strings.Join(result.Notes, "\n"), "the way back from B to A takes 2 ticks where the graph takes 1")
	})

	t.Run("reaching the threshold is not enough", func(t *testing.T) {
		_, design := imported(t, filepath.Join(dir, "ties.nir"), importer.NIROptions{Step: 1, Tick: byMilliseconds.Tick})
		input := spike.NewRecording([]spike.Event{spike.At(0, 0), spike.At(1, 0), spike.At(2, 0)})
		assert.Equal(t, []spike.Event{spike.At(3, 0)}, runOn(t, sim.Emulator{}, sim.Job{Compiled: design, Input: input, Ticks: 9}).Spikes)
		result, _ := imported(t, filepath.Join(dir, "ties.nir"), byMilliseconds)
		assert.Contains(t, strings.Join(result.Notes, "\n"), "give --dt 1 --tick 1ms")
	})

	for name, want := range map[string]string{
		"kind":      `the node "s" has the type "Scale", which cannot be imported`,
		"edge":      `the edge from "A" to "nowhere" ends at a node that does not exist`,
		"shape":     `the Linear node "w" has weights of shape [2 3], but gets the shape [2]`,
		"sum":       `the LIF node "A" gets the shape [2], but also [3] from "w"`,
		"size":      `the LIF node "A" has the shape [2], but its r has [3]`,
		"lacking":   `the LIF node "A" has no numbers under "v_leak"`,
		"nan":       `the Linear node "w" has NaN in its weight`,
		"tau":       "has a tau of 0.0001, which is shorter than the step of 0.001",
		"threshold": "has a v_threshold of -1",
		"delay":     "has a delay of 0.0015, which is not a whole number of steps",
		"loop":      `the Linear node "w" lies on a loop without a neuron`,
		"analogue":  `the LIF node "B" takes the potentials of the LI node "A"`,
		"island":    `no edges lead from an Input to the LIF node "B"`,
		"empty":     "the graph has no neurons",
		"window":    "has a window of [3 3], which is larger than its input of [2 2]",
		"vast":      "takes the network past 16777216 inputs and neurons",
		"link":      "/node/nodes/B is a link",
		"bomb":      "it holds more than 67108864 values",
		"other":     "it has no group /node",
		"cut":       "truncated file",
	} {
		t.Run("faulty "+name, func(t *testing.T) {
			_, err := importer.NIR(t.Context(), filepath.Join(dir, "faulty_"+name+".nir"), byMilliseconds)
			assert.ErrorContains(t, err, want)
		})
	}
}

// checkAgainstNumPy holds both the integer network and the float run to what graphs.py has computed.
func checkAgainstNumPy(t *testing.T, stem string) {
	var want struct {
		Reset  nir.Reset
		Values map[string][][]float64 // by node, step and element
	}
	data, err := os.ReadFile(stem + ".json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &want))
	options := byMilliseconds
	options.Reset = want.Reset
	result, design := imported(t, stem+".nir", options)

	var input []spike.Event
	var first int
	for _, group := range result.Network.Inputs {
		input, first = append(input, eventsOf(want.Values[group.Name], first)...), first+*group.Size
	}
	slices.Sort(input)
	steps := int64(len(want.Values["x"]))
	trace := runOn(t, sim.Emulator{}, sim.Job{Compiled: design, Input: spike.NewRecording(input), Ticks: steps + 10, SampleEvery: 1})
	membranes, agreements := design.Network.Membranes, compared(t, result, input, steps)
	first = 0
	for i, layer := range result.Layers {
		if a := agreements[i]; a.Error == nil {
			spikes := eventsOf(want.Values[layer.Node], 0)
			require.GreaterOrEqual(t, len(spikes), 5, "the case tests too little of %s", layer.Name)
			assert.Equal(t, spikes, spikesOf(result.Layers, i, trace.Spikes, steps), layer.Name)
			for _, count := range []int64{a.Float.Spikes, a.Whole.Spikes, a.Shared} {
				assert.Len(t, spikes, int(count), layer.Name)
			}
		} else {
			assert.Less(t, *a.Error, 1e-4, layer.Name)
			for step, row := range want.Values[layer.Node] {
				for member, value := range row {
					potential := trace.Potentials[(step+int(layer.Shift))*len(membranes)+first+member]
					require.InDelta(t, value, float64(potential)/membranes[first].Scale, 1e-4, layer.Name)
				}
			}
		}
		first += layer.Size
	}
}

func publicFile(t *testing.T, name string) string {
	shared := os.Getenv("DENDRA_DATA")
	if shared == "" {
		t.Skip("DENDRA_DATA does not name the folder of public data")
	}
	return filepath.Join(shared, "data", name)
}

func recorded(t *testing.T, reader *spike.Reader, name string) []spike.Event {
	recording, err := reader.ReadFile(publicFile(t, name))
	require.NoError(t, err)
	defer recording.Close()
	spikes, err := recording.Spikes()
	require.NoError(t, err)
	return spikes
}

func inputOf(t *testing.T, design *compiler.Compiled, name string) []spike.Event {
	return recorded(t, spike.NewReader(design.Network.Tick, design.Network.Inputs, design.Network.Sensor), name)
}

var asTrained = importer.NIROptions{Step: 1e-4, Tick: 100 * spike.Microsecond.Period(), AllOutputs: true}

const brailleSteps = 256

var thorough = flag.Bool("thorough", false, "match the published recordings under Verilator too, whose builds are slow")

func TestPublishedRecordingsAreMatched(t *testing.T) {
	backends := []sim.Backend{sim.Reference{}, sim.Emulator{}, sim.Icarus()}
	if *thorough {
		backends = append(backends, sim.Verilator())
	}
	hidden := func(name string, count int) func(*compiler.Compiled) []spike.Event {
		return func(design *compiler.Compiled) []spike.Event {
			spikes := recorded(t, spike.NewReader(asTrained.Tick, design.Network.OutputNames(), nil), "nir/braille_hidden_"+name+".csv")
			require.Len(t, spikes, count)
			return spikes
		}
	}
	for _, c := range []struct {
		graph, input string
		reset        nir.Reset
		steps        int64
		want         func(*compiler.Compiled) []spike.Event
	}{
		{"lif_norse", "lif_input", nir.Zero, 1000, func(*compiler.Compiled) []spike.Event {
			return []spike.Event{spike.At(460, 0), spike.At(510, 0), spike.At(710, 0), spike.At(760, 0)}
		}},
		{"braille_noDelay_bias_zero", "braille_input", nir.Zero, brailleSteps, hidden("bias_zero", 119)},
		{"braille_noDelay_noBias_subtract", "braille_input", nir.Subtract, brailleSteps, hidden("subtract", 118)},
	} {
		options := asTrained
		options.Reset = c.reset
		result, design := imported(t, publicFile(t, "nir/"+c.graph+".nir"), options)
		for _, backend := range backends {
			if _, isSimulator := backend.(sim.Simulator); isSimulator && c.reset == nir.Subtract && !*thorough {
				continue // its twins make it the slowest by far
			}
			job := sim.Job{Compiled: design, Input: spike.NewRecording(inputOf(t, design, "nir/"+c.input+".csv")), Ticks: c.steps + 1}
			assert.Equal(t, c.want(design), spikesOf(result.Layers, 0, runOn(t, backend, job).Spikes, c.steps), "%s on %s", c.graph, backend.Name())
		}
	}
}

func TestPublishedModelsGiveTheirClass(t *testing.T) {
	subtracting, narrow := asTrained, asTrained
	subtracting.Reset, narrow.Widths = nir.Subtract, importer.Widths{Weight: new(8), Decay: new(8), State: new(18)}
	for _, c := range []struct {
		graph, input string
		options      importer.NIROptions
		steps        int64
		class        int
	}{
		{"braille_compressed", "nir/braille_input.csv", asTrained, brailleSteps, 1},
		{"braille_noDelay_bias_zero", "nir/braille_input.csv", narrow, brailleSteps, 1},
		{"braille_noDelay_noBias_subtract", "nir/braille_input.csv", subtracting, brailleSteps, 1},
		{"cnn_sinabs", "events/nmnist.bin", importer.NIROptions{Step: 1, Tick: spike.Millisecond.Period(), Reset: nir.Subtract}, 320, 4},
	} {
		result, design := imported(t, publicFile(t, "nir/"+c.graph+".nir"), c.options)
		agreements := compared(t, result, inputOf(t, design, c.input), c.steps)
		last := agreements[len(agreements)-1]
		assert.Equal(t, []*int{&c.class, &c.class}, []*int{last.Float.Leader, last.Whole.Leader}, c.graph)
		if c.options == narrow {
			assert.Less(t, last.Shared, last.Float.Spikes, "the comparison shows what narrow widths lose")
		} else {
			assert.Equal(t, last.Float.Spikes, last.Shared, c.graph)
		}
	}
}
