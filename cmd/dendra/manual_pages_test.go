package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const checkout = "../.."

// A chapter is the README, or a page in docs.
type chapter struct {
	path                  string
	anchors, links, spans []string
	blocks                []block
}

// A block is fenced code. Its marks follow the language on the fence.
type block struct {
	place, language, text string
	marks                 []string
}

func (b block) has(mark string) bool { return slices.Contains(b.marks, mark) }

func (p chapter) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".md") }

func readManual(t *testing.T) (pages []chapter) {
	paths, err := filepath.Glob(checkout + "/docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range append([]string{checkout + "/README.md"}, paths...) {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) chapter {
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	p := chapter{path: path}
	require.NoError(t, ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.add(n, source)
		}
		return ast.WalkContinue, nil
	}))
	return p
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

func (p *chapter) add(node ast.Node, source []byte) {
	switch n := node.(type) {
	case *ast.Heading:
		title := strings.ToLower(string(n.Lines().Value(source)))
		p.anchors = append(p.anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(title, ""), " ", "-"))
	case *ast.Link:
		p.links = append(p.links, string(n.Destination))
	case *ast.Image:
		p.links = append(p.links, string(n.Destination))
	case *ast.CodeSpan:
		p.spans = append(p.spans, string(source[n.FirstChild().(*ast.Text).Segment.Start:n.LastChild().(*ast.Text).Segment.Stop]))
	case *ast.FencedCodeBlock:
		line := strings.Count(string(source[:n.Lines().At(0).Start]), "\n")
		b := block{place: fmt.Sprintf("%s:%d", filepath.Base(p.path), line), text: string(n.Lines().Value(source))}
		if n.Info != nil {
			words := strings.Fields(string(n.Info.Value(source)))
			b.language, b.marks = words[0], words[1:]
		}
		p.blocks = append(p.blocks, b)
	}
}

func TestManualLinks(t *testing.T) {
	pages := readManual(t)
	for _, p := range pages {
		for _, link := range p.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			target, anchor, hasAnchor := strings.Cut(link, "#")
			if target == "" {
				target = filepath.Base(p.path)
			}
			target = filepath.Join(filepath.Dir(p.path), target)
			if _, err := os.Stat(target); assert.NoError(t, err, p.path) && hasAnchor {
				assert.Contains(t, readPage(t, target).anchors, anchor, "%s links to %s", p.path, link)
			}
		}
	}
	for _, p := range pages[1:] {
		assert.True(t, slices.Contains(pages[0].links, "docs/"+p.name()+".md"), "the README does not lead to %s", p.path)
	}
}

func TestManualListsEveryCell(t *testing.T) {
	cells, err := filepath.Glob(checkout + "/rtl/cells/*.v")
	require.NoError(t, err)
	require.NotEmpty(t, cells)
	spans := readPage(t, checkout+"/docs/verilog.md").spans
	for _, path := range cells {
		_, cell, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".v"), "__")
		assert.True(t, slices.Contains(spans, cell), "docs/verilog.md lacks the cell %s", cell)
	}
}
