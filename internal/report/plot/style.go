package plot

import (
	"image/color"
	"strconv"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours that carry no data.
var (
	Ink   = color.NRGBA{0x22, 0x26, 0x2b, 0xff}
	Grey  = color.NRGBA{0x8a, 0x90, 0x99, 0xff}
	paper = color.White
)

// series is Okabe and Ito's palette, whose colours stay apart for colour-blind readers.
var series = [...]color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
}

// Colour returns the colour of the i-th series.
func Colour(i int) color.NRGBA { return series[i%len(series)] }

// Pale returns a see-through colour, for areas that lie behind marks.
func Pale(c color.NRGBA) color.NRGBA {
	c.A = 0x50
	return c
}

// New returns an empty panel with a title and the names of its axes.
func New(title, x, y string) Panel {
	p := gonum.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.Padding, p.Legend.Top, p.Legend.Padding = 8, true, 2
	setType(&p.Title.TextStyle, 12)
	setType(&p.Legend.TextStyle, 9)
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		setType(&axis.Label.TextStyle, 10)
		setType(&axis.Tick.Label, 9)
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Label.Padding = Grey, Grey, 4, 4
		axis.Tick.Marker = gonum.TickerFunc(usualMarks)
	}
	return Panel{p}
}

// usualMarks are gonum's, without the decimals that some steps bring.
func usualMarks(low, high float64) []gonum.Tick {
	ticks := gonum.DefaultTicks{}.Ticks(low, high)
	for i := range ticks {
		ticks[i].Label = strings.TrimSuffix(ticks[i].Label, ".00")
	}
	return ticks
}

func setType(style *text.Style, size vg.Length) {
	style.Color, style.Font = Ink, font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// Line joins points. With a name, it appears in the legend.
func (p Panel) Line(name string, colour color.Color, points []XY) *plotter.Line {
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: 1.5}}
	p.add(name, line, line)
	return line
}

// Dots marks points. With a name, they appear in the legend.
func (p Panel) Dots(name string, colour color.Color, points []XY) *plotter.Scatter {
	dots := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: draw.CircleGlyph{}}}
	p.add(name, dots, dots)
	return dots
}

func (p Panel) add(name string, marks gonum.Plotter, sample gonum.Thumbnailer) {
	p.Add(marks)
	if name != "" {
		p.Legend.Add(name, sample)
	}
}

// Marks returns an axis's marks at just the given values.
func Marks(values ...float64) gonum.Ticker {
	marks := make(gonum.ConstantTicks, len(values))
	for i, value := range values {
		marks[i] = gonum.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', -1, 64)}
	}
	return marks
}
