// Package yamlfile reads YAML that people write. It keeps the place of everything, and goes on after a mistake.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dendra-hw/dendra/internal/diag"
)

// A Reader collects the problems of one file.
type Reader struct {
	*File
	Problems diag.Problems
	// Advise, if set, may return the fix for an unknown key.
	Advise func(key string, isKnown func(string) bool) string
}

// Open parses a file. The root is nil if the reader's problems say why there is none.
func Open(data []byte, name string) (r *Reader, root *yaml.Node) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	r = &Reader{File: &File{Name: name, text: string(decoded)}}
	if err != nil {
		r.Problems.Add(r.Problem(0, 0, err.Error(), "save the file as UTF-8"))
		return r, nil
	}
	return r, r.document()
}

// Fail records a problem at a node.
func (r *Reader) Fail(at *yaml.Node, message, fix string) {
	r.Problems.Add(r.Problem(at.Line, at.Column, message, fix))
}

// document parses the file's one YAML document. It returns nil after recording why there is none.
func (r *Reader) document() *yaml.Node {
	for i, c := range r.text {
		if c == utf8.RuneError {
			r.Problems.Add(r.Problem(1+strings.Count(r.text[:i], "\n"), 0, "the file is not UTF-8 text", "save it as UTF-8"))
			return nil
		}
	}
	var root *yaml.Node
	for parser := yaml.NewDecoder(strings.NewReader(r.text)); ; {
		var document yaml.Node
		err := parser.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			r.Problems.Add(r.Problem(0, 0, "the file is empty", `describe "inputs:" and "neurons:"`))
			return nil
		case errors.Is(err, io.EOF):
			return r.withBoundedAliases(root)
		case err != nil:
			r.Problems.Add(r.syntaxProblem(err))
			return nil
		case len(document.Content) == 0 || IsEmpty(document.Content[0]):
		case root != nil:
			r.Fail(document.Content[0], "the file holds a second YAML document", `remove the "---" above this line`)
			return nil
		default:
			root = document.Content[0]
		}
	}
}

func (r *Reader) syntaxProblem(err error) diag.Problem {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return r.Problem(0, 0, "invalid YAML: "+err.Error(), "")
	}
	p := r.Problem(syntax.Mark.Line, syntax.Mark.Column, "invalid YAML: "+syntax.Message,
		"check the indentation, brackets and quotes here and just above")
	if syntax.ContextMsg != "" && syntax.ContextMark.Line != syntax.Mark.Line {
		p.Message += fmt.Sprintf(" %s from line %d", syntax.ContextMsg, syntax.ContextMark.Line)
	}
	switch line := strings.TrimLeft(p.Excerpt, " "); {
	case strings.HasPrefix(line, "\t"):
		p.Fix = "indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		p.Fix = "remove the Markdown fences round the file"
	case strings.HasPrefix(line, "//"):
		p.Fix = "start a comment with #"
	default:
		p.Fix = withLookAlike(p.Fix, r.line(p.Line-1)+line)
	}
	return p
}

// mostAliased is how many YAML nodes aliases may add to a file.
const mostAliased = 1 << 22

// withBoundedAliases returns root, or nil if its aliases would expand without end or beyond reason.
func (r *Reader) withBoundedAliases(root *yaml.Node) *yaml.Node {
	anchored := map[*yaml.Node]int{} // the expanded size of each finished anchor
	aliased := 0
	var size func(*yaml.Node) int
	size = func(node *yaml.Node) int {
		total := 1
		if node.Kind == yaml.AliasNode {
			total = anchored[node.Alias]
			if aliased += total; total == 0 {
				r.Fail(node, "the alias lies inside what it repeats", "a tree cannot contain itself")
			} else if aliased > mostAliased {
				r.Fail(node, fmt.Sprintf("aliases expand to more than %d values", mostAliased), "use size and groups instead")
			}
		}
		for _, child := range node.Content {
			if len(r.Problems) == 0 {
				total += size(child)
			}
		}
		if node.Anchor != "" {
			anchored[node] = total
		}
		return total
	}
	if size(root); len(r.Problems) > 0 {
		return nil
	}
	return root
}
