package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/infile"
)

// openInput opens a file or standard input, and returns the name that messages give it.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, string, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), "standard input", nil
	}
	file, err := os.Open(path)
	return file, path, err
}

// readTable reads a TABLE argument, and returns the name that messages give it.
func readTable(cmd *cobra.Command, path string) (data []byte, name string, err error) {
	if path == "-" {
		data, err = infile.Data.Read(cmd.InOrStdin(), "standard input")
		return data, "standard input", err
	}
	data, err = infile.Data.ReadFile(path)
	return data, path, err
}

// readFlagFile reads the file that a flag names.
func readFlagFile(flag, path string) ([]byte, error) {
	data, err := infile.Text.ReadFile(path)
	if failure, found := errors.AsType[*fs.PathError](err); found {
		return nil, fmt.Errorf("--%s: cannot read %s: %w", flag, path, failure.Err)
	}
	return data, err
}
