package sequence

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dendra-hw/dendra/internal/table"
)

// The limits of a stream. A longer one goes through in parts, each resuming from the last.
const (
	MaxRows     = 1 << 21
	MaxBins     = 1000
	DefaultBins = 20
)

const (
	symbolColumn = "symbol"
	headerFix    = `put the line "symbol" above symbols, or "value" above numbers`
)

// A Format says where a table holds its stream, and how numbers become symbols.
type Format struct {
	Column string // empty for "symbol", or else the table's only column
	Bins   *int   // 0 takes numbers as they are written; nil leaves the choice to the data
	Range  *[2]float64
}

// Read returns a stream's symbols, and the bins that made them of its numbers. An empty cell is an empty symbol.
func Read(data []byte, name string, format Format) (symbols []string, bins Bins, err error) {
	rows, column, err := format.open(data, name)
	if err != nil {
		return nil, bins, err
	}
	for rows.Next() {
		if symbols = append(symbols, norm.NFC.String(rows.Text(column))); len(symbols) > MaxRows {
			return nil, bins, fmt.Errorf("%s has more than %d rows: split it, and use --save and --resume", name, MaxRows)
		}
	}
	if err := rows.Err(); err != nil || len(symbols) == 0 {
		return nil, bins, cmp.Or(err, errors.New(name+" has a header and no rows"))
	}
	if format.Column == "" && !strings.EqualFold(rows.Header[column], symbolColumn) && slices.Contains(symbols, rows.Header[column]) {
		return nil, bins, rows.HeaderError("the table has no header", headerFix)
	}
	if format.Bins != nil {
		bins.Count = *format.Bins
	} else if format.Range != nil || !strings.EqualFold(rows.Header[column], symbolColumn) && isMeasured(symbols) {
		bins.Count = DefaultBins
	}
	if bins.Count == 0 {
		return symbols, bins, nil
	}
	numbers, err := format.numbers(data, name)
	if err != nil {
		return nil, bins, err
	}
	present := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	if format.Range != nil {
		bins.Low, bins.High = format.Range[0], format.Range[1]
	} else if len(present) > 0 {
		bins.Low, bins.High = slices.Min(present), slices.Max(present)
	}
	for i, number := range numbers {
		if symbols[i] = ""; !math.IsNaN(number) {
			symbols[i] = bins.Symbol(number)
		}
	}
	return symbols, bins, nil
}

// numbers reads the column again, with NaN for a gap.
func (f Format) numbers(data []byte, name string) (numbers []float64, err error) {
	rows, column, err := f.open(data, name)
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		number := math.NaN()
		if !isGap(rows.Row[column]) {
			number, _ = rows.Float(column)
		}
		numbers = append(numbers, number)
	}
	return numbers, rows.Err()
}

func (f Format) open(data []byte, name string) (rows *table.Reader, column int, err error) {
	wanted := cmp.Or(f.Column, symbolColumn)
	rows, err = table.Open(bytes.NewReader(data), name, table.Options{Expect: []string{wanted}})
	switch {
	case err != nil:
	case f.Column != "" || len(rows.Find(wanted)) > 0:
		column, err = rows.Column(wanted)
	case rows.Width() > 1:
		err = rows.HeaderError(`the header has no column "symbol"`, "name the one to predict with --column")
	case isNumber(rows.Header[0]):
		err = rows.HeaderError("the table has no header", headerFix)
	}
	return rows, column, err
}

func isGap(text string) bool {
	return slices.Contains([]string{"", "na", "nan", "n/a", "null"}, strings.ToLower(text))
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil
}

// isMeasured reports whether a column is mostly numbers, and has more different ones than bins would have.
func isMeasured(texts []string) bool {
	different, numbers, others := map[string]bool{}, 0, 0
	for _, text := range texts {
		if isGap(text) {
			continue
		}
		if !isNumber(text) {
			others++
		} else if numbers++; len(different) <= DefaultBins {
			different[text] = true
		}
	}
	return len(different) > DefaultBins && numbers > 9*others
}

// Symbol returns the middle of a number's bin, in just enough digits. The outer bins take what lies beyond them.
func (b Bins) Symbol(number float64) string {
	width := b.High/float64(b.Count) - b.Low/float64(b.Count)
	if width <= 0 {
		return strconv.FormatFloat(b.Low, 'g', -1, 64)
	}
	bin := min(max(math.Floor(number/width-b.Low/width), 0), float64(b.Count-1))
	share := (bin + 0.5) / float64(b.Count)
	decimals := max(0, 2-int(math.Floor(math.Log10(width))))
	middle, _ := strconv.ParseFloat(strconv.FormatFloat(b.Low*(1-share)+b.High*share, 'f', decimals, 64), 64)
	return strconv.FormatFloat(middle+0, 'f', -1, 64)
}
