// Package infile reads whole files into memory, unless they are larger than any real one.
package infile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dendra-hw/dendra/internal/container"
)

// A Limit is the most bytes of a kind of file. dendra's own binary files have theirs wherever they turn up.
type Limit int64

// The limits.
const (
	Text   Limit = 256 << 20 // networks, Verilog, libraries of cells
	Data   Limit = 1 << 30   // tables, manifests, NIR graphs
	Binary Limit = 8 << 30   // designs, vectors, states
)

// ReadFile is os.ReadFile within the limit.
func (l Limit) ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return l.Read(file, path)
}

const firstBytes = 512

var errZeros = errors.New("it starts with nothing but zero bytes")

// Read is io.ReadAll within the limit. It refuses a regular file by its size, before it reads much.
func (l Limit) Read(source io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(source, firstBytes))
	if err != nil || len(data) < firstBytes {
		return data, err
	}
	if container.Holds(data) {
		l = Binary
	}
	tooLarge := &fs.PathError{Op: "read", Path: name, Err: fmt.Errorf("it is larger than the limit of %d MiB", l>>20)}
	size := sizeOf(source)
	switch {
	case size > int64(l):
		return nil, tooLarge
	case bytes.Equal(data, make([]byte, firstBytes)): // a device, or what a crash left of a file
		return nil, &fs.PathError{Op: "read", Path: name, Err: errZeros}
	}
	all := bytes.NewBuffer(append(make([]byte, 0, size+bytes.MinRead), data...))
	if _, err := all.ReadFrom(io.LimitReader(source, int64(l)+1-firstBytes)); err != nil {
		return nil, err
	} else if int64(all.Len()) > int64(l) {
		return nil, tooLarge
	}
	return all.Bytes(), nil
}

// sizeOf returns 0 for a stream.
func sizeOf(source io.Reader) int64 {
	if file, ok := source.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}
