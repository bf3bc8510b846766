package classifier

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model"
)

// A Table holds the columns that a classifier reads.
type Table struct {
	Rows    int
	Columns []Column
	Label   Column // text; without a name if the table has no labels
}

// A Column holds numbers, of which NaN is a missing one, or text, of which "" is.
type Column struct {
	Name    string
	IsText  bool
	Numbers []float64
	Texts   []string

	field int // its place in the file
}

// isMissing knows how R, pandas, spreadsheets, databases and Weka write that there is no value.
func isMissing(text string) bool {
	switch text {
	case "", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null":
		return true
	}
	return false
}

// isMissingNumber also knows the marks that might be a category if they stood among text.
func isMissingNumber(text string) bool {
	return isMissing(text) || text == "-" || text == "." || text == "None"
}

// A Selection says how to use the columns of a table to learn from.
type Selection struct {
	Label  string
	Only   []string // nil for all that seem to be features
	Ignore []string
	Text   []string // categories, even if they are written as numbers
}

// ReadExamples reads a table to learn from. The notes say what it left out, and which columns it took for text.
func ReadExamples(data []byte, file string, s Selection) (t *Table, notes []string, err error) {
	options := table.Options{Expect: []string{s.Label}}
	rows, err := table.Open(bytes.NewReader(data), file, options)
	if err != nil {
		return nil, nil, err
	}
	if t, err = s.columns(rows); err != nil {
		return nil, nil, err
	}
	findText(rows, t.Columns)
	if rows, err = table.Open(bytes.NewReader(data), file, options); err != nil {
		return nil, nil, err
	}
	if err := t.fill(rows, "mend the value, or give the column to --text or --ignore"); err != nil {
		return nil, nil, err
	}
	var labelled []int
	for row, label := range t.Label.Texts {
		if label != "" {
			labelled = append(labelled, row)
		}
	}
	if unlabelled := t.Rows - len(labelled); unlabelled > 0 {
		t, notes = t.subset(labelled), append(notes, fmt.Sprintf("left out the rows without a label: %d", unlabelled))
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c Column) bool {
		reason := c.whyNoFeature()
		switch {
		case reason != "" && s.Only == nil:
			notes = append(notes, fmt.Sprintf("left out the column %q: %s", c.Name, reason))
			return true
		case c.IsText:
			notes = append(notes, fmt.Sprintf("the column %q holds text, and is coded by category", c.Name))
		}
		return false
	})
	return t, notes, nil
}

// columns returns an empty table of the selected columns.
func (s Selection) columns(rows *table.Reader) (*Table, error) {
	label, err := rows.Column(s.Label)
	if err != nil {
		return nil, err
	}
	var only, ignore, text []int
	for _, list := range []struct {
		names []string
		into  *[]int
	}{{s.Only, &only}, {s.Ignore, &ignore}, {s.Text, &text}} {
		for _, name := range list.names {
			field, err := rows.Column(name)
			if err != nil {
				return nil, err
			}
			*list.into = append(*list.into, field)
		}
	}
	t := &Table{Label: Column{Name: rows.Header[label], IsText: true, field: label}}
	seen := map[string]bool{t.Label.Name: true}
	for field, name := range rows.Header {
		if field == label || slices.Contains(ignore, field) || s.Only != nil && !slices.Contains(only, field) {
			continue
		}
		if seen[name] && name != "" {
			return nil, rows.HeaderError(fmt.Sprintf("the header has several columns %q", name), "give each its own name")
		}
		seen[name] = true
		t.Columns = append(t.Columns, Column{Name: name, IsText: slices.Contains(text, field), field: field})
	}
	return t, nil
}

// findText tells text from numbers by each column's first values. A stray word among numbers does not make a
// column text, so that it is reported as the mistake that it likely is.
func findText(rows *table.Reader, columns []Column) {
	const enough = 1000
	values, words, open := make([]int, len(columns)), make([]int, len(columns)), len(columns)
	for open > 0 && rows.Next() {
		for i, c := range columns {
			if text := rows.Row[c.field]; values[i] < enough && !isMissingNumber(text) {
				if _, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err != nil {
					words[i]++
				}
				if values[i]++; values[i] == enough {
					open--
				}
			}
		}
	}
	for i := range columns {
		columns[i].IsText = columns[i].IsText || words[i] > max(1, values[i]/10) || words[i] > 0 && 2*words[i] >= values[i]
	}
}

// ReadRows reads the columns that a coding needs, and the labels if the table has them.
func ReadRows(data []byte, file string, coding *model.Coding) (*Table, error) {
	t, names := &Table{}, []string{}
	for _, p := range coding.Features {
		if t.columnFor(&p) == nil {
			t.Columns, names = append(t.Columns, Column{Name: p.Column, IsText: readsText(&p)}), append(names, p.Column)
		}
	}
	rows, err := table.Open(bytes.NewReader(data), file, table.Options{Expect: append(names, coding.Label)})
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		if t.Columns[i].field, err = rows.Column(name); err != nil {
			return nil, err
		}
	}
	if field, err := rows.Column(coding.Label); err == nil && coding.Label != "" {
		t.Label = Column{Name: coding.Label, IsText: true, field: field}
	}
	if err := t.fill(rows, "mend the value, or leave it empty if it is missing"); err != nil {
		return nil, err
	}
	t.respellFor(coding)
	return t, nil
}

// readsText is false for a population of edges, and for one that only tells whether a number is missing.
func readsText(p *model.Population) bool { return len(p.Edges) == 0 && !isMissingFlag(p.Categories) }

func isMissingFlag(categories []string) bool { return len(categories) == 1 && categories[0] == "" }

// columnFor returns the column that a population codes, or nil.
func (t *Table) columnFor(p *model.Population) *Column {
	for i, c := range t.Columns {
		if c.Name == p.Column && c.IsText == readsText(p) {
			return &t.Columns[i]
		}
	}
	return nil
}

// fill reads every row into the table's columns.
func (t *Table) fill(rows *table.Reader, fix string) error {
	known := map[string]string{} // so that equal texts share their memory
	read := func(c *Column) {
		field := rows.Row[c.field]
		switch {
		case c.IsText && isMissing(field):
			c.Texts = append(c.Texts, "")
		case c.IsText:
			text, ok := known[field]
			if !ok {
				text = rows.Text(c.field)
				known[text] = text
			}
			c.Texts = append(c.Texts, text)
		case isMissingNumber(field):
			c.Numbers = append(c.Numbers, math.NaN())
		default:
			value, err := strconv.ParseFloat(rows.Decimal(c.field), 64)
			if err != nil || math.IsInf(value, 0) || strings.ContainsAny(field, "xX_") {
				rows.Fail(fmt.Sprintf("%q in the column %q is not a number", field, c.Name), fix)
			}
			c.Numbers = append(c.Numbers, value)
		}
	}
	for ; rows.Next(); t.Rows++ {
		for i := range t.Columns {
			read(&t.Columns[i])
		}
		if t.Label.Name != "" {
			read(&t.Label)
		}
	}
	return rows.Err()
}

// subset returns a table of some rows.
func (t *Table) subset(rows []int) *Table {
	part := &Table{Rows: len(rows), Label: t.Label.subset(rows)}
	for _, c := range t.Columns {
		part.Columns = append(part.Columns, c.subset(rows))
	}
	return part
}

func (c Column) subset(rows []int) Column {
	if c.IsText {
		c.Texts = pick(c.Texts, rows)
	} else {
		c.Numbers = pick(c.Numbers, rows)
	}
	return c
}

func pick[T string | float64](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}
