package directed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/directed"
)

func TestLessonsTakeWeightsToBothEnds(t *testing.T) {
	example, _ := fixtures.Find("stdp")
	network, _, err := model.Load(example.Network, "stdp")
	require.NoError(t, err)
	before := network.NewState(0)
	stimulus, err := directed.Build(t.Context(), network, directed.Options{Ticks: 4 * directed.Quick.Ticks(network)})
	require.NoError(t, err)
	assert.Empty(t, stimulus.Coverage[0].Missed)
	assert.Equal(t, before, network.NewState(0), "the network is left as it was")
}
