package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

//go:generate go test -run TestManualCommandsAreCurrent -write-commands

var writeCommands = flag.Bool("write-commands", false, "write the lower part of docs/commands.md afresh")

const generatedBelow = "<!-- \"make generate\" writes the rest from the commands' help. -->\n"

// explainedIn gives each command's page.
var explainedIn = map[string]string{
	"examples": "formats.md#editors-and-shells", "run": "spikes.md#what-a-run-writes", "report": "report.md",
	"expand": "patterns.md", "inspect": "lif.md#from-real-numbers-to-integers", "import": "import.md",
	"convert": "spikes.md#converting", "schema": "formats.md#editors-and-shells",
	"compile": "formats.md#the-design-file", "rtl": "verilog.md", "synth": "synthesis.md", "load": "boards.md#loading",
	"verify": "verification.md#verify", "record": "verification.md#record", "test": "verification.md#test",
	"fuzz": "verification.md#fuzz", "prove": "verification.md#prove", "cosim": "cosim.md",
	"fit": "classifier.md", "classify": "classifier.md", "score": "scoring.md", "readout": "readout.md",
	"predict": "htm.md#predicting-a-stream", "freeze": "learning.md#freezing",
	"sample": "inference.md#boltzmann-machines", "infer": "inference.md", "tsp": "tsp.md", "experiment": "experiments.md",
}

func TestManualCommandsAreCurrent(t *testing.T) {
	const path = checkout + "/docs/commands.md"
	old, err := os.ReadFile(path)
	require.NoError(t, err)
	head, _, found := strings.Cut(string(old), generatedBelow)
	require.True(t, found)
	current := head + generatedBelow + reference(t, newRoot())
	if *writeCommands {
		require.NoError(t, os.WriteFile(path, []byte(current), 0o666))
		return
	}
	require.Equal(t, current, string(old), `run "go generate ./cmd/dendra"`)
}

// reference has a table for each group of commands. Flags that belong together are named as one set.
func reference(t *testing.T, root *cobra.Command) string {
	var out strings.Builder
	for _, group := range root.Groups() {
		fmt.Fprintf(&out, "\n## %s\n\n| Command | Does | Flags |\n|---|---|---|\n", group.ID)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				require.Contains(t, explainedIn, cmd.Name())
				fmt.Fprintf(&out, "| [`%s`](%s) | %s | %s |\n",
					strings.ReplaceAll(cmd.Use, "|", `\|`), explainedIn[cmd.Name()], cmd.Short, listFlags(cmd))
			}
		}
	}
	out.WriteString("\n## Sets of flags\n\n| Set | Flags |\n|---|---|\n")
	for _, set := range flagSets {
		fmt.Fprintf(&out, "| [*%s*](%s) | `--%s` |\n", set.name, set.page, strings.Join(set.flags, "`, `--"))
	}
	return out.String()
}

var flagSets = []struct {
	name, page string
	flags      []string
}{
	{"input", "spikes.md", []string{"input-format", "time-unit"}},
	{"target", "core.md#choosing-a-core", []string{"target", "core", "headroom", "size"}},
	{"board", "boards.md", []string{"port", "baud", "timeout", "force"}},
	{"interface", "interfaces.md#settings", []string{"interface", "tick-source", "clock", "baud", "fifo", "stretch", "aer-active-low", "probe", "flash"}},
	{"own Verilog", "verification.md#your-own-verilog", []string{"rtl", "file", "top", "latency", "model", "define", "timeout"}},
}

func listFlags(cmd *cobra.Command) string {
	var own, sets, inSets []string
	for _, set := range flagSets {
		if !slices.ContainsFunc(set.flags, func(name string) bool { return cmd.Flag(name) == nil }) {
			sets, inSets = append(sets, "*"+set.name+"*"), append(inSets, set.flags...)
		}
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Name == "output" {
			own = slices.Insert(own, 0, "`-o`")
		} else if !slices.Contains(inSets, f.Name) {
			own = append(own, "`--"+f.Name+"`")
		}
	})
	return strings.Join(append(own, sets...), ", ")
}
