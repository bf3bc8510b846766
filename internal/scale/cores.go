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
		var seconds, simSeconds [2]float64
		for i := range seconds {
			u, err := l.measure(job.line, fmt.Sprint("GOMAXPROCS=", i+1))
			if seconds[i] = u.seconds; err == nil && strings.Contains(job.line, "--stats") {
				simSeconds[i], err = l.simSeconds()
			}
			if err != nil {
				return err
			}
		}
		gain, alone := seconds[0]/seconds[1], ""
		if simSeconds[1] > 0 {
			alone = fmt.Sprintf("%.2f×", simSeconds[0]/simSeconds[1])
		}
		fmt.Printf("| %s | %.2f | %.2f | %.2f×%s | %s |\n", job.name, seconds[0], seconds[1], gain, l.mark(gain >= goal), alone)
	}
	return nil
}

func (l *lab) simSeconds() (float64, error) {
	var stats struct {
		SimSeconds float64 `json:"sim_seconds"`
	}
	text, err := os.ReadFile(filepath.Join(l.dir, "stats.json"))
	if err == nil {
		err = json.Unmarshal(text, &stats)
	}
	return stats.SimSeconds, err
}
