// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File takes the place of its path when it is committed.
type File struct {
	file      *os.File
	path      string // as it was given
	target    string // where that leads; empty if the file is written in place
	temporary string // its name until then; empty for a removal
	unnamed   bool   // it has yet to get that name
	err       error  // of the first write that failed
}

var errReadOnly = errors.New("the file is read-only")

// Create starts a file. A device or pipe, such as /dev/stdout, is written in place.
func Create(path string, mode fs.FileMode) (_ *File, err error) {
	f := &File{path: path}
	switch info, statErr := os.Stat(path); {
	case statErr == nil && !info.Mode().IsRegular() || filepath.Dir(path) == "/dev":
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return f, f.fail(err)
	case statErr == nil && info.Mode()&0o222 == 0: // renaming would not mind
		return nil, f.fail(errReadOnly)
	case statErr == nil:
		mode = info.Mode().Perm()
	}
	f.target = Resolve(path)
	f.temporary = hiddenBeside(f.target)
	if f.file, f.unnamed = createUnnamed(filepath.Dir(f.target), mode); !f.unnamed {
		f.file, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	return f, f.fail(err)
}

// Removal returns the absence of a file, to be committed with the files that make it obsolete.
func Removal(path string) *File { return &File{path: path, target: path} }

func hiddenBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".dendra-"+rand.Text())
}

// Resolve returns the one name for all paths that lead to a file, which need not exist yet.
func Resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		folder, name := filepath.Split(path)
		if folder, err = filepath.EvalSymlinks(cmp.Or(folder, ".")); err != nil {
			return path
		}
		resolved = filepath.Join(folder, name)
	}
	absolute, _ := filepath.Abs(resolved)
	return cmp.Or(absolute, resolved)
}

// fail keeps the first error, under the name that the user knows.
func (f *File) fail(err error) error {
	if err != nil && f.err == nil {
		f.err = fmt.Errorf("cannot write %s: %w", f.path, cmp.Or(errors.Unwrap(err), err))
	}
	return f.err
}

// Write adds to the file. Once a write has failed, the file cannot be committed.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.fail(err)
}

// Close ends the writing, and frees the descriptor of a file that is committed later.
func (f *File) Close() error {
	if f.file != nil {
		if f.unnamed {
			_ = f.fail(giveName(f.file, f.temporary))
		}
		_, f.file = f.fail(f.file.Close()), nil
	}
	return f.err
}

// Discard drops the file, unless it has been committed.
func (f *File) Discard() {
	if _ = f.file.Close(); f.temporary != "" {
		_ = os.Remove(f.temporary)
	}
}

// Write writes a whole file.
func Write(path string, data []byte, mode fs.FileMode) error {
	f, err := Create(path, mode)
	if err != nil {
		return err
	}
	defer f.Discard()
	_, _ = f.Write(data) // Commit reports a failure
	return Commit(f)
}
