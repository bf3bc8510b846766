package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/internal/outfile"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// outputs are the files that a command writes. They appear together when it has succeeded.
type outputs struct {
	inputs  []string // paths that must not be overwritten
	paths   []string
	files   []*outfile.File
	packers []*gzip.Writer
	scratch []io.Closer // needed until they are written
	stdout  bool        // one of them goes there
}

// create starts a file. It returns otherwise if the path is empty, and standard output for "-".
func (o *outputs) create(path string, otherwise io.Writer) (io.Writer, error) {
	switch path {
	case "":
		o.stdout = o.stdout || otherwise == os.Stdout
		return otherwise, nil
	case "-":
		o.stdout = true
		return os.Stdout, nil
	}
	if isAmong(path, o.inputs) || sameFile(path, "/dev/stdin") {
		return nil, errIsInput(path)
	}
	for _, earlier := range o.paths {
		if sameFile(path, earlier) || outfile.Resolve(path) == outfile.Resolve(earlier) && path != os.DevNull {
			return nil, fmt.Errorf("%s is named for two outputs: give each its own file", path)
		}
	}
	file, err := outfile.Create(path, 0o666)
	if err != nil {
		return nil, err
	}
	o.paths, o.files = append(o.paths, path), append(o.files, file)
	return file, nil
}

// text is create for a file that is packed if its name ends with .gz.
func (o *outputs) text(path string, otherwise io.Writer) (io.Writer, error) {
	file, err := o.create(path, otherwise)
	if _, gzipped := spike.FormatOf(path); err != nil || !gzipped {
		return file, err
	}
	packer := gzip.NewWriter(file)
	o.packers = append(o.packers, packer)
	return packer, nil
}

// csv is text for rows that have no binary form.
func (o *outputs) csv(path, rows string, otherwise io.Writer) (io.Writer, error) {
	if format, _ := spike.FormatOf(path); format != spike.CSV {
		return nil, fmt.Errorf("%s are written as CSV: end the name of %s with .csv or .csv.gz", rows, path)
	}
	return o.text(path, otherwise)
}

// inputSpikes starts a file of input for a network, in the format of its name. It returns nil if the path is empty.
func (o *outputs) inputSpikes(path string, network *model.Flat) (*spike.Writer, error) {
	if path == "" {
		return nil, nil
	}
	return (&spikeFileFlags{output: path}).create(o, spike.Legend{Tick: network.Tick, Heading: spike.InputHeading, Names: network.Inputs})
}

// table starts a file that goes with a network file. Since the user did not choose its name, it replaces only a table
// of the network that is itself being replaced.
func (o *outputs) table(path, network string) (io.Writer, error) {
	file, err := o.create(path, nil)
	if _, statErr := os.Lstat(path); err != nil || statErr != nil {
		return file, err
	}
	text, _ := infile.Text.ReadFile(network) // without it, there are no tables
	if old, err := model.Parse(text, network); err != nil || !isAmong(path, old.Tables()) {
		return nil, fmt.Errorf("will not overwrite %s, which is no table of an earlier %s: remove it, or write to another file", path, network)
	}
	return file, nil
}

// withTables writes a network file and its tables.
func (o *outputs) withTables(path string, text []byte, tables []model.Table) error {
	file, err := o.create(path, nil)
	if err != nil {
		return err
	}
	_, _ = file.Write(text) // commit reports a failure
	for _, table := range tables {
		if file, err = o.table(table.Path, path); err != nil {
			return err
		}
		_, _ = file.Write(table.Data)
	}
	return nil
}

// picture starts a file for a figure, and returns the function that draws it. With an empty path, that does nothing.
func (o *outputs) picture(path string) (draw func(figure func() plot.Figure) error, err error) {
	if path == "" {
		return func(func() plot.Figure) error { return nil }, nil
	}
	format, err := plot.FormatOf(path)
	if err != nil {
		return nil, err
	}
	file, err := o.create(path, nil)
	return func(figure func() plot.Figure) error { return figure().Write(file, format) }, err
}

// spare refuses a flag that names a file which the command reads, unless it is the flag that gave the file.
func spare(cmd *cobra.Command, givenBy string, inputs ...string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != givenBy && isAmong(flag.Value.String(), inputs) {
			err = errIsInput(flag.Value.String())
		}
	})
	return err
}

func errIsInput(path string) error {
	return fmt.Errorf("%s is an input of this command: write to another file", path)
}

func isAmong(path string, others []string) bool {
	return sameFile(path, path) && slices.ContainsFunc(others, func(other string) bool { return sameFile(path, other) })
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// reportTo returns where a report goes: standard output, unless one of the files does.
func (o *outputs) reportTo(cmd *cobra.Command) io.Writer {
	if o.stdout {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

func (o *outputs) commit() error {
	for _, packer := range o.packers {
		if err := packer.Close(); err != nil {
			return err
		}
	}
	return outfile.Commit(o.files...)
}

func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
	for _, scratch := range o.scratch {
		_ = scratch.Close()
	}
}

// makeFolderFor makes the folder of a file that a fresh checkout is to hold.
func makeFolderFor(path string) error { return os.MkdirAll(filepath.Dir(path), 0o777) }

// writeOutput writes a command's one file.
func writeOutput(path string, data []byte, inputs []string) error {
	out := outputs{inputs: inputs}
	defer out.discard()
	file, err := out.create(path, os.Stdout)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return out.commit()
}

// seenFrom returns the path by which an output file finds another. What goes to standard output may be saved anywhere.
func seenFrom(output, path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	folder, _ := filepath.Abs(filepath.Dir(output))
	if relative, err := filepath.Rel(folder, absolute); err == nil && output != "" && output != "-" {
		return relative
	}
	return absolute
}
