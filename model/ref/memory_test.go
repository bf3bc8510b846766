package ref_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/sim/random"
)

// A lesson is a memory in which each letter from a is one column. A space is a silent tick.
type lesson struct {
	*ref.Network
	flat *model.Flat
}

func newLesson(t *testing.T, keys string) lesson {
	flat, _, err := model.Load([]byte("inputs: [{name: x, size: 8}]\nneurons: [{name: m, htm: {proximal: x, synapses: 1, "+keys+"}}]"), "m.yaml")
	require.NoError(t, err)
	return lesson{ref.New(flat, 1), flat}
}

// hear returns the letters that are predicted after some.
func (l lesson) hear(letters string) (predicted string) {
	for _, letter := range letters {
		if letter == ' ' {
			l.Step(nil)
		} else {
			l.Step([]int32{letter - 'a'})
		}
	}
	for _, segment := range l.Memory.Plateaus {
		predicted += string('a' + segment/l.flat.Memory.Slots()/l.flat.Memory.Cells)
	}
	return predicted
}

func TestAPermanenceGrowsConnectsAndIsPunished(t *testing.T) {
	l := newLesson(t, "cells: 1")
	for _, permanence := range []byte{54, 80, 106, 132} {
		assert.Empty(t, l.hear(" a"))
		l.hear("b")
		assert.Equal(t, permanence, l.Memory.Permanences[1])
	}
	assert.Equal(t, "b", l.hear(" a"))
	l.hear(" a")
	assert.EqualValues(t, 132, l.Memory.Permanences[1], "a silence proves nothing wrong")
	assert.Equal(t, "b", l.hear("c a"))
	assert.Empty(t, l.hear("c a"))
	assert.EqualValues(t, 126, l.Memory.Permanences[1])
}

func TestPredictedCellsFireAloneAndCarryTheContext(t *testing.T) {
	l := newLesson(t, "cells: 4, initial: 128")
	for range 4 {
		l.hear(" abc dbe")
	}
	assert.Equal(t, "c", l.hear(" ab"))
	assert.Len(t, l.Memory.Spiked, 1)
	assert.Equal(t, "e", l.hear(" db"))
	assert.Equal(t, "ce", l.hear(" b"))
	assert.Len(t, l.Memory.Spiked, 4)
}

func TestAFullColumnForgetsWhatItUsedLeastRecently(t *testing.T) {
	l := newLesson(t, "cells: 1, segments: 3, initial: 128")
	l.hear("ah bh ch ah dh")
	for letter, predicted := range map[string]string{"a": "h", "b": "", "c": "h", "d": "h"} {
		assert.Equal(t, predicted, l.hear(" "+letter), letter)
	}
}

func TestDeadCellsAndFrozenTicksLearnNothing(t *testing.T) {
	l := newLesson(t, "cells: 2, initial: 128, dead: [m.0, m.2-3]")
	assert.Empty(t, l.hear("ab a"))
	assert.Equal(t, []int32{8 + 1}, l.Memory.Spiked)
	l.Frozen = true
	assert.Empty(t, l.hear(" ac a"))
	l.Frozen = false
	assert.Equal(t, "c", l.hear(" ac a"))
}

func TestAFrozenMemoryPredictsAndFiresAlike(t *testing.T) {
	shown := regexp.MustCompile(`^m_(\d+|burst_\d+|\d+\.basal\d+)$`)
	var predictions, ties int
	for number := range uint64(120) {
		c := random.Memory(number)
		flat, _, err := c.Network.Elaborate()
		require.NoError(t, err)
		inputs := make([][]int32, c.Ticks+2)
		for _, e := range c.Spikes {
			inputs[e.Tick()] = append(inputs[e.Tick()], e.Line())
		}
		m, memory := flat.Memory, ref.New(flat, flat.Seed)
		for _, tick := range inputs {
			memory.Step(tick)
		}
		network, _, err := c.Network.Freeze(memory.State(), "")
		require.NoError(t, err)
		text, err := network.YAML()
		require.NoError(t, err)
		frozenFlat, _, err := model.Load(text, "frozen.yaml")
		require.NoError(t, err)
		require.False(t, frozenFlat.Learns())

		frozen, expected := ref.New(frozenFlat, 0), make([][]string, len(inputs)+2)
		memory.Frozen = true
		for tick, spikes := range inputs {
			before := memory.Memory.Plateaus
			predicts := func(cell int32) bool {
				return slices.ContainsFunc(before, func(s int32) bool { return s/m.Slots() == cell && m.IsBasal(s) })
			}
			memory.Step(spikes)
			for _, source := range memory.Memory.Spiked {
				if cell := source - flat.Spiker(0); cell >= 0 && predicts(cell) {
					expected[tick+1] = append(expected[tick+1], fmt.Sprint("m_", cell))
				} else if cell >= 0 {
					expected[tick+1] = append(expected[tick+1], fmt.Sprint("m_burst_", cell/m.Cells))
				}
			}
			for _, segment := range memory.Memory.Plateaus {
				if m.IsBasal(segment) {
					expected[tick+2] = append(expected[tick+2], fmt.Sprint("m_", segment/m.Slots(), ".basal", segment%m.Slots()))
					predictions++
				}
			}
			frozen.Step(spikes)
			var actual []string
			for node, moment := range frozen.Moments {
				if name := frozenFlat.NodeName(int32(node)); moment.On() && shown.MatchString(name) {
					actual = append(actual, name)
				} else if moment.On() && frozenFlat.Nodes[node].Name == "first" {
					ties++
				}
			}
			require.Equal(t, slices.Compact(slices.Sorted(slices.Values(expected[tick]))), slices.Sorted(slices.Values(actual)), "case %d, tick %d", number, tick)
		}
	}
	assert.Greater(t, predictions, 1000)
	assert.Greater(t, ties, 100)
}
