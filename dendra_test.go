package dendra_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
)

func TestInputsAreFoundByTheirExactNames(t *testing.T) {
	design, err := dendra.Read([]byte(`
inputs: [{name: a, size: 2}, {name: b}, {name: c, size: 11}]
neurons: [{name: n, synapses: [{from: [a, b, c]}]}]`), "net.yaml", compiler.Optimised)
	require.NoError(t, err)
	numbers, err := design.Inputs("c.10", "b", "a.0", "c.0", "a.1")
	require.NoError(t, err)
	assert.Equal(t, []int{13, 2, 0, 3, 1}, numbers)
	for _, name := range []string{"", "a", "a.", "a.2", "a.-1", "a.01", "b.0", "c.11", "c.99999999999", "n", "d.1"} {
		_, err := design.Inputs(name)
		assert.ErrorContains(t, err, "there is no input", name)
	}
}
