package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model"
)

func newFreeze() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "freeze NETWORK STATE -o FILE",
		Short: "Write an ordinary network that holds what a run has learned",
		Long: `Freeze takes a state that "dendra run --save" wrote. The new network learns no more, and runs on every target.
Its tables are written beside it, as NAME.1.csv and so on.`,
		Example: "  dendra run net.yaml training.csv --save net.state\n  dendra freeze net.yaml net.state -o frozen.yaml",
		Args:    arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" || output == "-" {
				return usageError(cmd, errors.New("a frozen network has tables beside it: name its file with -o"))
			}
			return freeze(args[0], args[1], output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the network to `FILE`")
	return cmd
}

func freeze(name, statePath, output string) error {
	network, err := parseNetwork(name, "freeze")
	if err != nil {
		return err
	}
	flat, _, err := network.Elaborate()
	if err != nil {
		return err
	}
	state, err := readState(statePath, flat)
	if err != nil {
		return err
	}
	stem, err := filepath.Abs(strings.TrimSuffix(output, filepath.Ext(output)))
	if err != nil {
		return err
	}
	frozen, tables, err := network.Freeze(state, stem)
	if err != nil {
		return err
	}
	return writeWithTables(frozen, tables, output, append(network.Tables(), name, statePath))
}

func writeWithTables(network *model.Network, tables []model.Table, path string, inputs []string) error {
	out := outputs{inputs: inputs}
	defer out.discard()
	network.RenameTables(func(table string) string { return seenFrom(path, table) })
	text, err := network.YAML()
	if err != nil {
		return err
	}
	if err := out.withTables(path, text, tables); err != nil {
		return err
	}
	return out.commit()
}
