package yamlfile

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/dendra-hw/dendra/internal/diag"
)

// A File is the text that nodes were read from.
type File struct {
	Name  string
	text  string
	lines []string // split on the first problem
}

// Within returns a stand-in for the place of a byte in a scalar's value. It pairs the value's visible characters
// with the file's, which passes over quotes, indentation and folded lines.
func (f *File) Within(scalar *yaml.Node, offset int) *yaml.Node {
	scalar = Resolve(scalar)
	wanted := []rune(strings.Join(strings.Fields(scalar.Value[:offset]), ""))
	next, size := utf8.DecodeRuneInString(scalar.Value[offset:])
	past := 1 // the end of the value lies just past its last character
	if size > 0 {
		wanted, past = append(wanted, next), 0
	}
	line, skip := scalar.Line, scalar.Column-1
	if scalar.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		line, skip = line+1, 0
	}
	for last := line + len(scalar.Value); line <= last && len(wanted) > 0; line, skip = line+1, 0 {
		column := 0
		for _, r := range f.line(line) {
			if column++; column > skip && r == wanted[0] {
				if wanted = wanted[1:]; len(wanted) == 0 {
					return &yaml.Node{Line: line, Column: column + past}
				}
			}
		}
	}
	return scalar
}

// line returns a line of the file, counted from 1, or nothing if there is no such line.
func (f *File) line(number int) string {
	if f.lines == nil {
		f.lines = strings.Split(f.text, "\n")
	}
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return strings.TrimRight(f.lines[number-1], "\r")
}

// Problem returns a problem at a line and column of the file.
func (f *File) Problem(line, column int, message, fix string) diag.Problem {
	fix = withLookAlike(fix, message)
	return diag.Problem{File: f.Name, Line: line, Column: column, Message: message, Fix: fix, Excerpt: f.line(line)}
}
