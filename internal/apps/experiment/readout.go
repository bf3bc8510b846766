package experiment

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"
	gonum "gonum.org/v1/plot"

	"github.com/dendra-hw/dendra/internal/apps/readout/ridge"
	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/internal/report/plot"
)

func init() {
	register(Experiment{
		Name:   "readout",
		Claim:  "Potentials tell a recurrent network's input with less error, and in more dimensions, than filtered spikes",
		Source: `van den Broek et al., "The Best Spike Filter Kernel Is a Neuron" (2017)`,
		Run:    fullReadout.run,
	})
}

// A readoutPlan is the size of the experiment.
type readoutPlan struct {
	Neurons  int `json:"neurons"`
	Read     int `json:"neurons_read"`
	Training int `json:"presentations_to_train"` // of each symbol
	Tuning   int `json:"presentations_to_tune"`
	Testing  int `json:"presentations_to_test"`

	inputWeights  []float64 // one for each firing rate
	symbols       []int
	recallWeight  float64
	recallSymbols int
}

var fullReadout = readoutPlan{
	Neurons: 10_000, Read: 1000, Training: 20, Tuning: 4, Testing: 10,
	inputWeights: []float64{55, 65, 85, 120}, symbols: []int{2, 10, 50, 200, 500},
	recallWeight: 85, recallSymbols: 50,
}

// recallLags are how many symbols back the recall reaches.
var recallLags = []int{1, 2, 4, 8}

// A reading is how well one kind of state tells the symbols.
type reading struct {
	State     string         `json:"state"`
	Dimension float64        `json:"dimension"`
	Present   ridge.Result   `json:"present"`
	Recall    []ridge.Result `json:"recall,omitempty"` // by lag
}

// A condition is one network with one stream.
type condition struct {
	InputWeight float64                  `json:"input_weight"`
	Symbols     int                      `json:"symbols"`
	Wiped       bool                     `json:"reset_before_each_symbol"`
	Hertz       float64                  `json:"hertz"`
	Readings    [len(stateNames)]reading `json:"readings"`

	lags []int
}

type readoutResult struct {
	readoutPlan
	Identity   [][]*condition `json:"identity"` // by firing rate, then by the number of symbols
	RecallLags []int          `json:"recall_lags"`
	Recall     []*condition   `json:"recall"`
}

func (p readoutPlan) run(ctx context.Context, seed uint64) (Result, error) {
	result := readoutResult{readoutPlan: p, RecallLags: recallLags}
	var all []*condition
	for _, weight := range p.inputWeights {
		var atRate []*condition
		for _, symbols := range p.symbols {
			atRate = append(atRate, &condition{InputWeight: weight, Symbols: symbols})
		}
		result.Identity, all = append(result.Identity, atRate), append(all, atRate...)
	}
	for _, wiped := range []bool{false, true} {
		result.Recall = append(result.Recall, &condition{InputWeight: p.recallWeight, Symbols: p.recallSymbols, Wiped: wiped, lags: recallLags})
	}
	all = append(all, result.Recall...)

	var presentations int64
	for _, c := range all {
		presentations += int64(c.Symbols * (p.Training + p.Tuning + p.Testing))
	}
	bar := progress.Start("presenting symbols", presentations)
	defer bar.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4)) // each may hold half a gigabyte
	for _, c := range all {
		group.Go(func() error { return p.measure(ctx, c, seed, bar) })
	}
	return result, group.Wait()
}

func (p readoutPlan) measure(ctx context.Context, c *condition, seed uint64, bar *progress.Bar) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	network, err := newReservoir(p.Neurons, p.Read, c.InputWeight, seed)
	if err != nil {
		return err
	}
	s := newStream(c.Symbols, seed, p.Training, p.Tuning, p.Testing)
	rec, err := network.listen(ctx, s, c.Wiped, bar)
	c.Hertz = rec.hertz
	for i := 0; i < len(rec.states) && err == nil; i++ {
		c.Readings[i], err = c.read(rec.states[i], s.symbols, p.Training*c.Symbols, (p.Training+p.Tuning)*c.Symbols)
		c.Readings[i].State = stateNames[i]
	}
	return err
}

// read trains on the first rows, tunes the penalty on those from tuning on, and tests on those from testing on.
func (c *condition) read(state *mat.Dense, symbols []int, tuning, testing int) (reading, error) {
	end, neurons := state.Dims()
	first := 0 // the first row with enough of a past
	for _, lag := range c.lags {
		first = max(first, lag)
	}
	examples, err := ridge.New(state.Slice(first, tuning, 0, neurons))
	if err != nil {
		return reading{}, err
	}
	recall := func(lag int) ridge.Result {
		fitted := examples.Tune(symbols[first-lag:tuning-lag], c.Symbols, state.Slice(tuning, testing, 0, neurons), symbols[tuning-lag:testing-lag])
		return fitted.Test(state.Slice(testing, end, 0, neurons), symbols[testing-lag:end-lag])
	}
	r := reading{Dimension: examples.Dimension(), Present: recall(0)}
	for _, lag := range c.lags {
		r.Recall = append(r.Recall, recall(lag))
	}
	return r, nil
}

func (c *condition) network() string {
	if c.Wiped {
		return "reset before each symbol"
	}
	return "left running"
}

func (r readoutResult) Print(w io.Writer) {
	fmt.Fprintf(w, "%d neurons, %d of them read. Each figure is for %s / %s / %s.\n\n", r.Neurons, r.Read, stateNames[0], stateNames[1], stateNames[2])
	fmt.Fprintln(w, "input weight\trate\tsymbols\tsquared error\taccuracy, %\tdimension")
	for _, atRate := range r.Identity {
		for _, c := range atRate {
			each := func(format string, figure func(reading) float64) string {
				return fmt.Sprintf(format+" / "+format+" / "+format, figure(c.Readings[0]), figure(c.Readings[1]), figure(c.Readings[2]))
			}
			fmt.Fprintf(w, "%.0f\t%.1f Hz\t%d\t%s\t%s\t%s\n", c.InputWeight, c.Hertz, c.Symbols, each("%.3f", squaredError),
				each("%.1f", func(r reading) float64 { return 100 * r.Present.Accuracy }), each("%.0f", dimension))
		}
	}
	fmt.Fprintf(w, "\nRecall among %d symbols at %.1f Hz, where chance is %.1f%%:\n\nnetwork\tstate", r.recallSymbols, r.Recall[0].Hertz, 100/float64(r.recallSymbols))
	for _, lag := range r.RecallLags {
		fmt.Fprintf(w, "\t%d back", lag)
	}
	for _, c := range r.Recall {
		for _, reading := range c.Readings {
			fmt.Fprintf(w, "\n%s\t%s", c.network(), reading.State)
			for _, recall := range reading.Recall {
				fmt.Fprintf(w, "\t%.1f%%", 100*recall.Accuracy)
			}
		}
	}
	fmt.Fprintln(w)
}

func squaredError(r reading) float64 { return r.Present.Error }
func dimension(r reading) float64    { return r.Dimension }

// Plot has a row for each firing rate, and one for recall.
func (r readoutResult) Plot() plot.Figure {
	var figure plot.Figure
	for _, atRate := range r.Identity {
		rate := fmt.Sprintf("%.1f Hz", atRate[len(atRate)-1].Hertz)
		errors, dimensions := shares("Error at "+rate, "symbols", "squared error"), plot.New("Dimension at "+rate, "symbols", "effective dimension")
		dimensions.Y.Min, dimensions.Legend.Left = 0, true
		for state := range stateNames {
			curve(errors, state, r.symbols, func(i int) float64 { return squaredError(atRate[i].Readings[state]) })
			curve(dimensions, state, r.symbols, func(i int) float64 { return dimension(atRate[i].Readings[state]) })
		}
		figure.Rows = append(figure.Rows, []plot.Panel{errors, dimensions})
	}
	var recall []plot.Panel
	for _, c := range r.Recall {
		panel := shares("Recall, network "+c.network(), "symbols back", "accuracy")
		panel.Legend.Left = false
		for state, reading := range c.Readings {
			curve(panel, state, r.RecallLags, func(i int) float64 { return reading.Recall[i].Accuracy })
		}
		recall = append(recall, panel)
	}
	figure.Rows = append(figure.Rows, recall)
	return figure
}

// curve draws one kind of state over a logarithmic axis.
func curve(panel plot.Panel, state int, xs []int, y func(i int) float64) {
	var points []plot.XY
	var marks []float64
	for i, x := range xs {
		points, marks = append(points, plot.XY{X: float64(x), Y: y(i)}), append(marks, float64(x))
	}
	panel.X.Scale, panel.X.Tick.Marker = gonum.LogScale{}, plot.Marks(marks...)
	panel.Line("", plot.Colour(state), points)
	panel.Dots(stateNames[state], plot.Colour(state), points)
}
