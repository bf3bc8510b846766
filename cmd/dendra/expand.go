package main

import (
	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model"
)

func newExpand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "expand NETWORK [-o FILE]",
		Short:   "Print a network file with each pattern replaced by its tree",
		Example: "  dendra expand pattern\n  dendra expand net.yaml -o trees.yaml",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			network, err := expand(cmd, args[0])
			if err != nil {
				return err
			}
			inputs := args
			network.RenameTables(func(path string) string {
				inputs = append(inputs, path)
				return seenFrom(output, path)
			})
			text, err := network.YAML()
			if err != nil {
				return err
			}
			return writeOutput(output, text, inputs)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the network to `FILE`")
	return cmd
}

func expand(cmd *cobra.Command, name string) (*model.Network, error) {
	network, err := parseNetwork(name, "expand")
	if err != nil {
		return nil, err
	}
	expanded, warnings, err := network.Expand()
	if err != nil {
		return nil, err
	}
	warn(cmd, warnings)
	return expanded, nil
}
