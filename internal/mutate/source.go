package main

import (
	"fmt"
	"regexp"
	"strings"
)

// A slip is an expression of Verilog with one operator changed or left out.
type slip struct{ module, expression string }

func (s slip) String() string { return s.module + ": " + s.expression }

var (
	// An expression starts after an assignment, or in the brackets of a condition or an input port.
	opening  = regexp.MustCompile(`(?m)//.*$|^\s*(localparam|parameter|function integer[^;]*;|wire unused)[^;]*;|(for|if) \(.*begin :|for \(.*| <?=\s|\bif \(|\.\w+_i *\(`)
	operator = regexp.MustCompile(`\[[^\]]*\]|\{[\w +*-]+\{|[A-Z] > \d| (&&|\|\||==|!=|>=|<=|>|<|\+|-|&|\||\^)\s|!`)
	slipped  = map[string]string{
		"&&": "||", "||": "&&", "==": "!=", "!=": "==", ">=": ">", ">": ">=", "<=": "<", "<": "<=",
		"+": "-", "-": "+", "&": "|", "|": "&", "^": "|", "!": "",
	}
)

// expressionLength returns where the expression at the start of some text ends.
func expressionLength(text string) int {
	depth := 0
	for i, r := range text {
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
		if depth < 0 || depth == 0 && (r == ';' || r == ',') {
			return i
		}
	}
	return len(text)
}

// withSlips returns a module that holds all its mutants, so that one build serves, and adds those to a list.
// It acts as the one whose place in the list, from 1, a file holds.
func withSlips(module, text, choiceFile string, slips []slip) (string, []slip) {
	var out strings.Builder
	ports := strings.Index(text, "\n);\n") + len("\n);\n")
	fmt.Fprintf(&out, "%s  reg [15:0] mutant[0:0];\n  initial $readmemh(%q, mutant);\n", text[:ports], choiceFile)
	for text = text[ports:]; ; {
		at := opening.FindStringIndex(text)
		if at == nil {
			return out.String() + text, slips
		}
		start := text[at[0]:at[1]]
		out.WriteString(text[:at[1]])
		if text = text[at[1]:]; strings.HasPrefix(start, "//") || strings.HasSuffix(start, ";") || strings.HasSuffix(start, ":") || strings.HasPrefix(start, "for") {
			continue
		}
		expression := text[:expressionLength(text)]
		for _, at := range operator.FindAllStringIndex(expression, -1) {
			if other, isOperator := slipped[strings.TrimSpace(expression[at[0]:at[1]])]; isOperator {
				mutated := expression[:at[0]] + " " + other + " " + expression[at[1]:]
				slips = append(slips, slip{module, strings.Join(strings.Fields(mutated), " ")})
				fmt.Fprintf(&out, "mutant[0] == %d ? (%s) : ", len(slips), mutated)
			}
		}
		out.WriteString(expression)
		text = text[len(expression):]
	}
}
