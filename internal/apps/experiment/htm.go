package experiment

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/internal/apps/sequence"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const htmPaper = `Hawkins and Ahmad, "Why neurons have thousands of synapses, a theory of sequence memory in neocortex" (2016)`

func init() {
	register(Experiment{
		Name:   "htm",
		Claim:  "Columns of cells with learning segments predict high-order sequences on line, follow a change, and survive the death of cells",
		Source: htmPaper,
		Run:    runHTM,
		Export: func(seed uint64) ([]byte, []spike.Event) {
			return smallMemory.file(0), spikesOf(smallMemory.stream(seed, true))
		},
	})
}

const (
	htmChange, htmLength = 3000, 8000 // elements
	htmWindow            = 500        // over which an accuracy is taken
	htmNoise             = 4          // random elements after each sequence
)

// The sequences before and after the change.
var htmSequences = [2][]string{{"XABCDE", "YCBEAF", "GHIJKL", "WABCMN", "ZDBCAE"}, {"XCBEAF", "YABCDE", "GABCMN", "WHIJKL", "ZDHICF"}}

type memorySize struct{ columns, active, cells, segments, synapses, threshold int }

var (
	fullMemory       = memorySize{2048, 40, 32, 1, 32, 15}
	firstOrderMemory = memorySize{2048, 40, 1, 32, 32, 15}
	smallMemory      = memorySize{256, 8, 16, 1, 8, 6}
)

func (s memorySize) file(deadShare float64) []byte {
	return fmt.Appendf(nil, `inputs: [{name: column, size: %d}]
neurons:
  - name: memory
    htm: {proximal: column, cells: %d, segments: %d, synapses: %d, threshold: %d, dead_share: %v}
`, s.columns, s.cells, s.segments, s.synapses, s.threshold, deadShare)
}

// stream alternates sequences with fresh random patterns, and has no resets. Only half of it can be predicted.
func (s memorySize) stream(seed uint64, changes bool) (codes []sequence.Code) {
	random := rand.New(rand.NewPCG(seed, 0x68746d))
	var letters [26]sequence.Code
	for i := range letters {
		letters[i] = sequence.RandomCode(random, s.active, s.columns)
	}
	for len(codes) < htmLength {
		sequences := htmSequences[0]
		if changes && len(codes) >= htmChange {
			sequences = htmSequences[1]
		}
		for _, letter := range sequences[random.IntN(len(sequences))] {
			codes = append(codes, letters[letter-'A'])
		}
		for range htmNoise {
			codes = append(codes, sequence.RandomCode(random, s.active, s.columns))
		}
	}
	return codes
}

func spikesOf(codes []sequence.Code) (spikes []spike.Event) {
	for tick, code := range codes {
		spikes = code.AppendSpikes(spikes, int64(tick), model.Lines{})
	}
	return spikes
}

func memoryJob(file []byte, spikes []spike.Event, ticks int, seed uint64) (sim.Job, error) {
	design, err := dendra.Read(file, "the memory", compiler.Optimised)
	if err != nil {
		return sim.Job{}, err
	}
	return sim.Job{Compiled: design.Compiled, Input: spike.NewRecording(spikes), Ticks: int64(ticks), Seed: seed}, nil
}

// scoreMemory runs a memory from a state, or from none, and gives each element the share of the predicted columns that came.
func scoreMemory(ctx context.Context, file []byte, codes []sequence.Code, seed uint64, from *model.State) (scores []float64, last *model.State, err error) {
	job, err := memoryJob(file, spikesOf(codes), len(codes), seed)
	if err != nil {
		return nil, nil, err
	}
	job.From = from
	last, err = sequence.Play(ctx, job, sim.Emulator{}, len(codes) == htmChange, func(m sequence.Moment) error {
		scores = append(scores, float64(codes[m.Tick].Overlap(m.Predicted))/float64(max(len(m.Predicted), 1)))
		return nil
	})
	return scores, last, err
}

// A learningCurve is the accuracy along a stream, in which something happens at htmChange.
type learningCurve struct {
	Name     string    `json:"name"`
	Before   float64   `json:"before"` // over the last window before it
	Lowest   float64   `json:"lowest"` // of the curve after it
	After    float64   `json:"after"`  // over the stream's last window
	Smoothed []float64 `json:"smoothed"`
}

const htmRound = 6 + htmNoise

func curveOf(name string, scores []float64) learningCurve {
	c := learningCurve{Name: name, Before: stat.Mean(scores[htmChange-htmWindow:htmChange], nil), After: stat.Mean(scores[len(scores)-htmWindow:], nil)}
	var smoothed float64
	for round := range slices.Chunk(scores, htmRound) { // a point for each, as the curve ripples within one
		var sum float64
		for _, score := range round {
			smoothed = 0.99*smoothed + 0.01*score
			sum += smoothed
		}
		c.Smoothed = append(c.Smoothed, sum/htmRound)
	}
	c.Lowest = slices.Min(c.Smoothed[htmChange/htmRound:])
	return c
}

type htmResult struct {
	Changes  []learningCurve `json:"changes"` // the sequences change
	Deaths   []learningCurve `json:"deaths"`  // they stay, and cells die
	Feedback []ending        `json:"feedback"`
}

func runHTM(ctx context.Context, seed uint64) (Result, error) {
	var result htmResult
	names := []string{"32 cells a column", "1 cell a column", "small: 256 columns of 16"}
	for i, size := range []memorySize{fullMemory, firstOrderMemory, smallMemory} {
		scores, _, err := scoreMemory(ctx, size.file(0), size.stream(seed, true), seed, nil)
		if err != nil {
			return nil, err
		}
		result.Changes = append(result.Changes, curveOf(names[i], scores))
	}
	codes := fullMemory.stream(seed, false)
	before, trained, err := scoreMemory(ctx, fullMemory.file(0), codes[:htmChange], seed, nil)
	if err != nil {
		return nil, err
	}
	for _, share := range []float64{0.4, 0.5, 0.6, 0.75} {
		after, _, err := scoreMemory(ctx, fullMemory.file(share), codes[htmChange:], seed, trained)
		if err != nil {
			return nil, err
		}
		result.Deaths = append(result.Deaths, curveOf(fmt.Sprintf("%.0f%% of the cells die", 100*share), slices.Concat(before, after)))
	}
	result.Feedback, err = resolveByFeedback(ctx, seed)
	return result, err
}

func (r htmResult) Print(w io.Writer) {
	table := func(title string, curves []learningCurve) {
		fmt.Fprintf(w, "%s\tbefore\tlowest\tat the end\n", title)
		for _, c := range curves {
			fmt.Fprintf(w, "%s\t%.1f%%\t%.1f%%\t%.1f%%\n", c.Name, 100*c.Before, 100*c.Lowest, 100*c.After)
		}
		fmt.Fprintln(w)
	}
	table(fmt.Sprint("the sequences change at ", htmChange), r.Changes)
	table(fmt.Sprint("the sequences stay, and at ", htmChange), r.Deaths)
	fmt.Fprintln(w, "having learned ABCDE and XBCDY, after BCD\tpredicted")
	for _, e := range r.Feedback {
		fmt.Fprintf(w, "%s\t%s\n", e.Feedback, e.Predicted)
	}
}

func (r htmResult) Plot() plot.Figure {
	panel := func(title string, curves []learningCurve) plot.Panel {
		p := plot.New(title, "element", "accuracy (half can be predicted)")
		for i, c := range curves {
			points := make([]plot.XY, len(c.Smoothed))
			for round, y := range c.Smoothed {
				points[round] = plot.XY{X: float64((round + 1) * htmRound), Y: y}
			}
			p.Line(c.Name, plot.Colour(i), points)
		}
		p.Y.Min, p.Y.Max, p.Legend.Top = 0, 0.55, false
		p.X.Tick.Marker, p.Y.Tick.Marker = plot.Marks(0, htmChange, 6000, htmLength), plot.Marks(0, 0.1, 0.2, 0.3, 0.4, 0.5)
		return p
	}
	return plot.Row(panel("The sequences change", r.Changes), panel("Cells die", r.Deaths))
}
