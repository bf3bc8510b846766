package main

import (
	"slices"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

// FuzzShard wants every accepted shard to take its own place in a list, and no place before it.
func FuzzShard(f *testing.F) {
	for _, text := range []string{"1/1", "2/8", "010/12", "0/3", "4/3", "1/0", "1", "1/2/3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		shard := shardFlag{1, 1}
		if shard.Set(text) != nil {
			require.Equal(t, shardFlag{1, 1}, shard)
			return
		}
		require.True(t, shard.takes(shard.part-1))
		require.Equal(t, shard.part == 1, shard.takes(0))
	})
}

// FuzzFlagValues feeds every flag of every command, and those that are read later.
func FuzzFlagValues(f *testing.F) {
	for _, value := range []string{"0-9999,20000-", "50%", "NEURONS=8,DELAY=3", "8,12,18", "-10,40", "12MHz", "0.1ms"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, cmd := range newRoot().Commands() {
			cmd.Flags().VisitAll(func(flag *pflag.Flag) { _ = flag.Value.Set(text) })
		}
		_, _ = parseSize(text)
		_, _ = widthsOf(text)
		if share, err := parseHeadroom(text); err == nil {
			require.GreaterOrEqual(t, share, 0.0)
		}
		if learn := new(whenFlag); learn.Set(text) == nil {
			require.True(t, slices.IsSorted(learn.switches))
		}
	})
}
