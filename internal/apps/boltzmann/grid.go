package boltzmann

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/npy"
	"github.com/dendra-hw/dendra/internal/table"
)

// A File is a CSV file or a NumPy array, with the name that messages give it.
type File struct {
	io.Reader
	Name string
}

// A grid is the numbers of a file, with such names as it gives its rows and columns.
type grid struct {
	file          string
	cells         [][]float64
	columns, rows []string
	lines         []int // of each row; nil in an array
}

// A shape is the most rows and columns that a file may have.
type shape struct{ rows, columns int }

func (g *grid) width() int { return len(g.cells[0]) }

// problem returns an error about a row, or the whole file if that is -1.
func (g *grid) problem(row int, message, fix string) error {
	p := diag.Problem{File: g.file, Message: message, Fix: fix}
	if row >= 0 && g.lines != nil {
		p.Line = g.lines[row]
	} else if row >= 0 {
		p.Message = fmt.Sprintf("in row %d: %s", row, message)
	}
	return diag.Problems{p}
}

func (g *grid) tooLarge(most shape) error {
	return g.problem(-1, fmt.Sprintf("the table is larger than the limit of %d rows and %d columns", most.rows, most.columns), "")
}

func readGrid(f File, most shape) (*grid, error) {
	g, source := &grid{file: f.Name}, bufio.NewReader(f)
	read := g.readText
	if start, _ := source.Peek(len(npy.Magic)); string(start) == npy.Magic { // a failure shows again at the next read
		read = g.readArray
	} else if strings.HasPrefix(string(start), "PK\x03\x04") {
		return nil, g.problem(-1, "the file is a zip archive, such as .npz or .xlsx", "save the table as CSV or .npy")
	}
	if err := read(source, most); err != nil {
		return nil, err
	}
	if len(g.cells) == 0 || g.width() == 0 {
		return nil, g.problem(-1, "the file holds no numbers", "")
	}
	return g, nil
}

func (g *grid) readArray(source *bufio.Reader, most shape) error {
	h, err := npy.ReadHeader(source)
	if err != nil {
		return fmt.Errorf("%s: %w", g.file, err)
	}
	item, size := h.Fields[0], slices.Concat(h.Shape, []int64{1})
	switch {
	case item.Name != "" || !item.IsInteger() && !item.IsFloat():
		return g.problem(-1, "the array does not hold plain numbers", "save integers, float32 or float64")
	case len(h.Shape) < 1 || len(h.Shape) > 2:
		return g.problem(-1, fmt.Sprintf("the array has %d dimensions", len(h.Shape)), "reshape it to two")
	case size[0] > int64(most.rows) || size[1] > int64(most.columns):
		return g.tooLarge(most)
	}
	data, values := make([]byte, int(h.Items())*item.Size), make([]float64, h.Items())
	if err := npy.ReadFull(source, data); err != nil {
		return fmt.Errorf("%s: %w", g.file, err)
	}
	if item.IsFloat() {
		item.Floats(values, data, item.Size)
	} else {
		integers := make([]int64, len(values))
		item.Integers(integers, data, item.Size)
		for i, integer := range integers {
			values[i] = float64(integer)
		}
	}
	down, across := size[1], int64(1)
	if h.Fortran {
		down, across = 1, size[0]
	}
	for i := range size[0] {
		row := make([]float64, size[1])
		for j := range size[1] {
			row[j] = values[i*down+j*across]
		}
		g.cells = append(g.cells, row)
	}
	return nil
}

var truths = map[string]float64{"false": 0, "true": 1, "no": 0, "yes": 1}

func truth(text string) (value float64, ok bool) {
	value, ok = truths[strings.ToLower(text)]
	return value, ok
}

func isValue(text string) bool {
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	_, isTruth := truth(text)
	return err == nil || isTruth
}

// withCommas parts numbers by commas if spaces part them, as NumPy's savetxt has it.
func withCommas(source *bufio.Reader) io.Reader {
	start, _ := source.Peek(source.Size()) // a failure shows again at the next read
	if bytes.ContainsAny(start, ",;\t|") || !spacedNumbers.Match(start) {
		return source
	}
	return &spacedReader{source, '\n'}
}

// A spacedReader turns the first space after each field into a comma.
type spacedReader struct {
	io.Reader
	last byte
}

func (r *spacedReader) Read(data []byte) (int, error) {
	n, err := r.Reader.Read(data)
	for i, b := range data[:n] {
		if b == ' ' && r.last != ' ' && r.last != '\n' && r.last != '#' {
			data[i] = ','
		}
		r.last = b
	}
	return n, err
}

var spacedNumbers = regexp.MustCompile(`(?m)^ *[-+.\deE]*\d\.? +[-+.]*\d`)

func (g *grid) readText(source *bufio.Reader, most shape) error {
	r, err := table.Open(withCommas(source), g.file, table.Options{HeaderOptional: true})
	if err != nil {
		return err
	} else if r.Width() > most.columns+1 {
		return g.tooLarge(most)
	}
	if g.columns = r.Header; len(r.Header) > 0 && !slices.ContainsFunc(r.Header, func(name string) bool { return !isValue(name) }) {
		g.columns, g.cells, g.lines = nil, [][]float64{make([]float64, r.Width())}, []int{r.Line()} // a first row of words for 0 and 1
		for i, word := range r.Header {
			g.cells[0][i], _ = truth(word)
		}
	}
	first := 0 // the first column of numbers
	for r.Next() {
		if len(g.cells) == most.rows {
			return g.tooLarge(most)
		}
		if len(g.cells) == 0 && r.Width() > 1 && (r.Row[0] != "" && !isValue(r.Row[0]) || r.Header != nil && r.Header[0] == "") {
			first = 1
		}
		row := make([]float64, r.Width()-first)
		for i := range row {
			var isTruth bool
			if row[i], isTruth = truth(r.Row[first+i]); !isTruth {
				row[i], _ = r.Float(first + i) // Err reports a failure
			}
		}
		if g.cells, g.lines = append(g.cells, row), append(g.lines, r.Line()); first > 0 {
			g.rows = append(g.rows, r.Text(0))
		}
	}
	if g.columns != nil {
		g.columns = g.columns[first:]
	}
	return r.Err()
}

// dropNumbering drops a first row that counts the columns from 0, as pandas writes it.
func (g *grid) dropNumbering() {
	for i, cell := range g.cells[0] {
		if cell != float64(i) || g.lines == nil || g.columns != nil || g.rows != nil || len(g.cells) == 1 {
			return
		}
	}
	g.cells, g.lines = g.cells[1:], g.lines[1:]
}

// names returns given names if they can tell n units apart, or makes some if there are none.
func (g *grid) names(given []string, n int) ([]string, error) {
	for i, name := range given {
		if name == "" {
			return nil, g.problem(-1, fmt.Sprintf("unit %d has no name", i+1), "name all units, or none")
		} else if slices.Contains(given[:i], name) {
			return nil, g.problem(-1, fmt.Sprintf("two units are named %q", name), "")
		}
	}
	for i := len(given); i < n; i++ {
		given = append(given, fmt.Sprint("x", i))
	}
	return given, nil
}
