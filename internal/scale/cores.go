//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// twoCores compares whole processes on one core and on two.
func (l *lab) twoCores() error {
	const goal = 1.7
	seeds := network(poisson(2000, 0.01), chain, 20, ", probability: 0.5")
	seeds["trials.csv"] = text("file,label\n%s", strings.Repeat("in.csv,n\n", 10))
	fmt.Println("| Job | Seconds on one core | On two | Gain | Of `sim_seconds` alone |\n|---|--:|--:|--:|--:|")
	for _, job := range []struct {
		name, line string
		files      files
	}{
		{"`run`: 20,000 trees, 600k ticks", "run net.yaml in.spk -o out.spk --stats stats.json", network(poisson(600_000, 0.005), trees, 20_000)},
		{"`run`: 20,000 LIF neurons, 40k ticks", "run net.yaml in.spk -o out.spk --stats stats.json --ticks 40000", network(poisson(40_000, 0.01), leaky, 20_000)},
		{"`score`: 10 trials, 300 seeds", "score net.yaml trials.csv --seeds 1-300", seeds},
	} {
		if !l.chosen.MatchString(job.name) {
			continue
		}
		if err := l.write(job.files); err != nil {
			return err
		}
		if _, err := l.measure("convert in.csv --network net.yaml -o in.spk"); err != nil {
			return err
		}
		var on [2]usage
		for i := range on {
			var err error
			if on[i], err = l.median(largeRuns, job.line, fmt.Sprint("GOMAXPROCS=", i+1)); err != nil {
				return err
			}
		}
		gain, alone := on[0].seconds/on[1].seconds, ""
		if on[1].SimSeconds > 0 {
			alone = fmt.Sprintf("%.2f×", on[0].SimSeconds/on[1].SimSeconds)
		}
		fmt.Printf("| %s | %.2f | %.2f | %.2f×%s | %s |\n", job.name, on[0].seconds, on[1].seconds, gain, l.mark(gain >= goal), alone)
	}
	return nil
}

type runStats struct {
	BuildSeconds float64 `json:"build_seconds"`
	SimSeconds   float64 `json:"sim_seconds"`
}

func (l *lab) stats() (stats runStats, _ error) {
	text, err := os.ReadFile(filepath.Join(l.dir, "stats.json"))
	if err == nil {
		err = json.Unmarshal(text, &stats)
	}
	return stats, err
}
