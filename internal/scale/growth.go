//go:build linux

package main

import (
	"bufio"
	"fmt"
	"maps"
	"strings"
)

// inputs is the size of the group "a" that every network has.
const inputs = 1000

// mostGrowth is what ten times the size may cost.
const mostGrowth = 12

// A family is a job that can be made n times as large.
type family struct {
	name  string
	line  string
	files func(n int) files
}

// network returns the files of a network with some neurons, and of its input.
func network(input func(*bufio.Writer), neurons string, args ...any) files {
	return files{"in.csv": input, "net.yaml": text("inputs: [{name: a, size: %d}]\nneurons: [%s]\n", inputs, fmt.Sprintf(neurons, args...))}
}

const (
	chain = `{name: n, size: %d, threshold: 12, synapses: [{from: a.0-199%[2]s}], branches: [
  {name: B, threshold: 12, synapses: [{from: a.200-399, delay: 40%[2]s}], branches: [
    {name: A, threshold: 14, synapses: [{from: a.900-999, weight: 2%[2]s}]}]}]}`
	trees = `{name: n, size: %d, threshold: 5, synapses: [{from: a, choose: 20}], branches: [
  {name: B, threshold: 4, synapses: [{from: a, choose: 20}], branches: [{name: A, threshold: 4, synapses: [{from: a, choose: 20}]}]}]}`
	leaky = `{name: n, size: %d, refractory: 3, lif: {tau: 20ms, tau_syn: 5ms},
  synapses: [{from: a, choose: 20, weight: 0.045}, {from: n, choose: 40, weight: 0.004}, {from: n, choose: 40, weight: -0.006}]}`
	excitable = `{name: n, size: %d, threshold: 3, synapses: [{from: a, choose: 5}, {from: n, choose: 20}, {from: n, choose: 10, weight: -1}]}`
)

var second = poisson(1000, 0.01)

func wired(n int, keys string, tables func(weights, delays matrix) files) files {
	all := network(second, "{name: n, size: %d, threshold: 40, synapses: [{from: a, %s}]}", 2000*n, keys)
	maps.Copy(all, tables(matrix{2000 * n, []int{-7, -2, 1, 2, 3, 5}}, matrix{2000 * n, []int{1, 2, 3, 5, 8, 13, 20}}))
	return all
}

func deep(n int) files {
	const segment = "{name: s%d, threshold: 2, synapses: [{from: a, choose: 20}], branches: [%s]}"
	var tree string
	for i := range 99 * n {
		tree = fmt.Sprintf(segment, i, tree)
	}
	return network(poisson(20_000, 0.01), "{name: n, size: 10, threshold: 0, branches: [%s]}", tree)
}

func wide(n int) files {
	branches := make([]string, 1000*n)
	for i := range branches {
		branches[i] = fmt.Sprintf("{name: s%d, threshold: 4, synapses: [{from: a, choose: 20}]}", i)
	}
	return network(poisson(20_000, 0.01), "{name: n, threshold: 0, need: %d, branches: [%s]}", 500*n, strings.Join(branches, ",\n  "))
}

const runs = "run net.yaml in.csv -o out.spk "

// families make the first size at n = 1, and the second at n = 10.
var families = []family{
	{"1M to 10M synapses, by groups", runs, func(n int) files { return network(second, chain, 2000*n, "") }},
	{"1M to 10M synapses, probabilistic", runs, func(n int) files { return network(second, chain, 2000*n, ", probability: 0.5") }},
	{"1M to 10M synapses, by `choose`", runs, func(n int) files { return network(second, trees, 16_667*n) }},
	{"1M to 10M synapses, from `.npy` matrices", runs, func(n int) files {
		return wired(n, "weights: w.npy, delays: d.npy", func(w, d matrix) files { return files{"w.npy": w.npy, "d.npy": d.npy} })
	}},
	{"1M to 10M synapses, from CSV matrices", runs, func(n int) files {
		return wired(n, "weights: w.csv, delays: d.csv", func(w, d matrix) files { return files{"w.csv": w.csv, "d.csv": d.csv} })
	}},
	{"1M to 10M synapses, from a CSV list of edges", runs, func(n int) files {
		return wired(n, "edges: edges.csv", func(w, _ matrix) files { return files{"edges.csv": w.edges} })
	}},
	{"1M to 10M synapses, recurrent LIF", runs + "--ticks 1000", func(n int) files { return network(second, leaky, 10_000*n) }},
	{"60k to 600k synapses, on a core", runs + "--target core", func(n int) files { return network(second, trees, 1000*n) }},
	{"60k to 600k synapses, on the reference", runs + "--on ref --ticks 200", func(n int) files { return network(second, trees, 1000*n) }},
	{"2M to 20M spikes, dense, with plateaus", runs + "--plateaus /dev/null", func(n int) files { return network(poisson(4000*n, 0.5), trees, 200) }},
	{"10k to 100k ticks, LIF", runs, func(n int) files { return network(poisson(10_000*n, 0.01), leaky, 1000) }},
	{"10k to 100k ticks, on a core", runs + "--target core", func(n int) files { return network(poisson(10_000*n, 0.01), trees, 100) }},
	{"10k to 100k ticks, strong feedback", runs, func(n int) files { return network(poisson(10_000*n, 0.01), excitable, 200) }},
	{"10k to 100k ticks, weights of millions", runs, func(n int) files {
		return network(poisson(10_000*n, 0.01), `{name: n, size: 200, threshold: 40000000, synapses: [
  {from: a, choose: 40, weight: 7654321}, {from: a, choose: 40, weight: 1234567}, {from: a, choose: 20, weight: -3333333}]}`)
	}},
	{"Silences of 10⁸ to 10⁹ ticks", runs, func(n int) files { return network(poisson(1e10*n, 1e-11/float64(n)), trees, 200) }},
	{"The same on a core", runs + "--target core", func(n int) files { return network(poisson(1e8*n, 1e-9/float64(n)), trees, 200) }},
	{"The same on the reference", runs + "--on ref", func(n int) files { return network(poisson(1e8*n, 1e-9/float64(n)), trees, 200) }},
	{"Delays and pulses of 100k to 1M ticks", runs, func(n int) files {
		return network(poisson(100_000*n, 0.01), "{name: n, size: 200, threshold: 15, refractory: 1000, synapses: [{from: a, choose: 20, delay: %d, pulse: %[1]d}]}", 100_000*n)
	}},
	{"Trees 99 to 990 deep", runs, deep},
	{"A tree 1,000 to 10,000 wide", runs, wide},
	{"`--vcd`: 10k to 100k ticks", runs + "--vcd wave.vcd", func(n int) files { return network(poisson(10_000*n, 0.01), trees, 200) }},
	{"`report`: 2k to 20k ticks", "report net.yaml in.csv -o page.html", func(n int) files { return network(poisson(2000*n, 0.01), trees, 200) }},
	{"`verify`: 12k to 120k synapses", "verify net.yaml in.csv --on ref,emu", func(n int) files { return network(second, trees, 200*n) }},
	{"`compile`: 300k to 3M synapses", "compile net.yaml -o net.design", func(n int) files { return network(second, trees, 5000*n) }},
}

// growth loads, compiles and runs each family at both sizes.
func (l *lab) growth() error {
	const mostSeconds, mostMegabytes = 30, 2000
	fmt.Println("| `dendra run`, or another command, on | Seconds | Peak MB | Growth of CPU time | Of memory |\n|---|--:|--:|--:|--:|")
	for _, f := range families {
		if !l.chosen.MatchString(f.name) {
			continue
		}
		var sizes [2]usage
		for i, n := range []int{1, 10} {
			err := l.write(f.files(n))
			if err == nil {
				sizes[i], err = l.median(largeRuns, f.line, "GOMAXPROCS=1")
			}
			if err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
		}
		small, large := sizes[0], sizes[1]
		work, memory := large.cpuSeconds/small.cpuSeconds, large.megabytes/small.megabytes
		fmt.Printf("| %s | %.2f to %.2f%s | %.0f to %.0f%s | %.1f×%s | %.1f×%s |\n", f.name,
			small.seconds, large.seconds, l.mark(large.seconds <= mostSeconds), small.megabytes, large.megabytes, l.mark(large.megabytes <= mostMegabytes),
			work, l.mark(work <= mostGrowth), memory, l.mark(memory <= mostGrowth))
	}
	return nil
}
