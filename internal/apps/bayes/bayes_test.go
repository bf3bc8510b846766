package bayes_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/factor"
)

const (
	rows  = "  (dry, on) 0.9, 0.1;\n  (dry, off) 0, 1;\n  (damp, on) 0.75, 0.25;\n  (damp, off) 0.5, 0.5;\n  (>=5mm, on) 0.75, 0.25;\n  (>=5mm, off) 0.75, 0.25;\n"
	clean = `network garden {
}
variable rain {
  type discrete [ 3 ] { dry, damp, >=5mm };
}
variable hose {
  type discrete [ 2 ] { on, off };
}
variable wet {
  type discrete [ 2 ] { yes, no };
}
probability ( rain ) {
  table 0.5, 0.3, 0.2;
}
probability ( hose ) {
  table 0.4, 0.6;
}
probability ( wet | rain, hose ) {
` + rows + "}\n"
)

func read(text string) (*bayes.Network, error) {
	return bayes.Read(strings.NewReader(text), "garden.bif")
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func spellings() map[string]string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	tables := strings.Index(clean, "probability")
	return map[string]string{
		"Windows":       "\ufeff" + edited("\n", "\r\n"),
		"old Mac":       "// a comment\r" + edited("\n", "\r"),
		"UTF-16":        wide,
		"one line":      edited(" ", "", "\n", "", "network ", "network ", "variable ", "variable ", "type ", "type ", "table ", "table "),
		"comments":      "/* a { \n b */" + edited(";", "; // it's \"wet\" \xe9", "hose )", "hose/**/)"),
		"properties":    edited("{\n", "{\n property position = (1, 2) ;\n property \"a; http://b\" ;\n property it's 5\" wide;\n"),
		"quotes":        edited("rain", `"rain"`, "dry", `"dry"`, "garden", `"my garden"`),
		"no commas":     edited(",", "", "|", ""),
		"default":       edited(rows, "(dry, off) 0, 1; default 0.75, 0.25; (damp, off) 0.5, 0.5; (dry, on) 0.9, 0.1;"),
		"table":         edited(rows, "table 0.9 0 0.75 0.5 0.75 0.75\n 0.1 1 0.25 0.5 0.25 0.25;"),
		"numbers":       edited("0.9", "9E-01", "0.25", ".25"),
		"tables first":  clean[tables:] + clean[:tables],
		"odd endings":   edited("}\n", "};\n", "0.6;", "0.6", "network garden {\n}", ""),
		"capitals":      edited("variable", "Variable", "table", "TABLE"),
		"an empty head": edited("table 0.4", "() 0.4"),
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	want, err := read(clean)
	require.NoError(t, err)
	assert.Equal(t, factor.Variable{Name: "rain", Values: []string{"dry", "damp", ">=5mm"}}, want.Variables[0])
	wet := want.Tables[2]
	assert.InDelta(t, 0.9, math.Exp(wet.Log[wet.Index(factor.State{0, 0, 0})]), 1e-12)
	assert.InDelta(t, 0.25, math.Exp(wet.Log[wet.Index(factor.State{2, 1, 1})]), 1e-12)
	for name, text := range spellings() {
		got, err := read(text)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestValuesOfSeveralWordsAndRoundedRows(t *testing.T) {
	n, err := read(edited("damp", "a bit damp", "0.5, 0.3, 0.2", "0.33, 0.33, 0.33"))
	require.NoError(t, err)
	assert.Equal(t, "a bit damp", n.Variables[0].Values[1])
	assert.InDelta(t, 1.0/3, math.Exp(n.Tables[0].Log[0]), 1e-12)
}

func mistakes() map[string]string {
	return map[string]string{
		"garden.bif:1:1: the file declares no variable": "",
		"is XML":        "<?xml version=\"1.0\"?>",
		"is compressed": "\x1f\x8b\x08",
		`:24:27: expected "(", "table", "default", "property" or "}"`:    strings.TrimSuffix(clean, "}\n"),
		":1:1: this comment is never closed":                             "/*" + clean,
		":6:10: this quote is never closed":                              edited("variable hose", `variable "hose`),
		":19:1: this property does not end":                              edited("  (dry, on)", "property a\n (dry, on)"),
		`:6:10: "rain" is already declared on line 3`:                    edited("variable hose", "variable rain"),
		`:6:10: "h\xf6se" is not plain UTF-8`:                            edited("hose", "h\xf6se"),
		`:4:8: "rain" has the type "continuous"`:                         edited("discrete", "continuous"),
		`:4:19: "rain" is to have 4 values, and lists 3`:                 edited("[ 3 ]", "[ 4 ]"),
		`:4:19: the number of values is "99999999999", and must be from`: edited("[ 3 ]", "[ 99999999999 ]"),
		`:7:29: "hose" has the value "on" twice`:                         edited("on, off", "on, on"),
		`:18:27: there is no variable "hos"`:                             edited("rain, hose", "rain, hos"),
		`:18:15: "wet" is named twice`:                                   edited("rain, hose", "rain, wet"),
		`:15:15: "rain" already has a table on line 12`:                  edited("( hose )", "( rain )"),
		`:6:10: "hose" has no probabilities`:                             edited("( hose )", "( rain )"),
		`:18:15: "wet" has no probabilities for (damp, off)`:             edited("(damp, off) 0.5, 0.5;", ""),
		":22:3: the probabilities for (dry, on) are already on line 19":  edited("(damp, off)", "(dry, on)"),
		`:22:10: "hose" has no value "of"`:                               edited("(damp, off)", "(damp, of)"),
		":22:3: expected a value for each of 2 parents, and found 1":     edited("(damp, off)", "(damp)"),
		`:16:3: expected 2 probabilities for "hose", and found 4`:        edited("0.4, 0.6", "0,1, 0,1"),
		`:16:11: "4" is not a probability`:                               edited("0.4, 0.6", "0,4 0,6"),
		`:16:9: "-0.4" is not a probability`:                             edited("0.4", "-0.4"),
		`:16:9: expected a probability or ";", and found "NaN"`:          edited("0.4", "NaN"),
		":16:3: the probabilities add up to 0.99":                        edited("0.6", "0.59"),
		":19:3: the probabilities add up to 0.9":                         edited("0.9, 0.1", "0.8, 0.1"),
		":19:1: this table seems to list one whole distribution after":   edited(rows, "table .9 .1 0 1 .75 .25 .5 .5 .75 .25 .75 .25;"),
		`:15:15: "hose" is its own ancestor, through wet`:                edited("( hose )", "( hose | wet )", "table 0.4", "default 0.4"),
	}
}

func TestMistakesHaveAPlaceAndACause(t *testing.T) {
	for message, text := range mistakes() {
		_, err := read(text)
		assert.ErrorContains(t, err, message)
	}
}

func TestLimits(t *testing.T) {
	var variables, parents strings.Builder
	for i := range bayes.MaxVariables + 1 {
		fmt.Fprintf(&variables, "variable v%d { type discrete [ 3 ] { a, b, c }; }\n", i)
	}
	for i := range 15 {
		fmt.Fprintf(&parents, "v%d, ", i+1)
	}
	some := strings.Join(strings.SplitAfter(variables.String(), "\n")[:30], "")
	for message, text := range map[string]string{
		":2001:10: there are more variables than the limit": variables.String(),
		"more cells than the limit":                         some + "probability ( v0 | " + parents.String() + ") { default 1, 0, 0; }",
		"more parents than the limit":                       some + "probability ( v0 | " + parents.String() + "v21, v22) { }",
		"larger than the limit of 16 MiB":                   strings.Repeat(" ", bayes.MaxBytes+1),
	} {
		_, err := read(text)
		assert.ErrorContains(t, err, message)
	}
}

func TestEvidence(t *testing.T) {
	n, err := read(clean)
	require.NoError(t, err)
	evidence, err := factor.Observe(n.Variables, []string{"rain=>=5mm", "wet = no", "wet=no"})
	require.NoError(t, err)
	assert.Equal(t, factor.State{2, factor.Unknown, 1}, evidence)
	for message, parts := range map[string][]string{
		`did you mean "rain"?`:            {"Rain=dry"},
		"its values are dry, damp, >=5mm": {"rain=wet"},
		"write VARIABLE=VALUE":            {"rain"},
		"wet cannot be both yes and no":   {"wet=yes", "wet=no"},
	} {
		_, err := factor.Observe(n.Variables, parts)
		assert.ErrorContains(t, err, message)
	}
}

// FuzzRead checks that whatever is accepted is a Bayesian network.
func FuzzRead(f *testing.F) {
	for _, texts := range []map[string]string{spellings(), mistakes()} {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := read(text)
		if err != nil {
			require.Contains(t, err.Error(), "garden.bif")
			return
		}
		var done []int
		for _, table := range n.Tables {
			require.Subset(t, done, table.Scope[:len(table.Scope)-1])
			require.NotContains(t, done, table.Last())
			done = append(done, table.Last())
			for row := range slices.Chunk(table.Log, len(n.Variables[table.Last()].Values)) {
				sum := 0.0
				for _, cell := range row {
					sum += math.Exp(cell)
				}
				require.InDelta(t, 1, sum, 1e-9)
			}
		}
		require.Len(t, done, len(n.Variables))
	})
}
