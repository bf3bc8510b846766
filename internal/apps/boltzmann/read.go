package boltzmann

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const biasName = "bias"

func isBias(name string) bool {
	return strings.EqualFold(name, biasName) || strings.EqualFold(name, "biases")
}

// Read reads a square table of weights. The biases are in a further column or row, on the diagonal, or in a file of
// their own if that is not nil.
func Read(weights File, biases *File) (*Machine, error) {
	g, err := readGrid(weights, shape{MaxUnits + 2, MaxUnits + 1})
	if err != nil {
		return nil, err
	}
	if g.width() > 2 && (len(g.cells) == g.width()+1 || g.isShiftedDown()) {
		g.dropNumbering()
	}
	if err := g.checkRange(); err != nil {
		return nil, err
	}
	own, err := g.cutBiases()
	if err != nil {
		return nil, err
	}
	m, err := g.machine()
	switch {
	case err != nil:
		return nil, err
	case biases != nil && own != nil:
		return nil, g.problem(-1, "the table has biases, and so has "+biases.Name, "give them once")
	case biases != nil:
		if own, err = readBiases(*biases, m.Names, g.columns != nil || g.rows != nil); err != nil {
			return nil, err
		}
	}
	if at := slices.IndexFunc(m.Biases, func(b float64) bool { return b != 0 }); own != nil && at >= 0 {
		return nil, g.problem(at, m.Names[at]+" has a weight to itself beside its bias", "make the diagonal 0")
	}
	copy(m.Biases, own)
	return m, nil
}

// isShiftedDown reports whether a square grid can be weights only without its first row, should that count the columns.
func (g *grid) isShiftedDown() bool {
	for i, row := range g.cells {
		if len(g.cells) == len(row) && slices.ContainsFunc(row[:i], func(cell float64) bool { return cell != 0 }) {
			return g.cells[1][0] == 0
		}
	}
	return false
}

func (g *grid) checkRange() error {
	for i, row := range g.cells {
		for _, cell := range row {
			if !(math.Abs(cell) <= MaxWeight) {
				return g.problem(i, fmt.Sprintf("%v is not a number from -%d to %d", cell, MaxWeight, MaxWeight), "")
			}
		}
	}
	return nil
}

// cutBiases takes away the column or row that makes the grid oblong: the one named so, or else the last.
func (g *grid) cutBiases() (biases []float64, err error) {
	n := min(len(g.cells), g.width())
	cut := func(names *[]string) int {
		at := slices.IndexFunc(*names, isBias)
		if at < 0 || isBias((*names)[n]) {
			at = n
		}
		if *names != nil {
			*names = slices.Delete(*names, at, at+1)
		}
		return at
	}
	switch {
	case n > MaxUnits:
		return nil, g.problem(-1, fmt.Sprintf("there are more units than the limit of %d", MaxUnits), "")
	case g.width() == n+1:
		at := cut(&g.columns)
		for i, row := range g.cells {
			biases, g.cells[i] = append(biases, row[at]), slices.Delete(row, at, at+1)
		}
	case len(g.cells) == n+1:
		at := cut(&g.rows)
		biases = g.cells[at]
		if g.cells = slices.Delete(g.cells, at, at+1); g.lines != nil {
			g.lines = slices.Delete(g.lines, at, at+1)
		}
	case len(g.cells) != g.width():
		return nil, g.problem(-1, fmt.Sprintf("the table is %d × %d", len(g.cells), g.width()),
			"give a row and a column for each unit, and a last column of biases; to fit a machine to data, use --learn")
	}
	return biases, nil
}

// machine reads a square grid, in which one triangle may be left at zero.
func (g *grid) machine() (*Machine, error) {
	given := g.columns
	if given == nil {
		given = g.rows
	}
	names, err := g.names(given, len(g.cells))
	if err != nil {
		return nil, err
	}
	m, upper, lower := New(names), false, false
	for i, row := range g.cells {
		if g.rows != nil && g.rows[i] != names[i] && g.rows[i] != fmt.Sprint(i) && g.rows[i] != fmt.Sprint(i+1) {
			return nil, g.problem(i, fmt.Sprintf("this row is %q, and its column is %q", g.rows[i], names[i]), "give the rows and columns the same order")
		}
		m.Biases[i] = row[i]
		for j := range i {
			upper, lower = upper || g.cells[j][i] != 0, lower || row[j] != 0
		}
	}
	for i, row := range g.cells {
		for j, below := range row[:i] {
			const rounding = 1e-6
			above := g.cells[j][i]
			weight := above + below
			if upper && lower {
				if weight /= 2; math.Abs(above-below) > rounding*max(1, math.Abs(weight)) {
					return nil, g.problem(i, fmt.Sprintf("the weight between %s and %s is %v here, and %v the other way", names[i], names[j], below, above),
						"make the weights symmetric, with the biases last")
				}
			}
			m.Weights[i][j], m.Weights[j][i] = weight, weight
		}
	}
	return m, nil
}

// readBiases reads one row or one column. Where both files name the units, it goes by the names.
func readBiases(f File, units []string, named bool) ([]float64, error) {
	g, err := readGrid(f, shape{MaxUnits + 1, MaxUnits})
	if err != nil {
		return nil, err
	}
	if len(g.cells)*g.width() > len(units) {
		g.dropNumbering()
	}
	if err := g.checkRange(); err != nil {
		return nil, err
	}
	biases, names := slices.Concat(g.cells...), g.rows
	if len(biases) != len(units) || min(len(g.cells), g.width()) != 1 {
		return nil, g.problem(-1, fmt.Sprintf("the table is %d × %d", len(g.cells), g.width()), fmt.Sprintf("give one row or column of %d biases", len(units)))
	}
	if g.width() > 1 {
		names = g.columns
	}
	if !named || names == nil || isValue(names[0]) && !slices.Contains(units, names[0]) {
		return biases, nil
	}
	ordered := make([]float64, len(units))
	for i, unit := range units {
		at := slices.Index(names, unit)
		if at < 0 {
			return nil, g.problem(-1, fmt.Sprintf("there is no bias for %q", unit), "")
		}
		ordered[i] = biases[at]
	}
	return ordered, nil
}
