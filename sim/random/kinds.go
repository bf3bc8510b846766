package random

import (
	"math/rand/v2"

	"github.com/dendra-hw/dendra/model"
)

// kinds gives each kind of soma but the plain one its turn among the cases. Periods without a common factor let every
// mixture come up.
var kinds = []struct {
	turn, period uint64
	stream       uint64 // of its draws, so that it changes no case but its own
	add          func(*generator, *model.Network)
}{
	{2, 3, 0x6c6966, (*generator).makeLeaky},
	{3, 5, 0x73616d706c65, (*generator).makeStochastic},
}

func (g generator) addKinds(n *model.Network, number uint64) {
	for _, k := range kinds {
		if number%k.period == k.turn {
			g.Rand = rand.New(rand.NewPCG(number, k.stream))
			k.add(&g, n)
		}
	}
}
