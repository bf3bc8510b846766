package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxRowBytes is the length of the longest row.
	MaxRowBytes = 16 << 20
	// MaxFields is the most fields in a row.
	MaxFields = 1 << 20

	firstRead, usualRead = 1 << 9, 1 << 16
)

// A record is one line, or several if a quoted field holds line ends.
type record struct {
	line      int
	text      string
	fields    []string
	malformed bool
}

// isComment tells a comment from a row whose first field is something like "#12".
func (r record) isComment(width int) bool {
	return r.text[0] == '#' && (len(r.fields) != width || strings.HasPrefix(r.text, "# "))
}

// extent counts the fields up to the last that is not empty.
func extent(fields []string) int {
	n := len(fields)
	for n > 0 && fields[n-1] == "" {
		n--
	}
	return n
}

// A scanner cuts text into records. It makes one string of each block that it reads, of which the fields are parts,
// and so allocates nothing for a row. That makes it several times as fast as encoding/csv.
type scanner struct {
	source             io.Reader // nil once it has ended
	err                error
	block              []byte
	unread             string
	lines              int // scanned so far
	separator, newline byte
}

func newScanner(source io.Reader) scanner {
	// Only a byte order mark calls for the decoder, whose buffers would be much of a tiny file's cost.
	const leastMarkByte = 0xef
	text := bufio.NewReaderSize(source, 16)
	if first, err := text.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return scanner{err: err}
	} else if err == nil && first[0] >= leastMarkByte {
		return scanner{source: transform.NewReader(text, unicode.BOMOverride(transform.Nop)), separator: ',', newline: '\n'}
	}
	return scanner{source: text, separator: ',', newline: '\n'}
}

// fill adds a block to the unread text. Blocks grow, so that small files cost little and long rows linear time.
func (s *scanner) fill() {
	if len(s.unread) > MaxRowBytes {
		s.err = fmt.Errorf("the row on line %d is longer than %d MiB, or a quote is never closed", s.lines+1, MaxRowBytes>>20)
		s.source, s.unread = nil, ""
		return
	}
	if size := max(firstRead, min(4*len(s.block), usualRead), len(s.unread)); size > len(s.block) {
		s.block = make([]byte, size)
	}
	n := 0
	for n < len(s.block) && s.source != nil {
		more, err := s.source.Read(s.block[n:])
		n += more
		if errors.Is(err, io.EOF) {
			s.source = nil
		} else if err != nil {
			s.source, s.unread, s.err, n = nil, "", err, 0
		}
	}
	s.unread += string(s.block[:n])
}

// scan reads the next record, unless the text has ended.
func (s *scanner) scan(into *record) bool {
	for {
		end, breaks := s.split(into)
		if len(into.fields) > MaxFields {
			s.err = fmt.Errorf("the row on line %d has more than %d fields", s.lines+1, MaxFields)
			s.source, s.unread = nil, ""
			return false
		}
		if end == len(s.unread) && s.source != nil {
			s.fill()
			continue
		}
		if s.unread == "" {
			return false
		}
		into.line, into.text = s.lines+1, s.unread[:end]
		s.lines, s.unread = s.lines+1+breaks, s.unread[min(end+1, len(s.unread)):]
		return true
	}
}

// split finds the fields of the first unread record, where it ends, and how many line ends its quotes hold.
func (s *scanner) split(into *record) (end, breaks int) {
	text, fields, separator, newline := s.unread, into.fields[:0], s.separator, s.newline
	into.malformed = false
	for start := 0; ; start = end + 1 {
		for end = start; end < len(text) && text[end] != separator && text[end] != newline; {
			end++
		}
		field := text[start:end]
		if field != "" && (!isPlain(field[0]) || !isPlain(field[len(field)-1])) {
			field = strings.TrimSpace(field)
			if strings.HasPrefix(field, `"`) && text[0] != '#' {
				var ok bool
				field, end, ok = s.unquote(start + strings.IndexByte(text[start:], '"'))
				breaks += strings.Count(text[start:end], string(newline))
				into.malformed = into.malformed || !ok
			}
		}
		fields = append(fields, field)
		if end == len(text) || text[end] == newline || len(fields) > MaxFields {
			into.fields = fields
			return end, breaks
		}
	}
}

// isPlain reports whether a byte is surely neither space nor a quote.
func isPlain(b byte) bool { return '"' < b && b < utf8.RuneSelf }

// unquote reads the field that opens with the quote at a place in the unread text.
func (s *scanner) unquote(opening int) (field string, end int, ok bool) {
	text, closing := s.unread, opening+1
	for {
		next := strings.IndexByte(text[closing:], '"')
		if next < 0 {
			return text[opening:], len(text), false
		}
		if closing += next; !strings.HasPrefix(text[closing:], `""`) {
			break
		}
		closing += 2
	}
	for end = closing + 1; end < len(text) && text[end] != s.separator && text[end] != s.newline; {
		end++
	}
	if strings.TrimSpace(text[closing+1:end]) != "" {
		return text[opening:end], end, false
	}
	return strings.TrimSpace(strings.ReplaceAll(text[opening+1:closing], `""`, `"`)), end, true
}
