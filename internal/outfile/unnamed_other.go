//go:build !linux

package outfile

import (
	"errors"
	"io/fs"
	"os"
)

func createUnnamed(string, fs.FileMode) (_ *os.File, ok bool) { return nil, false }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
