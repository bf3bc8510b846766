package prove

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/rtl"
)

func TestTheCellsOfSamplingMeetTheirSpecifications(t *testing.T) {
	type parameters = []rtl.Binding
	for _, c := range []rtl.Cell{
		{Name: "gumbel"}, {Name: "temper"},
		{Name: "jitter", Parameters: parameters{{Name: "KEY", Value: "24'h2d56e9"}, {Name: "OFFSET", Value: "281"}}},
		{Name: "arbiter", Parameters: parameters{{Name: "SIZE", Value: "3"}, {Name: "BITS", Value: "5"}, {Name: "RESTS", Value: "1'b1"}}},
		{Name: "schedule"},
		{Name: "schedule", Parameters: parameters{{Name: "PERIOD", Value: "5"}, {Name: "BITS", Value: "3"}, {Name: "STAGES", Value: "3"}, {Name: "HEATS", Value: "{16'd256, 16'd300, 16'd999}"}}},
	} {
		result, err := Cell(c).Prove(t.Context(), time.Minute)
		require.NoError(t, err)
		assert.Equal(t, Proved, result.Outcome, c.String())
	}
}
