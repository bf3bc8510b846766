package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	expansion "mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// TestManualUsage holds all commands in the manual and the help, run or not, to the real commands, flags and targets.
func TestManualUsage(t *testing.T) {
	for _, p := range readManual(t) {
		for _, b := range p.blocks {
			for _, mark := range b.marks {
				assert.Regexp(t, `^(slow|unrun|varies|fails|(file|data)=.+)$`, mark, b.place)
			}
			if b.language != "sh" && b.language != "console" {
				assert.NotRegexp(t, `(?m)^(\$|dendra) `, b.text, "%s must be sh or console", b.place)
			}
			for _, s := range b.steps() {
				if err := checkScript(s.script); err != nil {
					t.Errorf("%s: %v", b.place, err)
				}
			}
		}
		for _, span := range p.spans {
			if err := checkMention(strings.Fields(span)); err != nil {
				t.Errorf("%s: %s: %v", p.path, span, err)
			}
		}
	}
	for _, cmd := range append(newRoot().Commands(), newRoot()) {
		assert.NoError(t, checkScript(cmd.Example), "the help of %s", cmd.Name())
	}
}

func TestManualUsageNoticesMistakes(t *testing.T) {
	for _, script := range []string{
		"dendra walk a", "dendra run", "dendra run a b c", "dendra run a --tick 5", "true && dendra run a --ticks many > b",
		"dendra rtl a", "dendra inspect a --sampling --synapses", "make nothing", "dendra run 'a",
	} {
		require.Error(t, checkScript(script), script)
	}
	for _, span := range []string{"dendra walk", "dendra run --board", "run --board", "--plateau", "make nothing"} {
		assert.Error(t, checkMention(strings.Fields(span)), span)
	}
}

// checkScript runs nothing.
func checkScript(script string) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	variables := &expansion.Config{Env: expansion.ListEnviron(clusterTask)}
	for node := range syntax.Preorder(file) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 {
			continue
		}
		if check := map[string]func([]string) error{"dendra": checkCommand, "make": checkTargets}[call.Args[0].Lit()]; check != nil {
			args, err := expansion.Fields(variables, call.Args[1:]...)
			if err == nil {
				err = check(args)
			}
			if err != nil {
				return fmt.Errorf("%q: %w", args, err)
			}
		}
	}
	return nil
}

// wholeRoot has what cobra adds only when a command runs.
func wholeRoot() *cobra.Command {
	root := newRoot()
	root.InitDefaultCompletionCmd()
	for _, cmd := range append(root.Commands(), root) {
		cmd.InitDefaultHelpFlag()
	}
	return root
}

func checkCommand(args []string) error {
	cmd, args, err := wholeRoot().Find(args)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	if err := cmd.ValidateArgs(cmd.Flags().Args()); err != nil {
		return err
	}
	return cmd.ValidateFlagGroups()
}

// checkMention checks the names in running text, where arguments and values are left out or stand for others.
func checkMention(words []string) error {
	if len(words) == 0 {
		return nil
	}
	if words[0] == "make" {
		return checkTargets(words[1:])
	}
	commands := mentionable
	isCommand := words[0] == "dendra" && len(words) > 1
	if isCommand {
		words = words[1:]
	}
	if !strings.HasPrefix(words[0], "--") && words[0] != "COMMAND" {
		named := slices.IndexFunc(commands, func(c *cobra.Command) bool { return c.Name() == words[0] })
		if named < 0 && isCommand {
			return fmt.Errorf("there is no command %s", words[0])
		} else if named < 0 {
			return nil
		}
		commands = commands[named : named+1]
	}
	for _, word := range words {
		name, isFlag := strings.CutPrefix(word, "--")
		name, _, _ = strings.Cut(name, "=")
		if isFlag && !slices.ContainsFunc(commands, func(c *cobra.Command) bool { return c.Flag(name) != nil }) {
			return fmt.Errorf("there is no flag %s", word)
		}
	}
	return nil
}

var mentionable = wholeRoot().Commands()

// checkTargets checks arguments to make, unless they lead out of the project's own Makefile.
func checkTargets(args []string) error {
	if slices.Contains(args, "-C") || slices.Contains(args, "-f") {
		return nil
	}
	paths, err := filepath.Glob(checkout + "/tools/*.mk")
	if err != nil {
		return err
	}
	var rules []byte
	for _, path := range append(paths, checkout+"/Makefile") {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		rules = append(rules, text...)
	}
	for _, target := range args {
		if strings.Contains(target, "=") {
			break
		}
		if !regexp.MustCompile(`(?m)^([\w-]+ )*` + regexp.QuoteMeta(target) + `( [\w-]+)*:`).Match(rules) {
			return fmt.Errorf("there is no target %s", target)
		}
	}
	return nil
}

func TestMissingArgumentsAreNamed(t *testing.T) {
	for args, message := range map[string]string{
		"freeze": "give NETWORK and STATE", "freeze a": "give STATE", "rtl a": "give -o DIR", "expand a b": `"b" is one too many`,
	} {
		require.ErrorContains(t, checkCommand(strings.Fields(args)), message)
	}
}
