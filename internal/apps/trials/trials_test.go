package trials

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const millisecond = spike.Period(1e9)

// lingering is noisy and keeps itself going, so that any state left from one trial shows in the next.
const lingering = `
inputs: [{name: a, size: 3}]
neurons:
  - {name: loop, size: 3, refractory: 2, synapses: [{from: a, probability: 0.5}, {from: loop, delay: 7, probability: 0.75}]}
`

func TestEachRunIsWhatItsRecordingGivesAlone(t *testing.T) {
	design, err := dendra.Read([]byte(lingering), "n.yaml", compiler.Optimised)
	require.NoError(t, err)
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	list, inputs := "file,label,start_ms,end_ms\n", [][]spike.Event{}
	for i := range 40 {
		text := "tick,input\n"
		var whole, window []spike.Event
		for range i % 7 {
			tick, line := random.Int64N(50), random.Int32N(3)
			text, whole = text+fmt.Sprintf("%d,%d\n", tick, line), append(whole, spike.At(tick, line))
			if 10 <= tick && tick < 40 {
				window = append(window, spike.At(tick-10, line))
			}
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(text), 0o666))
		list, inputs = list+fmt.Sprintf("%[1]d,x\n.\\%[1]d,x,10,40\n", i), append(inputs, whole, window)
	}
	manifest, err := ReadManifest([]byte(list), filepath.Join(dir, "m.csv"), millisecond)
	require.NoError(t, err)
	seeds := []uint64{5, 6, 7}

	var want [][]spike.Event
	for i, input := range inputs {
		for _, seed := range seeds {
			job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(slices.Clone(input)), Ticks: 30, Seed: seed}
			if i%2 == 0 {
				job.Ticks = job.Input.End + design.Network.Reach()
			}
			var spikes []spike.Event
			_, err := sim.Run(t.Context(), job, sim.Reference{}, func(_ int64, trace *spike.Trace) error {
				spikes = append(spikes, trace.Spikes...)
				return nil
			})
			require.NoError(t, err)
			want = append(want, spikes)
		}
	}
	require.NotEqual(t, want[36], want[37], "the seeds must matter")

	t.Setenv("DENDRA_CACHE", t.TempDir())
	library := NewLibrary(manifest, spike.NewReader(millisecond, design.Network.Inputs, nil), 2)
	for _, backend := range append(sim.Engines(), sim.Emulator{}, sim.Reference{}, sim.Icarus()) {
		got := make([][]spike.Event, len(want))
		require.NoError(t, library.Play(t.Context(), Plan{Design: design.Compiled, Backend: backend, Seeds: seeds}, func(run Run) {
			got[run.Trial*len(seeds)+run.Seed] = append([]spike.Event(nil), run.Trace.Spikes...)
		}))
		assert.Equal(t, want, got, backend.Name())
	}
}

func TestAManifestAsASpreadsheetSavesIt(t *testing.T) {
	m, err := ReadManifest([]byte("\ufeffDay one;;\r\nClass;Onset_s;Path;note\r\nup;0,0205;a b.csv;x\r\n;;;\r\n;;c.csv\r\n"), "m.csv", millisecond)
	require.NoError(t, err)
	assert.Equal(t, []Trial{{Number: 1, Line: 3, File: "a b.csv", Label: "up", Onset: 20}, {Number: 2, Line: 5, File: "c.csv"}}, m.Trials)

	m, err = ReadManifest([]byte("File,Label,Start time (ms),start_date,stop_ticks,endpoint\na,b,5,Monday,9,x\n"), "m.csv", millisecond)
	require.NoError(t, err)
	assert.Equal(t, []Trial{{Number: 1, Line: 2, File: "a", Label: "b", Start: 5, End: 9, Onset: 5}}, m.Trials)
}

func TestBadManifestsNameThePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"file,label\n":                             "lists no trials",
		"file,lable\na,b\n":                        `no column "label"`,
		"file,label\n,b\n":                         "m.csv:2: the row names no file",
		"file,label,start\na,b,1\n":                `"start" has no unit`,
		"file,label,EndTime\na,b,1\n":              `"EndTime" has no unit`,
		"file,label,onset_sec\na,b,1\n":            `"onset_sec" has no unit`,
		"file,label,start_s,duration_s\na,b,1,1\n": "no end",
		"file,label,end_s,end_ms\na,b,1,1\n":       "several columns for the end",
		"file,label,end_tick\na,b,1.5\n":           "not a whole number",
		"file,label,end_tick\na,b,0\n":             "does not end after it starts",
		"file,label,start_ms\na,b,-1\n":            "is negative",
		"file,label,end_ms,onset_ms\na,b,5,5\n":    "onset lies outside",
	} {
		_, err := ReadManifest([]byte(text), "m.csv", millisecond)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add("file,label,start_ms,end_s,onset_tick\na,b,1,2.5,3\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ReadManifest([]byte(text), "m.csv", millisecond)
		if err != nil {
			return
		}
		for _, trial := range m.Trials {
			assert.True(t, 0 <= trial.Start && trial.Start <= trial.Onset && (trial.End == 0 || trial.Onset < trial.End))
		}
	})
}
