package boltzmann

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"io"
	"os"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/table"
)

// A Spool keeps the samples of the latest run on disk until they have passed the checks.
type Spool struct {
	file *os.File
	rows *bufio.Writer
	err  error
}

// NewSpool returns an empty spool, which the caller closes.
func NewSpool() (*Spool, error) {
	file, err := os.CreateTemp("", "dendra-samples-")
	return &Spool{file: file, rows: bufio.NewWriter(file)}, err
}

// Restart drops the samples so far, and returns what takes the next.
func (s *Spool) Restart() func(factor.State) {
	s.rows.Reset(s.file)
	s.err = cmp.Or(s.err, s.file.Truncate(0), s.rewind())
	var row []byte
	return func(state factor.State) {
		row = row[:0]
		for _, value := range state {
			row = append(row, byte('0'+value), ',')
		}
		row[len(row)-1] = '\n'
		_, _ = s.rows.Write(row) // Flush reports a failed write
	}
}

func (s *Spool) rewind() error {
	_, err := s.file.Seek(0, io.SeekStart)
	return err
}

// WriteCSV writes the samples under the names of their units.
func (s *Spool) WriteCSV(w io.Writer, units []string) error {
	header := make([]string, len(units))
	for i, unit := range units {
		header[i] = table.Cell(unit)
	}
	if err := cmp.Or(s.err, s.rows.Flush(), s.rewind(), csv.NewWriter(w).WriteAll([][]string{header})); err != nil {
		return err
	}
	_, err := io.Copy(w, s.file)
	return err
}

// Close removes the spool's file.
func (s *Spool) Close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
