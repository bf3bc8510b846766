package bayes

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dendra-hw/dendra/internal/diag"
)

const marks = "{}()[],;|"

type tokenKind int

const (
	end tokenKind = iota
	mark
	word
	quoted
)

type token struct {
	kind tokenKind
	text string
	at   int // in bytes from the file's start
}

func (t token) isName() bool { return t.kind == word || t.kind == quoted }

// is reports whether the token is a mark or keyword.
func (t token) is(text string) bool { return t.kind != quoted && strings.EqualFold(t.text, text) }

func (t token) String() string {
	if t.kind == end {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// A scanner cuts a file into tokens. After a mistake of syntax it has only the end to give.
type scanner struct {
	file, text string
	next       token
	after      int // where next ends
	problems   diag.Problems
	halted     bool
}

// fail records a problem at a place.
func (s *scanner) fail(at int, message, fix string) {
	if s.halted || s.problems.Full() {
		return
	}
	at = min(at, len(strings.TrimRight(s.text, "\n")))
	start := strings.LastIndexByte(s.text[:at], '\n') + 1
	excerpt, _, _ := strings.Cut(s.text[start:], "\n")
	s.problems.Add(diag.Problem{
		File: s.file, Line: s.line(at), Column: utf8.RuneCountInString(s.text[start:at]) + 1,
		Excerpt: excerpt, Message: message, Fix: fix,
	})
	s.halted = s.problems.Full()
}

func (s *scanner) line(at int) int { return strings.Count(s.text[:at], "\n") + 1 }

// halt is fail for a problem after which the rest of the file cannot be understood.
func (s *scanner) halt(at int, message, fix string) {
	s.fail(at, message, fix)
	s.halted, s.next = true, token{}
}

// take returns the next token and moves on.
func (s *scanner) take() token {
	taken := s.next
	s.skipSpace()
	rest := s.text[s.after:]
	s.next = token{at: s.after}
	switch {
	case rest == "" || s.halted:
	case strings.Contains(marks, rest[:1]):
		s.next.kind, s.next.text, s.after = mark, rest[:1], s.after+1
	case rest[0] == '"':
		if length := strings.IndexAny(rest[1:], "\"\n"); length >= 0 && rest[1+length] == '"' {
			s.next.kind, s.next.text, s.after = quoted, strings.TrimSpace(rest[1:1+length]), s.after+length+2
		} else {
			s.halt(s.after, "this quote is never closed", "close it on the same line")
		}
	default:
		length := wordLength(rest)
		s.next.kind, s.next.text, s.after = word, rest[:length], s.after+length
	}
	return taken
}

func wordLength(text string) int {
	for i, r := range text {
		if unicode.IsSpace(r) || strings.ContainsRune(marks+`"`, r) || strings.HasPrefix(text[i:], "//") || strings.HasPrefix(text[i:], "/*") {
			return i
		}
	}
	return len(text)
}

func (s *scanner) skipSpace() {
	for {
		rest := strings.TrimLeftFunc(s.text[s.after:], unicode.IsSpace)
		s.after = len(s.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			var closed bool
			if _, rest, closed = strings.Cut(rest[2:], "*/"); !closed {
				s.halt(s.after, "this comment is never closed", `end it with "*/"`)
			}
		default:
			return
		}
		s.after = len(s.text) - len(rest)
	}
}

// accept takes a mark or keyword if it comes next.
func (s *scanner) accept(text string) bool {
	if !s.next.is(text) {
		return false
	}
	s.take()
	return true
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.unexpected(fmt.Sprintf("%q", text))
	}
}

func (s *scanner) unexpected(wanted string) {
	s.halt(s.next.at, fmt.Sprintf("expected %s, and found %s", wanted, s.next), "")
}

var (
	propertyText = regexp.MustCompile(`^(?:"[^"\n]*"|[^;])*`)
	statement    = regexp.MustCompile(`\n\s*(?:[(}]|(?:table|default|type)\s)`)
)

// skipProperty passes over a property if one comes next. Its text is free up to a semicolon outside quotes.
func (s *scanner) skipProperty() bool {
	if !s.next.is("property") {
		return false
	}
	text := propertyText.FindString(s.text[s.after:])
	if s.after += len(text); s.after == len(s.text) || statement.MatchString(text) {
		s.halt(s.next.at, "this property does not end", `end it with ";"`)
		return true
	}
	s.after++
	s.take()
	return true
}
