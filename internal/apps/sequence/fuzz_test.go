package sequence

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tinylib/msgp/msgp"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/sim"
)

func FuzzRead(f *testing.F) {
	f.Add([]byte("symbol\na\n\nb\n"))
	f.Add([]byte("value\n1.5\n-2e3\n7\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range []Format{{}, {Bins: new(3)}, {Column: "value", Range: &[2]float64{0, 1}}} {
			if _, bins, err := Read(data, "stream.csv", format); err == nil {
				require.LessOrEqual(t, bins.Low, bins.High)
			}
		}
	})
}

// FuzzProgress changes what lies under the checksum. Whatever is accepted must go on.
func FuzzProgress(f *testing.F) {
	const network = `{inputs: [{name: x, size: 16}], neurons: [{name: m, htm: {proximal: x, cells: 2, segments: 1, synapses: 2}}]}`
	design, err := dendra.Read([]byte(network), "m.yaml", compiler.Optimised)
	require.NoError(f, err)
	goOn := func(t testing.TB, from *Progress) []byte {
		p, options := NewPredictor(design.Compiled, from), Options{Backend: sim.Emulator{}, Top: 2, Saving: true}
		require.NoError(t, p.Predict(t.Context(), []string{"a", "b", "a", "b"}, options, func(Forecast) error { return nil }))
		contents, err := p.MarshalMsg(nil)
		require.NoError(t, err)
		return contents
	}
	start, err := Begin(design.Network, 0, Bins{})
	require.NoError(f, err)
	f.Add(goOn(f, start))
	f.Fuzz(func(t *testing.T, contents []byte) {
		file, err := progressFormat.Encode(msgp.Raw(contents))
		require.NoError(t, err)
		if progress, err := DecodeProgress(file, design.Network); err == nil {
			goOn(t, progress)
		}
	})
}
