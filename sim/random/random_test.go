package random_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim/random"
)

// The back ends are compared on the first few dozen cases, so a kind that is among those cannot be missing from one.
func TestTheFirstCasesHoldEveryKind(t *testing.T) {
	made := [model.KindCount]bool{model.MemoryCell: true} // which has cases of its own
	for number := range uint64(30) {
		flat, _, err := random.New(number).Network.Elaborate()
		require.NoError(t, err)
		for _, n := range flat.Nodes {
			made[n.Kind] = true
		}
	}
	assert.NotContains(t, made, false)
}
