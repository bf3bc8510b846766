package sheet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/table"
)

func (f *File) textMatrix(rows, columns Axis, visit Visitor) error {
	t, err := table.Open(f.source, f.Name(), table.Options{HeaderOptional: true})
	if err != nil {
		return err
	}
	if t.Width() == 1 && columns.Len > 1 && len(t.Header) == 1 && len(strings.Fields(t.Header[0])) == columns.Len {
		return &Mistake{"has spaces between its numbers", `save it with commas, as by numpy.savetxt(..., delimiter=",")`}
	}
	var height, labels int // labels is 1 if the first column names the rows
	// A first row that starts with an empty cell is a header only if there is room for labels beneath that cell.
	startsWithData := t.Header != nil && t.Header[0] == "" && t.Width() == columns.Len
	if startsWithData {
		t.Row, t.Header = t.Header, nil
	}
	for ; height == 0 && startsWithData || t.Next(); height++ {
		if height == 0 {
			if t.Width() != columns.Len && (t.Header != nil && t.Header[0] == "" || isName(t.Row[0]) && t.Width() > 1) {
				labels = 1
			}
			if err := checkHeader(t, labels, &rows, &columns); err != nil {
				return err
			}
		}
		if height >= rows.Len || t.Width()-labels != columns.Len {
			continue
		}
		var m *Mistake
		if labels > 0 {
			m = checkLabel(t.Row[0], height, &rows, &columns)
		}
		for j := 0; m == nil && j < columns.Len; j++ {
			m = visitField(t, labels+j, height, j, visit)
		}
		if m != nil {
			t.Fail(m.What, m.Fix)
		}
	}
	if err := t.Err(); err != nil || height == rows.Len && t.Width()-labels == columns.Len {
		return err
	}
	return wrongShape(height, t.Width()-labels, rows, columns)
}

func checkHeader(t *table.Reader, labels int, rows, columns *Axis) error {
	if len(t.Header) != labels+columns.Len {
		return nil
	}
	for j, label := range t.Header[labels:] {
		if m := checkLabel(label, j, columns, rows); m != nil {
			return t.HeaderError(m.What, m.Fix)
		}
	}
	return nil
}

func isName(field string) bool {
	first, _ := utf8.DecodeRuneInString(field)
	return (unicode.IsLetter(first) || first == '_') && !strings.EqualFold(field, "nan")
}

// checkLabel catches a table that is sorted or transposed. A label that is neither a number nor a known name is free text.
func checkLabel(label string, position int, own, other *Axis) *Mistake {
	number, err := strconv.Atoi(label)
	if err == nil && (number == position || number == position+1) || label == own.Name(position) {
		return nil
	}
	fix := fmt.Sprintf("keep the %ss in the network's order", own.Noun)
	if _, known := own.find(label); err != nil && !known {
		if _, known = other.find(label); !known {
			return nil
		}
		fix = "transpose the table"
	}
	return &Mistake{fmt.Sprintf("the label %q stands in the place of %s", label, own.Name(position)), fix}
}

// visitField passes a field of the current row on as a number.
func visitField(t *table.Reader, field, row, column int, visit Visitor) *Mistake {
	value, ok := number(t, field)
	if !ok {
		return &Mistake{fmt.Sprintf("column %d: %q is not a number", field+1, t.Row[field]), "write a plain number, without a unit or thousands separators"}
	}
	m := visit(row, column, Cell{Value: value})
	if m != nil {
		m.What = fmt.Sprintf("column %d: %s", field+1, m.What)
	}
	return m
}

func number(t *table.Reader, field int) (value float64, ok bool) {
	text := t.Row[field]
	if whole, isShort := shortInteger(text); isShort {
		return float64(whole), true
	}
	if text == "" {
		return math.NaN(), true
	}
	value, err := strconv.ParseFloat(t.Whole(field), 64)
	return value, err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r == '_' || r == 'x' || r == 'X' })
}

// shortInteger reads the usual cell faster than strconv does.
func shortInteger(text string) (value int, ok bool) {
	const mostDigits = 9
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || len(digits) > mostDigits {
		return 0, false
	}
	for _, c := range []byte(digits) {
		if c-'0' > 9 {
			return 0, false
		}
		value = 10*value + int(c-'0')
	}
	if negative {
		value = -value
	}
	return value, true
}

func (f *File) textRecords(columns []Column, visit Visitor) error {
	var names []string
	for _, c := range columns {
		names = append(names, c.Names...)
	}
	t, err := table.Open(f.source, f.Name(), table.Options{Expect: names})
	if err != nil {
		return err
	}
	fields, err := findFields(t, columns)
	if err != nil {
		return err
	}
	for row := 0; t.Next(); row++ {
		var m *Mistake
		for j := 0; m == nil && j < len(columns); j++ {
			axis, field := columns[j].Axis, fields[j]
			switch {
			case field < 0:
			case axis == nil || t.Row[field] != "" && !isName(t.Row[field]):
				m = visitField(t, field, row, j, visit)
			default:
				position, found := axis.find(t.Row[field])
				if m = visit(row, j, Cell{Value: float64(position)}); !found {
					m = &Mistake{fmt.Sprintf("there is no %s %q", columns[j].Names[0], t.Row[field]), axis.choices()}
				}
			}
		}
		if m != nil {
			t.Fail(m.What, m.Fix)
		}
	}
	return t.Err()
}

// findFields returns where each column lies in a row, or -1. A misspelt column must not pass for an absent one.
func findFields(t *table.Reader, columns []Column) (fields []int, err error) {
	fields = make([]int, len(columns))
	var names []string
	for j, c := range columns {
		if fields[j], names = -1, append(names, c.Names[0]); c.Axis != nil || t.Find(c.Names...) != nil {
			if fields[j], err = t.Column(c.Names[0], c.Names[1:]...); err != nil {
				return nil, err
			}
		}
	}
	for field, name := range t.Header {
		if name != "" && !slices.Contains(fields, field) {
			return nil, t.HeaderError(fmt.Sprintf("the column %q is unknown", name),
				diag.Suggest(name, slices.Values(names), "remove it; the columns are "+strings.Join(names, ", ")))
		}
	}
	return fields, nil
}
