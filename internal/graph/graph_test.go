package graph

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestComponentsAreTheMutuallyReachableSetsInOrder(t *testing.T) {
	const n = 12
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var reaches [n][n]bool
		for range r.IntN(2 * n) {
			reaches[r.IntN(n)][r.IntN(n)] = true
		}
		components := Components(Group(n, func(add func(int32, int32)) {
			for edge := range int32(n * n) {
				if reaches[edge/n][edge%n] {
					add(edge/n, edge%n)
				}
			}
		}))
		for step := range n * n * n {
			via, from, to := step/n/n, step/n%n, step%n
			reaches[from][to] = from == to || reaches[from][to] || reaches[from][via] && reaches[via][to]
		}
		componentOf := map[int]int32{}
		for c := range components.Keys() {
			for _, v := range components.Of(c) {
				componentOf[int(v)] = c
			}
		}
		require.Len(t, componentOf, n)
		for pair := range n * n {
			a, b := pair/n, pair%n
			require.Equal(t, reaches[a][b] && reaches[b][a], componentOf[a] == componentOf[b])
			require.True(t, !reaches[a][b] || componentOf[b] <= componentOf[a])
		}
	}
}

func TestOrderIsAStableSort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		ranks, want := make([][4]uint32, r.IntN(1<<r.IntN(12))), []int32{}
		masks := [4]uint32{r.Uint32() & r.Uint32() & r.Uint32() & r.Uint32(), uint32(r.IntN(4)), 0, r.Uint32() >> r.IntN(32)}
		for i := range ranks {
			for field, mask := range masks {
				ranks[i][field] = r.Uint32() & mask
			}
			want = append(want, int32(i))
		}
		slices.SortStableFunc(want, func(a, b int32) int { return slices.Compare(ranks[a][:], ranks[b][:]) })
		require.Equal(t, want, Order(len(ranks), func(i int32) Rank { return Rank{ranks[i][0], ranks[i][1], ranks[i][2], ranks[i][3]} }))
	}
}
