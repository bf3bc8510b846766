package prove_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/rtl/core"
	"github.com/dendra-hw/dendra/sim/prove"
)

func TestACoreOverlooksNobodyAndChoosesTheBest(t *testing.T) {
	cells := core.Specified(neuron.Shape{Sources: 48, PulseBits: 2, Arbiters: 2}.Buildable().Named())
	require.Len(t, cells, 3)
	for _, cell := range cells {
		t.Run(cell.String(), func(t *testing.T) {
			t.Parallel()
			result, err := prove.Cell(cell).Prove(t.Context(), 10*time.Minute)
			require.NoError(t, err)
			assert.Equal(t, prove.Result{Outcome: prove.Proved}, result)
		})
	}
}
