package main

import (
	"errors"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/internal/diag"
)

func newExamples() *cobra.Command {
	var input bool
	cmd := &cobra.Command{
		Use:       "examples [NAME]",
		Short:     "List the built-in examples, or print one",
		Example:   "  dendra examples sequence > net.yaml\n  dendra examples sequence --input > input.csv",
		Args:      arguments(0, 1),
		ValidArgs: fixtures.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && input {
				return usageError(cmd, errors.New("--input needs the name of an example"))
			}
			if len(args) == 0 {
				defer cmd.PrintErrln("\nrun one with \"dendra run NAME\", or start your own from \"dendra examples NAME > net.yaml\"")
				return listExamples(columns(cmd.OutOrStdout()))
			}
			example, found := fixtures.Find(args[0])
			if !found {
				return fmt.Errorf("there is no example %q: %s", args[0],
					diag.Suggest(args[0], slices.Values(fixtures.Names()), `"dendra examples" lists them`))
			}
			text := example.Network
			if input {
				text = example.Input
			}
			_, err := cmd.OutOrStdout().Write(text)
			return err
		},
	}
	cmd.Flags().BoolVar(&input, "input", false, "print the example's input instead of its network")
	return cmd
}

func listExamples(table *tabwriter.Writer) error {
	for _, name := range fixtures.Names() {
		example, _ := fixtures.Find(name)
		fmt.Fprintf(table, "%s\t%s\n", name, example.Summary)
	}
	return table.Flush()
}
