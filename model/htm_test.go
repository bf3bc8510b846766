package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
)

const memoryFile = `
inputs: [{name: context, size: 4}, {name: x, size: 20}]
neurons:
  - {name: m, htm: {proximal: x, cells: 5, synapses: 8, apical: {from: context}}}
`

func memory(t *testing.T, old, replacement string) *model.Flat {
	flat, _, err := model.Load([]byte(strings.Replace(memoryFile, old, replacement, 1)), "m.yaml")
	require.NoError(t, err)
	require.NoError(t, flat.Check())
	return flat
}

func TestAMemoryNamesItsCellsAndSegments(t *testing.T) {
	flat := memory(t, "", "")
	assert.Equal(t, "m.99", flat.OutputNames()[99])
	assert.Equal(t, []string{"m.0.basal0", "m.0.apical0", "m.1.basal0"}, flat.SegmentNames()[:3])
	assert.Equal(t, model.Lines{First: 4, Count: 20}, flat.Memory.Proximal)
	assert.Equal(t, model.Zone{Segments: 1, Threshold: 6, Match: 6}, flat.Memory.Basal)
	assert.Equal(t, model.Zone{Segments: 1, Threshold: 3, Match: 3}, flat.Memory.Apical)
}

func TestCellsMayDieBetweenRunsButNothingElseMayChange(t *testing.T) {
	state := memory(t, "", "").NewState(1)
	some, more := memory(t, "cells", "dead_share: 0.4, cells"), memory(t, "cells", "dead_share: 0.6, cells")
	assert.Len(t, some.Memory.Dead, 40)
	assert.Subset(t, more.Memory.Dead, some.Memory.Dead)
	require.NoError(t, state.Check(some))
	require.ErrorContains(t, state.Check(memory(t, "cells", "connected: 100, cells")), "another network")
}

func TestAMalformedMemoryStateIsRefused(t *testing.T) {
	flat := memory(t, "", "")
	for i, spoil := range []func(*model.MemoryState){
		func(s *model.MemoryState) { s.Ages = s.Ages[1:] },
		func(s *model.MemoryState) { s.Ages[0]++ },
		func(s *model.MemoryState) { s.Permanences[0] = 1 },
		func(s *model.MemoryState) { s.Sources[8], s.Permanences[8] = 24, 1 },
		func(s *model.MemoryState) { s.Spiked = []int32{4} },
		func(s *model.MemoryState) { s.Spiked, s.Teachers = []int32{24, 25}, []int32{24, 25} },
		func(s *model.MemoryState) { s.Spiked, s.Teachers = []int32{24}, []int32{25} },
		func(s *model.MemoryState) { s.Plateaus = []int32{200} },
		func(s *model.MemoryState) { s.Ties = 0 },
	} {
		state := flat.NewState(1)
		spoil(state.Memory)
		assert.ErrorContains(t, state.Check(flat), "malformed", i)
	}
}

func TestMistakesInAMemoryAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"neurons:", "neurons:\n  - {name: other}", "cannot share a network"},
		{"proximal: x, ", "", `"proximal" is missing`},
		{"proximal: x", "proximal: y", `no input or neuron "y"`},
		{"from: context", "from: x.3-5", "both proximal and apical"},
		{"cells: 5", "cells: 65", "give 1 to 64"},
		{"cells: 5", "threshold: 9", "give 1 to 8"},
		{"cells: 5", "threshold: 4, match: 5", "give 1 to 4"},
		{"cells: 5", "initial: 0.21", "54 for 0.21"},
		{"cells: 5", "dead_share: 40", "write 40% as 0.4"},
		{"cells: 5", "cells: 5, dead: m.100", "no member 100"},
		{"cells: 5", "dead: x.1", "not a cell"},
		{"name: m,", "name: m, size: 3,", `both "htm" and "size"`},
		{"name: m,", "name: x,", "is taken"},
		{"size: 20", "size: 70000", "too many"},
		{"size: 4", "size: 4, rate: 5Hz", "no random inputs"},
	} {
		_, _, err := model.Load([]byte(strings.Replace(memoryFile, c[0], c[1], 1)), "m.yaml")
		assert.ErrorContains(t, err, c[2])
	}
}
