package experiment

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/tsp"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/sim"
)

func init() {
	register(Experiment{
		Name:   "tsp",
		Claim:  "A spiking network reaches a short tour in fewer state changes than a Boltzmann machine with the same energy",
		Source: `Jonke, Habenschuss and Maass, "Solving constraint satisfaction problems with networks of spiking neurons" (2016)`,
		Run: func(ctx context.Context, seed uint64) (Result, error) {
			const likeDjibouti = 38
			return fullRace.run(ctx, tsp.Random(likeDjibouti, 1), "generated, as no FILE was given", seed)
		},
		RunOn: func(ctx context.Context, path string, seed uint64) (Result, error) {
			instance, err := tsp.Load(path)
			if err != nil {
				return nil, err
			}
			return fullRace.run(ctx, instance, "from "+path, seed)
		},
	})
}

// A race is the size of the experiment.
type race struct {
	Trials int `json:"trials"` // an odd number
	Limit  int `json:"limit"`  // of a trial's state changes
}

var fullRace = race{Trials: 21, Limit: 500_000}

var (
	// targetShares are the lengths to reach, over the shortest known. They give the paper's 10,000 and 8,500 on dj38.
	targetShares = []float64{1.5, 1.28}
	// raceBiases are what a step gains by having a city at all, in spacings. The spiking network does not heed that.
	raceBiases = []float64{5, 4, 3, 2, 7, 10}
)

// raceTemperature, in spacings, is the Boltzmann machine's best on dj38. The spiking network would do better colder.
const raceTemperature = 0.6

// A contender is one kind of network with its trials.
type contender struct {
	Name    string  `json:"name"`
	Medians []int   `json:"median_state_changes"` // by target; 0 if most trials did not get there
	Changes [][]int `json:"state_changes"`        // by target, then by trial; 0 if it did not get there
	Jumps   []int   `json:"energy_jumps"`         // how many round to each whole number of temperatures, from -widestJump up
}

type raceResult struct {
	race
	Instance    string    `json:"instance"`
	Origin      string    `json:"origin"`
	Shortest    float64   `json:"shortest_tour"` // that the default annealing finds
	Targets     []float64 `json:"targets"`
	Temperature float64   `json:"temperature"`
	Bias        float64   `json:"bias"`
	WidestJump  int       `json:"widest_jump"` // wider ones count as this
	Spiking     contender `json:"spiking"`
	EverySpike  contender `json:"spiking_with_two_changes_a_spike"`
	Boltzmann   contender `json:"boltzmann"`
}

func (r race) run(ctx context.Context, in *tsp.Instance, origin string, seed uint64) (Result, error) {
	known, err := tsp.Solve(ctx, in, tsp.Run{Backend: sim.Emulator{}, Ticks: in.DefaultTicks(), Seed: 1})
	if err != nil {
		return nil, err
	}
	result := raceResult{
		race: r, Instance: in.Name, Origin: origin, Shortest: known.Best().Length,
		Temperature: raceTemperature * known.Spacing, WidestJump: widestJump,
	}
	for _, share := range targetShares {
		twoDigits, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", share*result.Shortest), 64)
		result.Targets = append(result.Targets, twoDigits)
	}
	plan := known.Plan
	plan.Temperatures = []float64{result.Temperature}
	design, err := dendra.Compile(plan.Network())
	if err != nil {
		return nil, err
	}
	c := newCourse(in, design, result.Targets)
	bar := progress.Start("racing", int64(len(raceBiases)+1))
	defer bar.Close()

	// The Boltzmann machine gets the bias that suits it best. A later bias runs only for as long as it might still win.
	rival := func(bias float64, limit int) (contender, error) {
		defer bar.Add(1)
		c := c.biased(plan.Crowding/plan.Spacing + bias)
		return r.repeat(ctx, "Boltzmann machine", seed, func(seed uint64) (*trial, error) { return c.boltzmann(seed, limit), nil })
	}
	best, fewest := raceBiases[0], r.Limit
	for _, bias := range raceBiases {
		tried, err := rival(bias, fewest)
		if err != nil {
			return nil, err
		}
		if median := tried.Medians[len(tried.Medians)-1]; median > 0 {
			best, fewest = bias, median
		}
	}
	if result.Boltzmann, err = rival(best, r.Limit); err != nil {
		return nil, err
	}
	c, result.Bias = c.biased(plan.Crowding/plan.Spacing+best), best*plan.Spacing
	for _, way := range []struct {
		into       *contender
		name       string
		everySpike bool
	}{{&result.Spiking, "spiking network", false}, {&result.EverySpike, "spiking network, two changes a spike", true}} {
		*way.into, err = r.repeat(ctx, way.name, seed, func(seed uint64) (*trial, error) { return c.spiking(ctx, seed, r.Limit, way.everySpike) })
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (r race) repeat(ctx context.Context, name string, seed uint64, run func(seed uint64) (*trial, error)) (contender, error) {
	c := contender{Name: name, Changes: make([][]int, len(targetShares)), Jumps: make([]int, 2*widestJump+1)}
	trials := make([]*trial, r.Trials)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trials {
		group.Go(func() (err error) {
			if err = context.Cause(ctx); err == nil {
				trials[i], err = run(seed*uint64(r.Trials) + uint64(i))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return c, err
	}
	for _, t := range trials {
		for target, changes := range t.reached {
			c.Changes[target] = append(c.Changes[target], changes)
		}
		for bin, jumps := range t.jumps {
			c.Jumps[bin] += jumps
		}
	}
	for _, changes := range c.Changes {
		c.Medians = append(c.Medians, slices.SortedFunc(slices.Values(changes), missesLast)[r.Trials/2])
	}
	return c, nil
}

func missesLast(a, b int) int { return cmp.Compare(cmp.Or(a, math.MaxInt), cmp.Or(b, math.MaxInt)) }

// shares returns the histogram of jumps as shares of all.
func (c contender) shares() []plot.XY {
	total := 0
	for _, jumps := range c.Jumps {
		total += jumps
	}
	points := make([]plot.XY, len(c.Jumps))
	for bin, jumps := range c.Jumps {
		points[bin] = plot.XY{X: float64(bin - widestJump), Y: float64(jumps) / float64(total)}
	}
	return points
}

// meanJump returns the mean size of a jump, in temperatures.
func (c contender) meanJump() (mean float64) {
	for _, bin := range c.shares() {
		mean += math.Abs(bin.X) * bin.Y
	}
	return mean
}

func (r raceResult) Print(w io.Writer) {
	fmt.Fprintf(w, "Instance: %s (%s). Annealing finds a tour of %.7g.\n", r.Instance, r.Origin, r.Shortest)
	fmt.Fprintf(w, "Median state changes in %d trials, at temperature %.3g and bias %.3g:\n\nnetwork", r.Trials, r.Temperature, r.Bias)
	for _, target := range r.Targets {
		fmt.Fprintf(w, "\tto reach %.7g", target)
	}
	fmt.Fprintln(w, "\tmean energy jump, in temperatures")
	for _, c := range []contender{r.Spiking, r.EverySpike, r.Boltzmann} {
		fmt.Fprint(w, c.Name)
		for _, median := range c.Medians {
			if median == 0 {
				fmt.Fprintf(w, "\tover %d", r.Limit)
			} else {
				fmt.Fprintf(w, "\t%d", median)
			}
		}
		fmt.Fprintf(w, "\t%.1f\n", c.meanJump())
	}
}

func (r raceResult) Plot() plot.Figure {
	var panels []plot.Panel
	for target, length := range r.Targets {
		panel := shares(fmt.Sprintf("%s: reaching %.7g", r.Instance, length), "state changes", "share of trials")
		panel.X.Scale, panel.X.Tick.Marker = gonum.LogScale{}, plot.Marks(10, 100, 1000, 10_000, 100_000)
		for i, c := range []contender{r.Spiking, r.Boltzmann} {
			points := []plot.XY{{X: 10}}
			for _, changes := range slices.Sorted(slices.Values(c.Changes[target])) {
				if changes > 0 {
					points = append(points, plot.XY{X: float64(changes), Y: float64(len(points)) / float64(r.Trials)})
				}
			}
			panel.Line(c.Name, plot.Colour(i), points).StepStyle = plotter.PostStep
		}
		panel.X.Max = max(panel.X.Max, 100)
		panels = append(panels, panel)
	}
	jumps := plot.New("Energy jumps", "jump, in temperatures", "share of state changes")
	jumps.X.Tick.Marker = plot.Marks(-20, -10, 0, 10, 20)
	for i, c := range []contender{r.Spiking, r.Boltzmann} {
		bars := jumps.Line(c.Name, plot.Colour(i), c.shares())
		bars.StepStyle, bars.FillColor = plotter.MidStep, plot.Pale(plot.Colour(i))
	}
	jumps.Y.Max *= 1.25 // room for the legend
	return plot.Row(append(panels, jumps)...)
}
