package tsp

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/mds"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/dendra-hw/dendra/internal/report/plot"
)

// Plot draws the tour, and how the shortest tour so far shrank.
func (s *Solution) Plot() plot.Figure {
	figure := plot.Row(s.tourPanel(), s.recordPanel())
	figure.Width, figure.Height = 900, 450 // square panels, so that the map keeps its shape
	return figure
}

func (s *Solution) tourPanel() plot.Panel {
	in := s.instance
	panel := plot.New(in.Name+": "+in.Format(s.Best().Length), "x", "y")
	places, stretch := in.places(), 1.0
	left, right, bottom, top := plotter.XYRange(places)
	switch {
	case in.chart.geographic:
		panel.X.Label.Text, panel.Y.Label.Text = "degrees east", "degrees north"
		stretch = 1 / max(math.Cos((bottom+top)/2*math.Pi/180), 0.1)
	case in.chart.points == nil:
		panel.X.Label.Text, panel.Y.Label.Text = "cities placed to fit their distances", ""
	}
	var route []plot.XY
	for _, city := range append(s.Tour, s.Tour[0]) {
		route = append(route, places[city])
	}
	panel.Line("", plot.Colour(0), route)
	panel.Dots("", plot.Ink, places)
	numbers := &plotter.Labels{XYs: places, Offset: vg.Point{X: 3, Y: 2}}
	style := panel.X.Tick.Label
	style.Font.Size, style.XAlign, style.YAlign = 7, 0, 0
	for _, city := range in.Cities {
		numbers.Labels, numbers.TextStyle = append(numbers.Labels, strconv.Itoa(city.Number)), append(numbers.TextStyle, style)
	}
	panel.Add(numbers)

	half := 0.53 * max((right-left)/stretch, top-bottom)
	panel.X.Min, panel.X.Max = (left+right)/2-half*stretch, (left+right)/2+half*stretch
	panel.Y.Min, panel.Y.Max = (bottom+top)/2-half, (bottom+top)/2+half
	return panel
}

func (s *Solution) recordPanel() plot.Panel {
	panel := plot.New("The shortest tour so far", "thousands of ticks", "length")
	var points []plot.XY
	for _, r := range append(s.Records, Record{s.Ticks, s.Best().Length}) {
		points = append(points, plot.XY{X: float64(r.Tick) / 1000, Y: r.Length})
	}
	panel.Line("", plot.Colour(1), points).StepStyle = plotter.PostStep
	panel.X.Min = 0
	return panel
}

// places returns where to draw the cities. If the file does not say, classical scaling finds places.
func (in *Instance) places() plotter.XYs {
	places := make(plotter.XYs, len(in.Cities))
	for i, p := range in.chart.points {
		if places[i] = (plot.XY{X: p[0], Y: p[1]}); in.chart.geographic {
			places[i] = plot.XY{X: p[1], Y: p[0]}
		}
	}
	if in.chart.points != nil {
		return places
	}
	distances, far := mat.NewSymDense(len(places), nil), in.scales().far
	for i := range places {
		for j := range i {
			distances.SetSym(i, j, min(in.Distance(i, j), in.Distance(j, i), far))
		}
	}
	var found mat.Dense
	axes, _ := mds.TorgersonScaling(&found, nil, distances)
	for i := range places {
		var p [2]float64
		for axis := range min(axes, len(p)) {
			p[axis] = found.At(i, axis)
		}
		places[i] = plot.XY{X: p[0], Y: p[1]}
	}
	return places
}
