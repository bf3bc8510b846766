package place_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler/place"
	"github.com/dendra-hw/dendra/model"
)

func TestAKindThatNoCoreRunsIsRefusedByName(t *testing.T) {
	flat, _, err := model.Load([]byte("inputs: [{name: a, size: 4}]\nneurons: [{name: m, htm: {proximal: a}}]"), "")
	require.NoError(t, err)
	_, err = place.Size(flat)
	require.EqualError(t, err, "no neuron core runs the kind of soma that m.0 has")
}
