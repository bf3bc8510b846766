package experiment

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	gonum "gonum.org/v1/plot"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/sequence"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

func init() {
	register(Experiment{
		Name:   "capacity",
		Claim:  "One neuron with 6,000 synapses in segments of 20 recognises 300 sparse patterns, through noise and with next to no false match",
		Source: htmPaper,
		Run:    runCapacity,
	})
}

const (
	capacityLines, capacityActive      = 2048, 40
	capacityPatterns, capacitySynapses = 300, 20
	capacityStrangers                  = 50_000
	capacityNoiseStep, capacityRepeats = 2, 4 // of each pattern, at each number of moved spikes
)

// A recogniser is a neuron with a segment for each pattern.
type recogniser struct {
	Threshold int `json:"threshold"`
	// How many segments a random pattern sets off, on average, and the share of such patterns that fires the soma.
	FalseMatches float64 `json:"false_matches"`
	ExactFalse   float64 `json:"exact_false_matches"`
	FalseSpikes  float64 `json:"false_spikes"`
	// By how many of a pattern's spikes have moved to other lines: how often its segment and the soma still fire.
	Recognised      []float64 `json:"recognised"`
	ExactRecognised []float64 `json:"exact_recognised"`
}

type capacityResult struct {
	Strangers   int          `json:"random_patterns"`
	Samples     int          `json:"samples_per_noise_level"`
	Moved       []int        `json:"moved"`
	Recognisers []recogniser `json:"recognisers"`
}

// covers returns the chance that so many lines, drawn from all, include at least some of a segment's synapses.
func covers(all, drawn, least int) (chance float64) {
	ways := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	for hit := max(least, drawn-(all-capacitySynapses)); hit <= min(drawn, capacitySynapses); hit++ {
		chance += math.Exp(ways(capacitySynapses, hit) + ways(all-capacitySynapses, drawn-hit) - ways(all, drawn))
	}
	return min(chance, 1)
}

func shuffled(random *rand.Rand, code sequence.Code) sequence.Code {
	code = slices.Clone(code)
	random.Shuffle(len(code), func(i, j int) { code[i], code[j] = code[j], code[i] })
	return code
}

// withNoise moves some of a pattern's spikes to lines outside it.
func withNoise(random *rand.Rand, pattern sequence.Code, moved int) sequence.Code {
	noisy := shuffled(random, pattern)[moved:]
	for len(noisy) < len(pattern) {
		if line := random.Int32N(capacityLines); !slices.Contains(pattern, line) && !slices.Contains(noisy, line) {
			noisy = append(noisy, line)
		}
	}
	return noisy
}

// recognisers returns a neuron for each threshold. All have the same synapses: a sample of each pattern.
func recognisers(random *rand.Rand, patterns []sequence.Code, thresholds []int) *dendra.Network {
	one := model.Ticks(1)
	network := &dendra.Network{
		Defaults: dendra.Defaults{Pulse: one, Plateau: one, Refractory: one}, Inputs: []dendra.Input{{Name: "x", Size: new(capacityLines)}},
	}
	for _, threshold := range thresholds {
		network.Neurons = append(network.Neurons, dendra.Neuron{Name: fmt.Sprint("threshold", threshold), Threshold: new(0)})
	}
	for i, pattern := range patterns {
		var from dendra.Sources
		for _, line := range shuffled(random, pattern)[:capacitySynapses] {
			from = append(from, fmt.Sprint("x.", line))
		}
		for n := range thresholds {
			segment := dendra.Segment{Name: fmt.Sprint("p", i), Threshold: &thresholds[n], Synapses: []dendra.Synapse{{From: from}}}
			network.Neurons[n].Branches = append(network.Neurons[n].Branches, segment)
		}
	}
	return network
}

func runCapacity(ctx context.Context, seed uint64) (Result, error) {
	random, thresholds := rand.New(rand.NewPCG(seed, 0x636170)), []int{3, 4, 5, 6, 10, 15}
	patterns := make([]sequence.Code, capacityPatterns)
	for i := range patterns {
		patterns[i] = sequence.RandomCode(random, capacityActive, capacityLines)
	}
	design, err := dendra.Compile(recognisers(random, patterns, thresholds))
	if err != nil {
		return nil, err
	}

	// A trial takes two ticks, so that a plateau begins in its second and ends before the next trial's.
	result := capacityResult{Strangers: capacityStrangers, Samples: capacityPatterns * capacityRepeats}
	var spikes []spike.Event
	var ticks int64
	show := func(code sequence.Code) { spikes, ticks = code.AppendSpikes(spikes, ticks, model.Lines{}), ticks+2 }
	for range capacityStrangers {
		show(sequence.RandomCode(random, capacityActive, capacityLines))
	}
	for moved := 0; moved <= capacityActive; moved += capacityNoiseStep {
		result.Moved = append(result.Moved, moved)
		for trial := range result.Samples {
			show(withNoise(random, patterns[trial%capacityPatterns], moved))
		}
	}
	for _, threshold := range thresholds {
		r := recogniser{Threshold: threshold, Recognised: make([]float64, len(result.Moved))}
		r.ExactFalse = capacityPatterns * covers(capacityLines, capacityActive, threshold)
		for _, moved := range result.Moved {
			r.ExactRecognised = append(r.ExactRecognised, covers(capacityActive, capacityActive-moved, threshold))
		}
		result.Recognisers = append(result.Recognisers, r)
	}
	job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(spikes), Ticks: ticks, Seed: seed, Plateaus: true}
	if _, err := sim.Run(ctx, job, sim.Emulator{}, result.tally); err != nil {
		return nil, err
	}
	for i := range result.Recognisers {
		r := &result.Recognisers[i]
		r.FalseMatches, r.FalseSpikes = r.FalseMatches/capacityStrangers, r.FalseSpikes/capacityStrangers
		for level := range r.Recognised {
			r.Recognised[level] /= float64(result.Samples)
		}
	}
	return result, nil
}

func (r capacityResult) tally(_ int64, trace *spike.Trace) error {
	for _, e := range trace.Spikes {
		if e.Tick()/2 < capacityStrangers {
			r.Recognisers[e.Line()].FalseSpikes++
		}
	}
	for _, e := range trace.Edges {
		neuron, pattern, trial := e.Line()/capacityPatterns, int(e.Line()%capacityPatterns), int(e.Tick()/2)-capacityStrangers
		_, fired := slices.BinarySearch(trace.Spikes, spike.At(e.Tick(), neuron))
		switch {
		case e.Tick()%2 == 0:
		case trial < 0:
			r.Recognisers[neuron].FalseMatches++
		case trial%capacityPatterns == pattern && fired:
			r.Recognisers[neuron].Recognised[trial/r.Samples]++
		}
	}
	return nil
}

func (r capacityResult) Print(w io.Writer) {
	levels := []int{0, 5, 10} // of the noise
	fmt.Fprint(w, "threshold\tfalse matches a pattern (exact)")
	for _, level := range levels {
		fmt.Fprintf(w, "\trecognised at %d%% noise", 100*r.Moved[level]/capacityActive)
	}
	for _, n := range r.Recognisers {
		fmt.Fprintf(w, "\n%d\t%.3g (%.3g)", n.Threshold, n.FalseMatches, n.ExactFalse)
		for _, level := range levels {
			fmt.Fprintf(w, "\t%.3f (%.3f)", n.Recognised[level], n.ExactRecognised[level])
		}
	}
	fmt.Fprintln(w)
}

func (r capacityResult) Plot() plot.Figure {
	matches := plot.New("False matches (line: exact)", "threshold", "for each pattern")
	matches.Y.Scale, matches.Y.Tick.Marker = gonum.LogScale{}, plot.Marks(1e-9, 1e-6, 1e-3, 1, 1e3)
	var measured, exact []plot.XY
	for threshold := 2; threshold <= 10; threshold++ {
		exact = append(exact, plot.XY{X: float64(threshold), Y: capacityPatterns * covers(capacityLines, capacityActive, threshold)})
	}
	noise := shares("Noise", "share of a pattern's spikes that moved", "share recognised (lines: exact)")
	for i, n := range r.Recognisers {
		if n.FalseMatches > 0 {
			measured = append(measured, plot.XY{X: float64(n.Threshold), Y: n.FalseMatches})
		}
		var dots, line []plot.XY
		for level, moved := range r.Moved {
			x := float64(moved) / capacityActive
			dots, line = append(dots, plot.XY{X: x, Y: n.Recognised[level]}), append(line, plot.XY{X: x, Y: n.ExactRecognised[level]})
		}
		if n.Threshold%5 == 0 {
			noise.Line("", plot.Pale(plot.Colour(i)), line)
			noise.Dots(fmt.Sprint("threshold ", n.Threshold), plot.Colour(i), dots)
		}
	}
	matches.Line("", plot.Pale(plot.Colour(0)), exact)
	matches.Dots("", plot.Colour(0), measured)
	matches.Y.Min, matches.Y.Max = 1e-11, 1e3
	return plot.Row(matches, noise)
}
