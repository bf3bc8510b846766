package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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
		case cmd.ValidateRequiredFlags() != nil:
			value, _ := pflag.UnquoteUsage(cmd.Flag("output"))
			return usageError(cmd, fmt.Errorf("give -o %s", value))
		}
		return nil
	}
}

// addJobs adds the flag that says how many tasks run at once.
func addJobs(cmd *cobra.Command, workers *int) {
	cmd.Flags().IntVarP(workers, "jobs", "j", 0, "run `N` at once (default: one for each processor)")
	*workers = runtime.GOMAXPROCS(0)
}
