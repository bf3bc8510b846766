package tsp

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/table"
)

// The names that a table's columns may have.
var (
	latitudes  = []string{"latitude", "lat"}
	longitudes = []string{"longitude", "lon", "lng", "long"}
	labels     = []string{"id", "number", "node", "city", "name", "label", "place"}
	headings   = slices.Concat([]string{"x", "y", "z"}, latitudes, longitudes, labels)

	innerSpaces = regexp.MustCompile(`([^\s#]) +`)
)

const nameTheColumns = `start the file with a header that names the columns "x" and "y", or "lat" and "lon"`

// columns are the places in a row of what describes a city.
type columns struct {
	axes       []int
	labels     []int // each holds numbers or names
	geographic bool
	guessed    bool // no header says that the first column is a label
}

// A pointRow is one city as a table has it.
type pointRow struct {
	line   int
	point  point
	labels []string
}

func readPoints(text, file string) (*Instance, error) {
	if !strings.ContainsAny(text, ",;\t|") { // as NumPy saves by default
		text = innerSpaces.ReplaceAllString(text, "$1\t")
	}
	reader, err := table.Open(strings.NewReader(text), file, table.Options{Expect: headings, HeaderOptional: true})
	if err != nil {
		return nil, err
	}
	c, err := findColumns(reader)
	if err != nil {
		return nil, err
	}
	var rows []pointRow
	for reader.Next() {
		if len(rows) == MaxCities {
			reader.Fail(fmt.Sprintf("the table has more than %d cities", MaxCities), tooManyCities)
			break
		}
		rows = append(rows, c.read(reader))
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	if len(rows) < MinCities {
		return nil, fileError(file, fmt.Sprintf("the number of cities is %d", len(rows)), tooFewCities)
	}
	if c.guessed && !startWithLabels(rows) {
		return nil, reader.HeaderError("the first of three columns may be a city's number or a coordinate", nameTheColumns)
	}
	in := &Instance{chart: chart{geographic: c.geographic}}
	for _, row := range rows {
		in.chart.points = append(in.chart.points, row.point)
	}
	distance := metric(euclidean)
	if c.geographic {
		distance, in.Unit = greatCircle, "km"
	}
	in.distances = distance.table(in.chart.points)
	in.Cities, err = labelled(rows, file)
	return in, err
}

func findColumns(reader *table.Reader) (c columns, err error) {
	var axes [][]string
	switch {
	case reader.Find("x", "y") != nil:
		axes = [][]string{{"x"}, {"y"}}
		if reader.Find("z") != nil {
			axes = append(axes, []string{"z"})
		}
	case reader.Find(slices.Concat(latitudes, longitudes)...) != nil:
		axes, c.geographic = [][]string{latitudes, longitudes}, true
	case slices.ContainsFunc(reader.Header, suggestsDegrees):
		return c, reader.HeaderError("the columns may hold degrees, or points of a plane", nameTheColumns)
	case reader.Width() == 2 && reader.Find(labels...) == nil:
		return columns{axes: []int{0, 1}}, nil
	case reader.Width() == 3 && slices.Max(append(reader.Find(labels...), 0)) == 0:
		return columns{axes: []int{1, 2}, labels: []int{0}, guessed: reader.Find(labels...) == nil}, nil
	default:
		return c, reader.HeaderError("cannot tell which columns hold the coordinates", nameTheColumns)
	}
	for _, names := range axes {
		column, err := reader.Column(names[0], names[1:]...)
		if err != nil {
			return c, err
		}
		c.axes = append(c.axes, column)
	}
	c.labels = reader.Find(labels...)
	return c, nil
}

func suggestsDegrees(heading string) bool { return strings.Contains(strings.ToLower(heading), "lat") }

func (c columns) read(reader *table.Reader) pointRow {
	row := pointRow{line: reader.Line()}
	for i, column := range c.axes {
		row.point[i], _ = reader.Float(column)
		switch size := math.Abs(row.point[i]); {
		case c.geographic && size > [...]float64{90, 360}[i]:
			reader.Fail(fmt.Sprintf("%g is no %s", row.point[i], [...]string{"latitude", "longitude"}[i]),
				"give decimal degrees, and check that the columns are not swapped")
		case size > MaxMagnitude:
			reader.Fail(fmt.Sprintf("%g is too large", row.point[i]), tooLarge)
		}
	}
	for _, column := range c.labels {
		row.labels = append(row.labels, reader.Text(column))
	}
	return row
}

// startWithLabels reports whether a first column holds only words, or counts the rows from 0 or 1.
func startWithLabels(rows []pointRow) bool {
	first, _ := cityNumber(rows[0].labels[0])
	words, counts := true, first == 0 || first == 1
	for i, row := range rows {
		value, isNumber := decimal(strings.Replace(row.labels[0], ",", ".", 1))
		words, counts = words && !isNumber, counts && isNumber && value == float64(first+i)
	}
	return words || counts
}

// labelled takes the cities' numbers from the first label that is whole in every row, or else counts the rows from 1.
// Their names come from the first label that is not.
func labelled(rows []pointRow, file string) ([]City, error) {
	cities := numbered(len(rows))
	for label := range slices.Backward(rows[0].labels) {
		holdsNames := slices.ContainsFunc(rows, func(row pointRow) bool {
			_, whole := cityNumber(row.labels[label])
			return !whole
		})
		for i, row := range rows {
			if holdsNames {
				cities[i].Name = cmp.Or(printable(row.labels[label]), cities[i].Name)
			} else {
				cities[i].Number, _ = cityNumber(row.labels[label])
			}
		}
	}
	seen := map[int]int{}
	for i, city := range cities {
		if earlier := seen[city.Number]; earlier > 0 {
			return nil, diag.Problems{{
				File: file, Line: rows[i].line, Fix: "give each city its own number",
				Message: fmt.Sprintf("city %d already stands on line %d", city.Number, earlier),
			}}
		}
		seen[city.Number] = rows[i].line
	}
	return cities, nil
}
