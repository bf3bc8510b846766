package tsp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A layout says which cells of a matrix a file lists, row by row.
type layout struct{ below, diagonal, above bool }

// layouts are the values of EDGE_WEIGHT_FORMAT. One triangle by columns is the other by rows.
var layouts = map[string]layout{
	"FULL_MATRIX":    {below: true, diagonal: true, above: true},
	"UPPER_ROW":      {above: true},
	"LOWER_COL":      {above: true},
	"LOWER_ROW":      {below: true},
	"UPPER_COL":      {below: true},
	"UPPER_DIAG_ROW": {above: true, diagonal: true},
	"LOWER_DIAG_COL": {above: true, diagonal: true},
	"LOWER_DIAG_ROW": {below: true, diagonal: true},
	"UPPER_DIAG_COL": {below: true, diagonal: true},
}

type cell struct{ row, column int }

func (l layout) cells(n int) (cells []cell) {
	for row := range n {
		for column := range n {
			if column < row && l.below || column == row && l.diagonal || column > row && l.above {
				cells = append(cells, cell{row, column})
			}
		}
	}
	return cells
}

func (f *tsplibFile) readMatrix(in *Instance, cities int) (err error) {
	for _, key := range []string{keyWeights, keyDimension, keyFormat} {
		if !f.has(key) {
			return f.fail(f.entries[keyMetric].line, "an explicit matrix needs "+key, "check that the file is complete, and the keyword spelt so")
		}
	}
	format, known := layouts[f.entries[keyFormat].word()]
	if !known {
		return f.unknown(keyFormat, slices.Sorted(maps.Keys(layouts)))
	}
	in.Cities = numbered(cities)
	if in.distances, err = f.distances(format, cities); err != nil {
		return err
	}
	for _, key := range []string{keyDisplay, keyPoints} {
		if f.has(key) {
			return f.readDisplay(in, key)
		}
	}
	return nil
}

func (f *tsplibFile) distances(format layout, cities int) ([][]float64, error) {
	section, cells, distances := f.entries[keyWeights], format.cells(cities), square(cities)
	listed := 0
	for _, at := range section.body {
		for range strings.FieldsSeq(at.text) {
			listed++
		}
	}
	if listed != len(cells) {
		return nil, f.fail(section.line,
			fmt.Sprintf("%s takes %d numbers for %d cities, but this section has %d", f.entries[keyFormat].word(), len(cells), cities, listed),
			fmt.Sprintf("check %s and %s, and that the file is complete, with spaces between its numbers", keyDimension, keyFormat))
	}
	full, oneWay := format.above && format.below, f.entries[keyType].word() == "ATSP"
	for _, at := range section.body {
		for field := range strings.FieldsSeq(at.text) {
			from, to := cells[0].row, cells[0].column
			if cells = cells[1:]; from == to {
				continue // files fill the diagonal with 0, or with anything large
			}
			distance, err := f.number(at, field)
			switch back := distances[to][from]; {
			case err != nil:
				return nil, err
			case distance < 0:
				return nil, f.fail(at, fmt.Sprintf("the distance from city %d to city %d is negative", from+1, to+1),
					"give a way that must not be taken a large distance")
			case !full:
				distances[to][from] = distance
			case from > to && distance != back && !oneWay:
				return nil, f.fail(at, fmt.Sprintf("from city %d to city %d is %g, but the way back is %g", from+1, to+1, distance, back),
					`correct one of them, or write "TYPE: ATSP"`)
			}
			distances[from][to] = distance
		}
	}
	return distances, nil
}

// readDisplay reads where to draw the cities of a matrix, whose rows are in the order of their numbers.
func (f *tsplibFile) readDisplay(in *Instance, key string) error {
	axes := 2
	if body := f.entries[key].body; len(body) > 0 && len(strings.Fields(body[0].text)) == 4 {
		axes = 3
	}
	cities, points, err := f.points(key, len(in.Cities), axes)
	if err != nil {
		return err
	}
	in.Cities = slices.SortedFunc(slices.Values(cities), func(a, b City) int { return cmp.Compare(a.Number, b.Number) })
	for _, city := range in.Cities {
		in.chart.points = append(in.chart.points, points[slices.Index(cities, city)])
	}
	return nil
}
