package prove_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim/prove"
)

func TestTheInterfacesLoseAndReorderNothing(t *testing.T) {
	fabric := link.Fabric{Inputs: 37, Outputs: 5, Latency: 2, Tick: 1e9, State: link.Probe{Segments: 3, Somas: 1}}
	activeLow, shallow := link.Default(link.AER, fabric), link.Default(link.AXIS, fabric)
	activeLow.ActiveLow, shallow.Depth, shallow.Probed = true, 4, true
	seen := map[string]bool{}
	for _, c := range []link.Config{link.Default(link.AER, fabric), activeLow, shallow, link.Default(link.UART, fabric)} {
		for _, cell := range rtllink.Specified(c) {
			if cell.Name == "ram" || seen[cell.String()] {
				continue
			}
			seen[cell.String()] = true
			t.Run(cell.String(), func(t *testing.T) {
				t.Parallel()
				result, err := prove.Cell(cell).Prove(t.Context(), 10*time.Minute)
				require.NoError(t, err)
				assert.Equal(t, prove.Result{Outcome: prove.Proved}, result)
			})
		}
	}
	assert.Len(t, seen, 10)
}

func TestACoresShellKeepsToTheCoresRules(t *testing.T) {
	c := link.Default(link.UART, link.Fabric{Inputs: 37, Tick: 1e9, Sensor: &spike.Sensor{X: spike.Field{Bits: 6}}})
	c.Core = &link.Core{Tables: []core.Table{{Width: 16, Depth: 16}, {}, {Width: 70, Depth: 1000}}, Flash: true}
	for _, cell := range rtllink.Specified(c)[:2] {
		t.Run(cell.Name, func(t *testing.T) {
			t.Parallel()
			result, err := prove.Cell(cell).Prove(t.Context(), 10*time.Minute)
			require.NoError(t, err)
			assert.Equal(t, prove.Result{Outcome: prove.Proved}, result)
		})
	}
}
