package main

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim/cosim"
)

func newCosim() *cobra.Command {
	var design designFlags
	var clients string
	cmd := &cobra.Command{
		Use:     "cosim NETWORK",
		Short:   "Serve the emulator clock by clock, in MessagePack on standard input and output",
		Example: "  dendra cosim --clients .    # writes the Python client and the SystemVerilog scoreboard",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if (clients == "") == (len(args) == 0) {
				return usageError(cmd, errors.New("give either a NETWORK or --clients"))
			}
			if clients != "" {
				return writeClients(clients)
			}
			network, err := design.load(cmd, args[0])
			if err != nil {
				return err
			}
			if err := needFabric("cosim", network); err != nil {
				return err
			}
			return cosim.Serve(network.Compiled, eagerInput(), cmd.OutOrStdout())
		},
	}
	design.register(cmd)
	cmd.Flags().StringVar(&clients, "clients", "", "write the Python client and the DPI-C scoreboard into `DIR`")
	return cmd
}

func writeClients(dir string) error {
	clients, err := cosim.Clients()
	if err != nil {
		return err
	}
	entries, err := fs.ReadDir(clients, ".")
	if err != nil {
		return err
	}
	var files []rtl.File
	for _, entry := range entries {
		text, err := fs.ReadFile(clients, entry.Name())
		if err != nil {
			return err
		}
		commentMark := "//"
		if filepath.Ext(entry.Name()) == ".py" {
			commentMark = "#"
		}
		files = append(files, rtl.Stamp(entry.Name(), commentMark, text))
	}
	return rtl.SaveFiles(dir, files, false)
}
