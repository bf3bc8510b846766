package boltzmann

import (
	"fmt"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

// The limits of learning.
const (
	MaxLearnedUnits = 64
	MaxRows         = 1 << 18
)

// Data are rows of zeros and ones.
type Data struct {
	Names []string
	Rows  []factor.State // in order, so that like rows are neighbours
}

// ReadData reads a table with a column for each visible unit.
func ReadData(f File) (*Data, error) {
	g, err := readGrid(f, shape{MaxRows, MaxLearnedUnits})
	if err != nil {
		return nil, err
	}
	if g.width() > 2 {
		g.dropNumbering()
	}
	d := &Data{}
	if d.Names, err = g.names(g.columns, g.width()); err != nil {
		return nil, err
	}
	for i, cells := range g.cells {
		row := make(factor.State, len(cells))
		for j, cell := range cells {
			if row[j] = int(cell); cell != 0 && cell != 1 {
				return nil, g.problem(i, fmt.Sprintf("%s is %v", d.Names[j], cell), "give only 0 and 1, and remove columns that number the rows")
			}
		}
		d.Rows = append(d.Rows, row)
	}
	slices.SortFunc(d.Rows, slices.Compare)
	return d, nil
}

func (d *Data) means() []float64 {
	means := make([]float64, len(d.Names))
	for _, row := range d.Rows {
		for i, value := range row {
			means[i] += float64(value) / float64(len(d.Rows))
		}
	}
	return means
}

// Independent returns the machine without weights whose units are on as often as the data's.
func (d *Data) Independent() *Machine {
	m, unseen := New(d.Names), 0.5/float64(len(d.Rows))
	for i, mean := range d.means() {
		m.Biases[i] = math.Log((mean + unseen) / (1 - mean + unseen))
	}
	return m
}

// Divergence returns the KL divergence, in nats, of a machine's visible units from the data, or nil if the machine is too
// large for that. The machine is one that Learn takes.
func (d *Data) Divergence(m *Machine) *float64 {
	exact, err := m.Given(factor.Blank(len(m.Names))).Eliminate()
	if err != nil {
		return nil
	}
	divergence := 0.0
	for rows := d.Rows; len(rows) > 0; {
		n := 1
		for n < len(rows) && slices.Equal(rows[n], rows[0]) {
			n++
		}
		share := float64(n) / float64(len(d.Rows))
		divergence += share * (math.Log(share) - m.logOdds(rows[0]) + exact.LogSum)
		rows = rows[n:]
	}
	return &divergence
}

// logOdds sums the odds of a state of the first units over the others, which have no weights among them.
func (m *Machine) logOdds(visible factor.State) (sum float64) {
	for i, drive := range m.Biases {
		for j, value := range visible[:min(i, len(visible))] {
			drive += m.Weights[i][j] * float64(value)
		}
		if i < len(visible) {
			sum += drive * float64(visible[i])
		} else {
			sum += max(drive, 0) + math.Log1p(math.Exp(-math.Abs(drive)))
		}
	}
	return sum
}
