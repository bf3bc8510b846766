package rtl

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A net is one bit of a vector, or a wire of its own.
type net struct {
	name string
	bit  int // or scalar
}

const scalar = -1

const zero, one = "1'b0", "1'b1"

// bitsOf returns the nets of a vector.
func bitsOf(name string, width int) []net {
	nets := make([]net, width)
	for i := range nets {
		nets[i] = net{name, i}
	}
	return nets
}

// bus writes nets, given bit 0 first, as one expression. Runs of bits become part-selects.
func bus(nets []net) string { return concatenation(selects(nets)) }

// anyNet writes the OR of nets.
func anyNet(nets []net) string {
	parts := selects(slices.Compact(slices.Clone(nets)))
	for i, part := range parts {
		if strings.Contains(part, ":") && strings.HasSuffix(part, "]") {
			parts[i] = "(|" + part + ")"
			if vector, inverted := strings.CutPrefix(part, "~"); inverted {
				parts[i] = "(~&" + vector + ")"
			}
		}
	}
	return anyOf(parts)
}

func selects(nets []net) (parts []string) {
	for high := len(nets) - 1; high >= 0; {
		top, low := nets[high], high
		for low > 0 && top.bit > high-low && nets[low-1] == (net{top.name, top.bit - (high - low) - 1}) {
			low--
		}
		repeats := 1
		for low == high && high >= repeats && nets[high-repeats] == top {
			repeats++
		}
		switch {
		case repeats > 2:
			low = high - repeats + 1
			parts = append(parts, fmt.Sprintf("{%d{%s}}", repeats, bus([]net{top})))
		case top.bit == scalar:
			parts = append(parts, top.name)
		case low == high:
			parts = append(parts, fmt.Sprintf("%s[%d]", top.name, top.bit))
		default:
			parts = append(parts, fmt.Sprintf("%s[%d:%d]", top.name, top.bit, nets[low].bit))
		}
		high = low - 1
	}
	return parts
}

// anyOf joins expressions of one bit with OR, and wraps long lines.
func anyOf(parts []string) string {
	lines := wrap(parts, " |", 100)
	if len(lines) == 1 {
		return lines[0]
	}
	return "\n        " + strings.Join(lines, "\n        ") + "\n      "
}

// concatenation joins expressions, highest first, and wraps long lines.
func concatenation(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	lines := wrap(parts, ",", 100)
	if len(lines) == 1 && len(lines[0]) < 80 {
		return "{" + lines[0] + "}"
	}
	return "{\n        " + strings.Join(lines, "\n        ") + "\n      }"
}

// wrap joins parts into lines of about the given width.
func wrap(parts []string, separator string, width int) []string {
	lines := []string{""}
	for i, part := range parts {
		if i < len(parts)-1 {
			part += separator
		}
		if line := &lines[len(lines)-1]; *line == "" {
			*line = part
		} else if len(*line)+len(part) < width {
			*line += " " + part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

// runs cuts the items 0 to n-1 into runs of at most longest, in which each item joins the one before it.
func runs(n, longest int, joins func(i int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 1; to <= n; to++ {
			if to == n || to-from == longest || !joins(to) {
				if !yield(from, to) {
					return
				}
				from = to
			}
		}
	}
}

// vector writes the range of a vector with the given width.
func vector(width int) string { return fmt.Sprintf("[%d:0]", width-1) }

// A word is a signed number on a vector.
type word struct {
	name string
	bits int
}

// widened returns the word's nets, with its sign repeated up to a width.
func (w word) widened(width int) []net {
	return append(bitsOf(w.name, w.bits), slices.Repeat([]net{{w.name, w.bits - 1}}, width-w.bits)...)
}

// signed writes a constant of a width.
func signed(width int, value int64) string {
	if value = value << (64 - width) >> (64 - width); value < 0 {
		return fmt.Sprintf("-%d'sd%d", width, -value)
	}
	return fmt.Sprintf("%d'sd%d", width, value)
}
