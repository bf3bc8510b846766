package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// separators are in order of preference: a comma that appears beside another is a decimal mark.
	separators  = "\t;|,"
	sampleLines = 40
)

// A sample is a table's first records, as one separator splits them.
type sample struct {
	separator byte
	records   []record // without the empty ones
}

// findLayout settles the line end, separator, header and width, and passes over what stands above the data.
func (r *Reader) findLayout(options Options) error {
	text := &r.text
	for text.source != nil && len(text.unread) < MaxRowBytes/4 && linesIn(text.unread) < sampleLines {
		text.fill()
	}
	r.heading.line = 1
	if text.err != nil {
		return r.Err()
	}
	if strings.Contains(text.unread, "\x00") {
		return r.HeaderError("the file is not text", saveAsUTF8)
	}
	if strings.Contains(text.unread, "\r") && !strings.Contains(text.unread, "\n") {
		text.newline = '\r'
	}

	chosen, first := expectedHeader(text.samples(record.isData), options.Expect)
	isHeader := first >= 0
	if !isHeader {
		samples := text.samples(func(record) bool { return false })
		chosen = slices.MaxFunc(samples, func(a, b sample) int { return a.regularity() - b.regularity() })
		first, isHeader = chosen.start(options.HeaderOptional)
	}
	if text.err != nil {
		return r.Err()
	}
	if first == len(chosen.records) {
		return r.HeaderError("the file is empty", "")
	}
	text.separator, r.heading = chosen.separator, chosen.records[first]
	for text.lines+1 < r.heading.line && text.scan(&r.current) {
		continue
	}
	switch {
	case isHeader:
		return r.readHeader()
	case !options.HeaderOptional:
		return r.HeaderError("the file has no header", "add a first row that names the columns")
	}
	for _, row := range chosen.records[first:] {
		if row.text[0] != '#' {
			r.width = max(r.width, extent(row.fields))
		}
	}
	return nil
}

// linesIn counts lines from the first that is not empty.
func linesIn(text string) int {
	text = strings.TrimLeft(text, " \r\n"+separators)
	return max(strings.Count(text, "\n"), strings.Count(text, "\r"))
}

func (r *Reader) readHeader() error {
	if !r.text.scan(&r.current) {
		return r.Err()
	}
	r.Header = slices.Clone(r.current.names())
	r.width = len(r.Header)
	if !utf8.ValidString(r.current.text) {
		return r.HeaderError("the header is not UTF-8 text", saveAsUTF8)
	}
	return nil
}

// names reads a record as a header, which NumPy writes as a comment.
func (r record) names() []string {
	names := r.fields[:extent(r.fields)]
	if len(names) > 0 && len(names[0]) > 1 && names[0][0] == '#' {
		return append([]string{strings.TrimSpace(names[0][1:])}, names[1:]...)
	}
	return names
}

// isData reports whether a record starts with a number, and so is surely no title.
func (r record) isData() bool { return extent(r.fields) > 1 && isNumber(r.fields[0]) }

// samples splits the text's first lines, up to one that is the last, by each separator that they hold.
func (s *scanner) samples(isLast func(record) bool) (samples []sample) {
	for _, separator := range []byte(separators) {
		if strings.IndexByte(s.unread, separator) < 0 && (separator != ',' || len(samples) > 0) {
			continue
		}
		ahead := scanner{unread: s.unread, separator: separator, newline: s.newline}
		found := sample{separator: separator}
		for next := (record{}); len(found.records) < sampleLines && ahead.scan(&next); {
			if extent(next.fields) == 0 {
				continue
			}
			if found.records = append(found.records, next); isLast(next) {
				break
			}
			next = record{}
		}
		samples, s.err = append(samples, found), cmp.Or(s.err, ahead.err)
	}
	return samples
}

// expectedHeader finds the record with the most expected names, or returns -1.
func expectedHeader(samples []sample, expect []string) (best sample, at int) {
	at, mostNames, mostFields := -1, 0, 0
	for _, s := range samples {
		for i, candidate := range s.records {
			fields, names := candidate.names(), 0
			for _, field := range fields {
				if isAmong(field, expect) {
					names++
				}
			}
			if names > mostNames || names > 0 && names == mostNames && len(fields) > mostFields {
				best, at, mostNames, mostFields = s, i, names, len(fields)
			}
		}
	}
	return best, at
}

// usualWidth returns the commonest number of fields, and how many records have it.
func (s sample) usualWidth() (width, records int) {
	counts := map[int]int{}
	for _, r := range s.records {
		n := len(r.fields)
		if r.malformed || n == 1 || r.text[0] == '#' {
			continue
		}
		if counts[n]++; counts[n] >= records {
			width, records = n, counts[n]
		}
	}
	return width, records
}

func (s sample) regularity() int {
	_, records := s.usualWidth()
	return records
}

// start finds the first record that is no title or comment, and tells whether it is a header.
func (s sample) start(headerOptional bool) (first int, isHeader bool) {
	width, _ := s.usualWidth()
	first = slices.IndexFunc(s.records, func(r record) bool {
		isTitle := 2*extent(r.fields) <= width && !isNumber(r.fields[0])
		return r.text[0] != '#' && !isTitle
	})
	if first < 0 {
		first = slices.IndexFunc(s.records, func(r record) bool { return r.text[0] != '#' })
	}
	if first < 0 {
		return len(s.records), false
	}
	fields := s.records[first].fields
	if fields[0] == "" || !slices.ContainsFunc(fields, isNumber) {
		return first, true
	}
	if !headerOptional && first > 0 && len(s.records[first-1].fields) == len(fields) && s.records[first-1].text[0] == '#' {
		return first - 1, true
	}
	return first, false
}
