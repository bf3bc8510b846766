package rtl

import (
	"bytes"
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

// A link gives a parameter or port its value.
type link struct{ name, value string }

func number[N ~int | ~int32](name string, value N) link { return link{name, fmt.Sprint(value)} }

func flag(name string, set bool) link {
	if set {
		return link{name, one}
	}
	return link{name, zero}
}

// clocked puts the ports that every cell with state has before the given ones.
func clocked(ports ...link) []link {
	return append([]link{{"clk_i", "clk_i"}, {"rst_i", "rst_i"}, {"step_i", "step_i"}}, ports...)
}

// A port is the declaration of a module's port.
type port struct{ direction, width, name, comment string }

var clockPorts = []port{
	{"input", "", "clk_i", ""},
	{"input", "", "rst_i", "synchronous; one edge resets everything"},
	{"input", "", "step_i", "an edge with it high takes one tick"},
}

// A body is the text of a module after its ports.
type body struct {
	bytes.Buffer
	idle []string // signals of which some bit may go unread
}

func (b *body) line(text string) { b.WriteString("  " + text + "\n") }

// comment starts a paragraph.
func (b *body) comment(text string) { b.WriteString("\n  // " + text + "\n") }

// list continues a comment with a list.
func (b *body) list(heading string, items []string) {
	items = slices.Concat([]string{heading + " " + items[0]}, items[1:])
	for _, line := range wrap(items, ",", 110) {
		b.line("// " + line)
	}
}

// wires declares wires of a range, or of one bit if the range is empty.
func (b *body) wires(width string, names ...string) {
	b.line(strings.TrimSpace("wire "+width) + " " + strings.Join(names, ", ") + ";")
}

func (b *body) instance(module, name string, parameters, ports []link) {
	b.WriteString("  " + module)
	if len(parameters) > 0 {
		b.WriteString(" #")
		b.links(parameters)
	}
	b.WriteString(" " + name + " ")
	b.links(ports)
	b.WriteString(";\n")
}

func (b *body) links(links []link) {
	width := len(slices.MaxFunc(links, func(a, b link) int { return len(a.name) - len(b.name) }).name)
	separator := "("
	for _, l := range links {
		fmt.Fprintf(b, "%s\n      .%-*s(%s)", separator, width, l.name, l.value)
		separator = ","
	}
	b.WriteString("\n  )")
}

// unused tells lint that the design need not read all bits of the idle signals.
func (b *body) unused() {
	if len(b.idle) == 0 {
		return
	}
	b.comment("Not every bit of these is needed.")
	b.line("wire unused = &" + concatenation(append([]string{zero}, b.idle...)) + ";")
}

// module returns the file that holds a module. Parameters is the text of its parameter list, if any.
func module(name, summary, parameters string, ports []port, b *body) File {
	var text bytes.Buffer
	fmt.Fprintf(&text, "// %s\n\n`default_nettype none\n\nmodule %s ", summary, name)
	if parameters != "" {
		fmt.Fprintf(&text, "#(\n    %s\n) ", parameters)
	}
	var widths, names int
	for _, p := range ports {
		widths, names = max(widths, len(p.width)), max(names, len(p.name))
	}
	text.WriteString("(\n")
	for i, p := range ports {
		if i < len(ports)-1 {
			p.name += ","
		}
		line := fmt.Sprintf("    %-6s wire %*s %-*s  // %s", p.direction, widths, p.width, names+1, p.name, p.comment)
		text.WriteString(strings.TrimRight(strings.TrimSuffix(line, "// "), " ") + "\n")
	}
	text.WriteString(");\n")
	text.Write(b.Bytes())
	text.WriteString("\nendmodule\n\n`default_nettype wire\n")
	return Stamp(name+".v", "//", text.Bytes())
}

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
