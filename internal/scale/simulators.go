//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// noisy is a small network with both kinds of weight, delays, noise and a loop.
const noisy = `{name: n, size: 8, threshold: 2, synapses: [{from: a, choose: 12}, {from: n, choose: 2, weight: -1, delay: 3}], branches: [
  {name: A, threshold: 2, plateau: 60, synapses: [{from: a, choose: 12, delay: 7, probability: 0.75}]}]}`

// simulators runs each outside back end with an empty cache, and again with another seed, which must need no build.
func (l *lab) simulators() error {
	if err := l.write(network(poisson(300, 0.01), noisy)); err != nil {
		return err
	}
	fmt.Println("| `dendra run` | Seconds at first | Cached | Of which building | With another seed |\n|---|--:|--:|--:|--:|")
	for _, flags := range []string{"--on icarus", "--on icarus --target core", "--on verilator", "--on verilator --target core"} {
		if !l.chosen.MatchString(flags) {
			continue
		}
		cache, err := os.MkdirTemp(l.dir, "cache")
		if err != nil {
			return err
		}
		var runs [3]usage
		var builds [3]int
		for i, seed := range []int{1, 1, 2} {
			if runs[i], err = l.measure(fmt.Sprint("run net.yaml in.csv -o out.spk --stats stats.json --seed ", seed, " ", flags), "DENDRA_CACHE="+cache); err != nil {
				return err
			}
			entries, _ := filepath.Glob(filepath.Join(cache, "*"))
			builds[i] = len(entries)
		}
		fmt.Printf("| `%s` | %.2f | %.2f%s | %.3f | %.2f%s |\n", flags, runs[0].seconds, runs[1].seconds, l.mark(builds[1] == builds[0]),
			runs[1].BuildSeconds, runs[2].seconds, l.mark(builds[2] == builds[1]))
	}
	return nil
}
