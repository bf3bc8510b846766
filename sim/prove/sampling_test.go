package prove

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/rtl"
)

func TestTheCellsOfSamplingMeetTheirSpecifications(t *testing.T) {
	type parameters = [][2]string
	for _, c := range []rtl.Cell{
		{Name: "gumbel"}, {Name: "temper"},
		{Name: "jitter", Parameters: parameters{{"KEY", "24'h2d56e9"}, {"OFFSET", "281"}}},
		{Name: "arbiter", Parameters: parameters{{"SIZE", "3"}, {"BITS", "5"}, {"RESTS", "1'b1"}}},
		{Name: "schedule"},
		{Name: "schedule", Parameters: parameters{{"PERIOD", "5"}, {"BITS", "3"}, {"STAGES", "3"}, {"HEATS", "{16'd256, 16'd300, 16'd999}"}}},
	} {
		result, err := Cell(c).Prove(t.Context(), time.Minute)
		require.NoError(t, err)
		assert.Equal(t, Proved, result.Outcome, c.String())
	}
}
