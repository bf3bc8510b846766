package sequence

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/sim"
)

const smallNetwork = `{inputs: [{name: x, size: 128}], neurons: [{name: m, htm: {proximal: x, cells: 8, segments: 2, synapses: 8, initial: 102}}]}`

// predict takes each letter for a symbol and a space for a gap. It goes on from a predictor file, and returns the next.
func predict(t *testing.T, letters string, saved []byte, backend sim.Backend) (forecasts []Forecast, _ []byte) {
	design, err := dendra.Read([]byte(smallNetwork), "m.yaml", compiler.Optimised)
	require.NoError(t, err)
	progress, err := Begin(design.Network, 0, Bins{})
	if saved != nil {
		progress, err = DecodeProgress(saved, design.Network)
	}
	require.NoError(t, err)
	var symbols []string
	for _, letter := range letters {
		symbols = append(symbols, strings.TrimSpace(string(letter)))
	}
	p := NewPredictor(design.Compiled, progress)
	require.NoError(t, p.Predict(t.Context(), symbols, Options{Backend: backend, Seed: 1, Top: 3, Saving: true}, func(f Forecast) error {
		forecasts = append(forecasts, f)
		return nil
	}))
	saved, err = p.Encode()
	require.NoError(t, err)
	return forecasts, saved
}

func lastOf(t *testing.T, letters string) Forecast {
	forecasts, _ := predict(t, letters, nil, sim.Emulator{})
	return forecasts[len(forecasts)-1]
}

func TestAForecastFollowsTheContextAndNeverTheRowItself(t *testing.T) {
	lessons := strings.Repeat("ABCD XBCY ", 60)
	assert.Equal(t, Forecast{603, "D", []string{"D"}, 0, false}, lastOf(t, lessons+"ABCD"))
	assert.Equal(t, Forecast{603, "Y", []string{"Y"}, 0, false}, lastOf(t, lessons+"XBCY"))
	surprise := lastOf(t, lessons+"ABCY")
	assert.Equal(t, []string{"D"}, surprise.Predicted)
	assert.Greater(t, surprise.Anomaly, 0.7)
	assert.ElementsMatch(t, []string{"D", "Y"}, lastOf(t, lessons+"BCQ").Predicted)
	assert.Equal(t, Forecast{2, "C", []string{}, 1, false}, lastOf(t, "ABC"))
}

func TestACycleIsPredictedWithoutAnyReset(t *testing.T) {
	forecasts, _ := predict(t, strings.Repeat("ABCDE", 60), nil, sim.Emulator{})
	for _, f := range forecasts[10:] {
		require.Equal(t, Forecast{f.Step, f.Symbol, []string{f.Symbol}, 0, f.ByHost}, f)
	}
	assert.True(t, forecasts[6].ByHost, "no synapse is connected after one round")
	assert.False(t, forecasts[299].ByHost && forecasts[298].ByHost)
}

func TestAStreamInPartsOnTwoBackEndsEqualsTheWhole(t *testing.T) {
	letters := strings.Repeat("ABCDXBCYAB", 20)
	whole, wholeFile := predict(t, letters, nil, sim.Emulator{})
	first, saved := predict(t, letters[:103], nil, sim.Reference{})
	second, saved := predict(t, letters[103:], saved, sim.Emulator{})
	for i, f := range append(first, second...) {
		require.Equal(t, whole[i], f)
	}
	assert.True(t, bytes.Equal(wholeFile, saved))
}

func TestStreamsAreReadAsPeopleSaveThem(t *testing.T) {
	var ramp strings.Builder
	for i := range 41 {
		fmt.Fprintln(&ramp, i)
	}
	for _, c := range []struct {
		file   string
		format Format
		want   string // the first symbols, or part of the error
	}{
		{"\ufefftime;Symbol\r\n1;a b\r\n2;\r\n3;e\u0301\r\n", Format{}, "a b||é"},
		{"note\nC\nE\n", Format{}, "C|E"},
		{"value\n" + ramp.String(), Format{}, "1|1|3|3"},
		{"symbol\n" + ramp.String(), Format{}, "0|1|2|3"},
		{"value\n" + ramp.String(), Format{Bins: new(0)}, "0|1|2|3"},
		{"t;v\n1;-7,5\n2;NaN\n3;0,25\n4;99\n", Format{Column: "v", Bins: new(4), Range: &[2]float64{-1, 1}}, "-0.75||0.25|0.75"},
		{"value\n3\n3\n", Format{Bins: new(5)}, "3|3"},
		{"value\n" + ramp.String() + "12 kW\n", Format{}, `s.csv:43`},
		{"a,b\n1,2\n", Format{}, "--column"},
		{"A\nB\nA\n", Format{}, "no header"},
		{"1\n2\n", Format{}, "no header"},
		{"symbol\n", Format{}, "no rows"},
	} {
		symbols, _, err := Read([]byte(c.file), "s.csv", c.format)
		if err != nil {
			assert.ErrorContains(t, err, c.want)
		} else {
			assert.Equal(t, c.want, strings.Join(symbols[:min(4, len(symbols))], "|"))
		}
	}
}
