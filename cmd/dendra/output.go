package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dendra-hw/dendra/internal/outfile"
	"github.com/dendra-hw/dendra/internal/report/plot"
)

// count writes a number with its noun.
func count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// outputs are the files that a command writes. They appear together when it has succeeded.
type outputs struct {
	inputs  []string // paths that must not be overwritten
	paths   []string
	files   []*outfile.File
	scratch []io.Closer // needed until they are written
}

// create starts a file. It returns otherwise if the path is empty, and standard output for "-".
func (o *outputs) create(path string, otherwise io.Writer) (io.Writer, error) {
	switch path {
	case "":
		return otherwise, nil
	case "-":
		return os.Stdout, nil
	}
	for _, input := range o.inputs {
		if sameFile(path, input) {
			return nil, fmt.Errorf("%s is an input of this command: write to another file", path)
		}
	}
	for _, earlier := range o.paths {
		if sameFile(path, earlier) || filepath.Clean(path) == filepath.Clean(earlier) && path != os.DevNull {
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

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

func (o *outputs) commit() error {
	for _, file := range o.files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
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
