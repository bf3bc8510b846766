package experiment

import (
	"image/color"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/dendra-hw/dendra/internal/report/plot"
)

const (
	drawnTicks    = 12 * sectionTicks
	drawnAfferent = 25 // one in so many
)

// Plot draws the first run.
func (r stdpResult) Plot() plot.Figure {
	run := r.first
	return plot.Figure{Width: 900, Height: 620, Rows: [][]plot.Panel{{run.drawSpikes(), run.drawLatency()}, {run.drawWeights(), run.drawLastWeights()}}}
}

func specks(panel plot.Panel, name string, colour color.Color, radius vg.Length, points []plot.XY) {
	panel.Dots(name, colour, points).Radius = radius
}

// overTime returns a panel with a logarithmic axis of time, as most happens in the first seconds.
func (r *patternRun) overTime(title, y string) plot.Panel {
	panel := plot.New(title, "time (s)", y)
	panel.X.Scale, panel.X.Tick.Marker = gonum.LogScale{}, plot.Marks(0.1, 1, 10, 100)
	panel.X.Min, panel.X.Max = sectionTicks/float64(second), float64(r.now())/second
	return panel
}

func (r *patternRun) drawSpikes() plot.Panel {
	panel, start := plot.New("The end of the run: one afferent in 25", "time (ms)", "afferent"), r.now()-drawnTicks
	var pattern, others []plot.XY
	for _, s := range r.lastInput {
		switch point := (plot.XY{X: float64(s.Tick() - start), Y: float64(s.Line())}); {
		case s.Line()%drawnAfferent != 0:
		case s.Line() < patternAfferents && r.shown[s.Tick()/sectionTicks]:
			pattern = append(pattern, point)
		default:
			others = append(others, point)
		}
	}
	specks(panel, "", plot.Grey, 0.7, others)
	specks(panel, "the pattern", plot.Colour(0), 0.9, pattern)
	name := "the neuron fires"
	for _, tick := range r.spikes {
		if x := float64(tick - start); x >= 0 {
			panel.Line(name, plot.Colour(1), []plot.XY{{X: x}, {X: x, Y: afferents}}).Width, name = 1, ""
		}
	}
	panel.Y.Max, panel.Y.Tick.Marker = 1.2*afferents, plot.Marks(0, patternAfferents, afferents)
	return panel
}

func (r *patternRun) drawLatency() plot.Panel {
	panel := r.overTime("Each spike of the neuron", "ms after the pattern's start")
	var hits, falseAlarms []plot.XY
	for _, tick := range r.spikes {
		switch x := float64(tick) / second; {
		case x < panel.X.Min:
		case r.shown[tick/sectionTicks]:
			hits = append(hits, plot.XY{X: x, Y: float64(tick % sectionTicks)})
		default:
			falseAlarms = append(falseAlarms, plot.XY{X: x, Y: -3})
		}
	}
	specks(panel, "within the pattern", plot.Colour(0), 1.2, hits)
	specks(panel, "false alarm", plot.Colour(1), 1.2, falseAlarms)
	panel.Y.Max = 1.2 * sectionTicks
	return panel
}

func (r *patternRun) drawWeights() plot.Panel {
	panel := r.overTime("The weights: one in 25", "weight")
	for i := afferents - drawnAfferent; i >= 0; i -= drawnAfferent {
		var course []plot.XY
		for _, at := range r.weights {
			course = append(course, plot.XY{X: float64(at.tick) / second, Y: at.shares[i]})
		}
		colour, name := plot.Grey, map[int]string{0: "in the pattern", patternAfferents: "not in it"}[i]
		if i < patternAfferents {
			colour = plot.Colour(0)
		}
		panel.Line(name, colour, course).Width = 0.6
	}
	panel.Legend.Left = true
	return panel
}

func (r *patternRun) drawLastWeights() plot.Panel {
	panel := plot.New("The last weights of the pattern's afferents", "its first spike in the pattern (ms)", "weight")
	var points []plot.XY
	seen := make([]bool, patternAfferents)
	for _, p := range r.pattern {
		if !seen[p.afferent] {
			points = append(points, plot.XY{X: p.time, Y: r.weights[len(r.weights)-1].shares[p.afferent]})
		}
		seen[p.afferent] = true
	}
	specks(panel, "", plot.Colour(0), 1.2, points)
	return panel
}
