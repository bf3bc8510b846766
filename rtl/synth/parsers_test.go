package synth

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// A library means the same however an editor saved it.
func FuzzReadLibrary(f *testing.F) {
	const cells = "library (small) {\n  cell (DFF) { ff (IQ, IQN) { next_state : \"D\"; } }\n}\n"
	f.Add([]byte(cells))
	f.Add([]byte("\ufeff/* saved on Windows */\r\n" + cells))
	f.Fuzz(func(t *testing.T, data []byte) {
		library, err := ReadLibrary(data)
		if err != nil {
			return
		}
		require.Contains(t, string(library), "library")
		_, err = ReadLibrary(append([]byte("\ufeff"), library...))
		require.NoError(t, err)
	})
}

// FuzzReports feeds the readers of what nextpnr, OpenSTA and a simulator write.
func FuzzReports(f *testing.F) {
	//nolint:misspell // nextpnr's own key
	f.Add(`{"utilization": {"ICESTORM_LC": {"used": 9, "available": 5280}}, "fmax": {"clk": {"achieved": 50}},
		"critical_paths": [{"from": "posedge clk", "to": "posedge clk", "path": [{"type": "routing", "net": "a"}]}]}`)
	f.Add("worst slack 1.5\nworst slack max 2\nn1 (net)\n1e-6 2e-6 1e-9 3e-6 g\n")
	f.Add("100 7\n")
	netlist := Netlist{instances: map[string]instance{"g": {Directions: map[string]string{"Y": "output"}}}}
	f.Fuzz(func(t *testing.T, text string) {
		if layout, err := readUsage([]byte(text)); err == nil {
			layout.Fits()
		}
		activity, err := netlist.ReadActivity([]byte(text))
		if err == nil {
			require.GreaterOrEqual(t, activity["g"], 0.0)
		}
		if analysis := (Analysis{Timing: []byte(text)}); analysis.read(50, text, text, text) == nil {
			analysis.Power(activity)
		}
	})
}
