package report

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image/color"
	"image/png"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim/random"
)

func runOf(t testing.TB, flat *model.Flat, spikes []spike.Event, ticks int64) Run {
	shown, _, err := Choose(flat, nil)
	require.NoError(t, err)
	var size rtl.Size
	for i := range flat.Neurons {
		size.ByNeuron, size.Cells = append(size.ByNeuron, float64(10*(i+1))), size.Cells+10*(i+1)
	}
	return Run{Title: "test", Network: flat, Input: spike.NewRecording(spikes), Ticks: ticks, Seed: flat.Seed, Shown: shown, Size: size}
}

func randomRun(t *testing.T, number uint64) Run {
	c := random.New(number)
	flat, _, err := c.Network.Elaborate()
	require.NoError(t, err)
	return runOf(t, flat, c.Spikes, c.Ticks)
}

func networkOf(t testing.TB, text string) *model.Flat {
	design, err := dendra.Read([]byte(text), "net.yaml", compiler.Optimised)
	require.NoError(t, err)
	return design.Network
}

// eachTick steps the plain reference through a run, and calls see after each tick.
func eachTick(t *testing.T, run Run, see func(tick int64, n *ref.Network)) {
	spikes, err := run.Input.Spikes()
	require.NoError(t, err)
	n := ref.New(run.Network, run.Seed)
	for tick := range run.Ticks {
		var inputs []int32
		for ; len(spikes) > 0 && spikes[0].Tick() == tick; spikes = spikes[1:] {
			inputs = append(inputs, spikes[0].Line())
		}
		n.Step(inputs)
		see(tick, n)
	}
}

func TestWatchingMissesNoChangeThatEveryTickShows(t *testing.T) {
	for number := range uint64(300) {
		run := randomRun(t, number)
		want, courses := make([]history, len(run.Network.Nodes)), make([]course, len(run.Network.Neurons))
		eachTick(t, run, func(tick int64, n *ref.Network) {
			for i := range want {
				if s := stateOf(run.Network, n, int32(i)); s != want[i].now {
					want[i].set(tick, s)
				}
			}
			for i, tree := range run.Network.Neurons {
				if m := n.Moments[tree.Soma]; run.Network.MembraneOf(tree.Soma) == nil && (!m.Turn || !m.Enabled) {
					continue
				}
				if l := levelOf(run.Network, n, tree.Soma); l != courses[i].now {
					courses[i].set(tick, l)
				}
			}
		})
		got, err := watch(t.Context(), run)
		require.NoError(t, err)
		require.Equal(t, want, got.histories, "case %d", number)
		require.Equal(t, courses, got.courses, "case %d", number)
	}
}

const pair = `
inputs: [{name: a, size: 2}]
neurons:
  - {name: first, size: 2, synapses: [{from: a.1}], branches: [{name: A, synapses: [{from: a.0, probability: 0.9999}]}]}
  - {name: second, lif: {tau: 10ms, reset: 0.5}, synapses: [{from: first.1}]}
`

func TestALongQuietRunCostsOnlyItsEvents(t *testing.T) {
	const late = spike.MaxTicks - 1000
	run := runOf(t, networkOf(t, pair), []spike.Event{spike.At(late, 0), spike.At(late+9, 1)}, spike.MaxTicks)
	var err error
	run.Shown, _, err = Choose(run.Network, []string{"first.0", "second"})
	require.NoError(t, err)
	r, err := New(t.Context(), run)
	require.NoError(t, err)
	assert.Equal(t, Summary{Ticks: spike.MaxTicks, Seed: 1, InputSpikes: 2, Spikes: 3, LogicCells: 60, Neurons: []Neuron{
		{Name: "first.0", Segments: 1, Synapses: 2, Plateaus: 1, Spikes: 1, LogicCells: 10},
		{Name: "second", Synapses: 1, Spikes: 1, LogicCells: 30},
	}}, r.Summary())
	tick, _ := binary.Uvarint(r.facts.spikes[4].data)
	assert.EqualValues(t, late+11, tick)
}

func TestWhatDoesNotFitIsLeftOutOrRefused(t *testing.T) {
	flat := networkOf(t, "inputs: [{name: a}]\nneurons: [{name: n, size: 50007, synapses: [{from: a}]}]")
	shown, leftOut, err := Choose(flat, []string{"n"})
	require.NoError(t, err)
	assert.Len(t, shown, MaxNodes)
	assert.Equal(t, 7, leftOut)
	_, _, err = Choose(flat, []string{"m.1"})
	require.ErrorContains(t, err, `did you mean "n.1"?`)

	var spikes []spike.Event
	for tick := range int64(9000) {
		spikes = append(spikes, spike.At(tick, 0))
	}
	_, err = New(t.Context(), runOf(t, flat, spikes, 9000))
	assert.ErrorContains(t, err, "passed by tick 8000: give fewer --ticks or --neurons")
}

func TestAPictureShowsEachKindOfEventInItsPlace(t *testing.T) {
	picture := NewPicture(networkOf(t, pair), 100)
	picture.Add([]spike.Event{spike.At(10, 0)}, &spike.Trace{Spikes: []spike.Event{spike.At(90, 2)}, Edges: []spike.Event{spike.At(50, 1)}})
	var file bytes.Buffer
	require.NoError(t, picture.Write(&file, plot.PNG))
	image, err := png.Decode(&file)
	require.NoError(t, err)
	columns := map[color.Color][]int{}
	for x := range image.Bounds().Dx() {
		for y := 0; y < image.Bounds().Dy(); y += 10 {
			colour := color.NRGBAModel.Convert(image.At(x, y))
			columns[colour] = append(columns[colour], x)
		}
	}
	input, plateau, output := columns[plot.Colour(0)], columns[plot.Colour(2)], columns[plot.Colour(1)]
	tickOf := func(x int) float64 {
		return 10 + 80*float64(x-slices.Min(input))/float64(slices.Min(output)-slices.Min(input))
	}
	assert.InDelta(t, 50, tickOf(slices.Min(plateau)), 0.5)
	assert.InDelta(t, 100, tickOf(slices.Max(plateau)), 0.5, "a plateau that is still on reaches the run's end")
}

func TestADensePictureIsSmallAndKeepsNamesAsText(t *testing.T) {
	const name = `a</text><script>&`
	picture := NewPicture(networkOf(t, "inputs: [{name: '"+name+"', size: 500}]\nneurons: [{name: n, threshold: 0}]"), 1e6)
	for tick := range int64(1e6) {
		picture.Add([]spike.Event{spike.At(tick, int32(tick*7919%500))}, &spike.Trace{})
	}
	var file bytes.Buffer
	require.NoError(t, picture.Write(&file, plot.SVG))
	assert.Less(t, file.Len(), 1<<20)
	var texts []string
	for decoder := xml.NewDecoder(&file); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	assert.Contains(t, texts, name+".0")
}
