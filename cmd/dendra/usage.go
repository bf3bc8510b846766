package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dendra-hw/dendra/internal/diag"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nsee %s --help", err, cmd.UseLine(), cmd.CommandPath())
}

// arguments accepts between least and most arguments, and wants an output where that flag is required. It names what
// is missing as the usage line does.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, fmt.Errorf("give %s", strings.Join(strings.Fields(cmd.Use)[1+len(args):1+least], " and ")))
		case len(args) > most:
			return usageError(cmd, fmt.Errorf("the argument %q is one too many", args[most]))
		}
		return checkRequiredOutput(cmd)
	}
}

func checkRequiredOutput(cmd *cobra.Command) error {
	output := cmd.Flag("output")
	if output == nil || output.Annotations[cobra.BashCompOneRequiredFlag] == nil {
		return nil
	}
	kind, _ := pflag.UnquoteUsage(output)
	path := output.Value.String()
	if path == "" || kind == "DIR" && path == "-" {
		return usageError(cmd, fmt.Errorf("give -o %s", kind))
	}
	if info, err := os.Stat(path); kind == "DIR" && err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: -o needs a folder", path)
	}
	return nil
}

// flagError is usageError, and suggests a flag for one that was mistyped.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, found := errors.AsType[*pflag.NotExistError](err); found {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		typed, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
		if suggestion := diag.Suggest("--"+typed, slices.Values(names), ""); suggestion != "" && len(typed) > 1 {
			err = fmt.Errorf("%w: %s", err, suggestion)
		}
	}
	return usageError(cmd, err)
}

// addJobs adds the flag that says how many tasks run at once.
func addJobs(cmd *cobra.Command, workers *int) {
	cmd.Flags().IntVarP(workers, "jobs", "j", 0, "run `N` at once (default: one for each processor)")
	*workers = runtime.GOMAXPROCS(0)
}
