package outfile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// Commit puts files in their places, but none unless all have been written in full.
//
// No system renames several files at once. So the earlier files step aside, from the last to the second, and then the
// new ones come in order. A kill in between leaves some of the old files or some of the new, never a mix. The first is
// never missing, and the last is there only with all the others.
func Commit(files ...*File) error { return commit(files, os.Rename) }

type move struct {
	*File
	from, to string
}

func commit(files []*File, rename func(from, to string) error) error {
	var aside, arriving []move
	for _, f := range files {
		if err := f.Close(); err != nil {
			return err
		}
		if _, err := os.Lstat(f.target); !errors.Is(err, fs.ErrNotExist) && (len(arriving) > 0 || f.temporary == "") {
			aside = append(aside, move{f, f.target, hiddenBeside(f.target)})
		}
		if f.temporary != "" {
			arriving = append(arriving, move{f, f.temporary, f.target})
		}
	}
	slices.Reverse(aside)
	moves := slices.Concat(aside, arriving)
	for done, m := range moves {
		if err := m.fail(rename(m.from, m.to)); err != nil {
			if done <= len(aside) { // or else the first file is new, and the old ones would make a mix with it
				undo(moves[:done])
			}
			return err
		}
	}
	for _, m := range aside {
		_ = os.Remove(m.to) // a hidden file misleads nobody
	}
	return nil
}

func undo(moves []move) {
	for _, m := range slices.Backward(moves) {
		_ = os.Rename(m.to, m.from) // the error that led here is the one to report
	}
}
