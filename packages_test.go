package dendra_test

import (
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryPublicPackageHasAnExampleWithOutput(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-find", "-f", "{{.ImportPath}} {{.Dir}}", "./...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(list)) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if regexp.MustCompile(`/(internal|cmd)(/|$)`).MatchString(name) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, "example_test.go"), nil, parser.ParseComments)
		if assert.NoError(t, err) {
			assert.True(t, slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" }), name)
		}
	}
}
