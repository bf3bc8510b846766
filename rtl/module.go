package rtl

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A Binding gives a parameter or port its value.
type Binding struct{ Name, Value string }

// Number binds a parameter to an integer.
func Number[N ~int | ~int32](name string, value N) Binding { return Binding{name, fmt.Sprint(value)} }

// Flag binds a parameter to one bit.
func Flag(name string, set bool) Binding {
	if set {
		return Binding{name, one}
	}
	return Binding{name, zero}
}

// A Port is the declaration of a module's port. Its Range is empty for a scalar.
type Port struct{ Direction, Range, Name, Comment string }

// Declarations returns a module's list of ports in columns, without the last line's end.
func Declarations(ports []Port) string {
	var ranges, names int
	for _, p := range ports {
		ranges, names = max(ranges, len(p.Range)), max(names, len(p.Name))
	}
	lines := make([]string, len(ports))
	for i, p := range ports {
		if i < len(ports)-1 {
			p.Name += ","
		}
		line := fmt.Sprintf("    %-6s wire %*s %-*s  // %s", p.Direction, ranges, p.Range, names+1, p.Name, p.Comment)
		lines[i] = strings.TrimRight(strings.TrimSuffix(line, "// "), " ")
	}
	return strings.Join(lines, "\n")
}

// clocked puts the ports that every cell with state has before the given ones.
func clocked(ports ...Binding) []Binding {
	return append([]Binding{{"clk_i", "clk_i"}, {"rst_i", "rst_i"}, {"step_i", "step_i"}}, ports...)
}

var clockPorts = []Port{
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

func (b *body) instance(module, name string, parameters, ports []Binding) {
	b.WriteString("  " + module)
	if len(parameters) > 0 {
		b.WriteString(" #")
		b.bindings(parameters)
	}
	b.WriteString(" " + name + " ")
	b.bindings(ports)
	b.WriteString(";\n")
}

func (b *body) bindings(bindings []Binding) {
	width := len(slices.MaxFunc(bindings, func(a, b Binding) int { return len(a.Name) - len(b.Name) }).Name)
	separator := "("
	for _, l := range bindings {
		fmt.Fprintf(b, "%s\n      .%-*s(%s)", separator, width, l.Name, l.Value)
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
func module(name, summary, parameters string, ports []Port, b *body) File {
	var text bytes.Buffer
	fmt.Fprintf(&text, "// %s\n\n`default_nettype none\n\nmodule %s ", summary, name)
	if parameters != "" {
		fmt.Fprintf(&text, "#(\n    %s\n) ", parameters)
	}
	text.WriteString("(\n" + Declarations(ports) + "\n);\n")
	text.Write(b.Bytes())
	text.WriteString("\nendmodule\n\n`default_nettype wire\n")
	return Stamp(name+".v", "//", text.Bytes())
}
