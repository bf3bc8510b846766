package outfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var names = []string{"first", "middle", "obsolete", "last"}

// prepare fills a folder with old files, and starts the new ones. Show returns a letter for each name.
func prepare(t *testing.T) (dir string, files []*File, show func() string) {
	dir = t.TempDir()
	for _, name := range names {
		path := filepath.Join(dir, name)
		require.NoError(t, os.WriteFile(path, []byte("o"), 0o666))
		f := Removal(path)
		if name != "obsolete" {
			var err error
			f, err = Create(path, 0o666)
			require.NoError(t, err)
			_, err = f.Write([]byte("n"))
			require.NoError(t, err)
		}
		files = append(files, f)
	}
	return dir, files, func() (letters string) {
		for _, name := range names {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			letters += string(append(text, '-')[0])
		}
		return letters
	}
}

func TestAKillAtAnyMomentLeavesNoMix(t *testing.T) {
	dir, files, show := prepare(t)
	var seen []string
	require.NoError(t, commit(files, func(from, to string) error {
		seen = append(seen, show())
		return os.Rename(from, to)
	}))
	assert.Equal(t, []string{"oooo", "ooo-", "oo--", "o---", "n---", "nn--", "nn-n"}, append(seen, show()))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 3)
}

func TestAFileThatCannotBeReplacedLeavesAllAsTheyWere(t *testing.T) {
	for _, stuck := range names {
		dir, files, show := prepare(t)
		err := commit(files, func(from, to string) error {
			if filepath.Base(from) == stuck || filepath.Base(to) == stuck {
				return os.ErrPermission
			}
			return os.Rename(from, to)
		})
		require.ErrorContains(t, err, "cannot write "+filepath.Join(dir, stuck))
		assert.Equal(t, "oooo", show())
	}
}
