package nir

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/dendra-hw/dendra/internal/npy"
	"github.com/dendra-hw/dendra/internal/tool"
)

// Magic starts every HDF5 file.
const Magic = "\x89HDF\r\n\x1a\n"

// The limits of a file.
const (
	mostValues = 1 << 26
	mostDepth  = 200 // of HDF5 groups; a nested graph takes two
)

//go:embed dump.py
var dumpScript string

// The exit codes of dump.py.
const (
	exitBadFile = 65
	exitNoH5py  = 69
)

// A folder is an HDF5 group.
type folder struct {
	folders map[string]*folder
	arrays  map[string]array
}

// An array is an HDF5 dataset of numbers or of texts, in C order.
type array struct {
	shape   shape
	numbers []float64
	texts   []string
}

func newFolder() *folder { return &folder{map[string]*folder{}, map[string]array{}} }

func (f *folder) put(path []string, a array) {
	for _, name := range path[:len(path)-1] {
		if f.folders[name] == nil {
			f.folders[name] = newFolder()
		}
		f = f.folders[name]
	}
	f.arrays[path[len(path)-1]] = a
}

// text returns the one text that a dataset holds, or nothing.
func (f *folder) text(name string) string {
	if texts := f.arrays[name].texts; len(texts) == 1 {
		return texts[0]
	}
	return ""
}

// readHDF5 has the first Python with h5py read the group /node of a file.
func readHDF5(ctx context.Context, path string) (*folder, error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	watch, err := tool.Watch("h5py", end)
	if err != nil {
		return nil, err
	}
	defer watch.Stop()
	missing := &tool.Error{Tool: "h5py", Cause: "works in no Python on the PATH: install the package python3-h5py, or run pip install h5py"}
	for _, python := range pythons() {
		var said tool.Tail
		cmd := tool.Command(ctx, "", python, "-c", dumpScript, path, strconv.Itoa(mostValues), strconv.Itoa(mostDepth))
		cmd.Stderr = &said
		dump, err := cmd.Output()
		switch code := cmd.ProcessState.ExitCode(); {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err == nil:
			return decodeDump(bytes.NewReader(dump))
		case code == exitBadFile:
			return nil, fmt.Errorf("this is not a readable NIR file: %s", said.Last(1))
		case code != exitNoH5py:
			missing.Output += fmt.Sprintf("%s failed: %v: %s\n", python, err, said.Last(1))
		}
	}
	return nil, missing
}

// pythons lists every Python on the PATH: a version manager often hides the one that the system installs packages for.
func pythons() (found []string) {
	for _, name := range []string{"python3", "python"} {
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(path) {
				found = append(found, path)
			}
		}
	}
	return found
}

func decodeDump(dump *bytes.Reader) (*folder, error) {
	root := newFolder()
	for dump.Len() > 0 {
		path, pathErr := decodeArray(dump)
		value, valueErr := decodeArray(dump)
		if err := cmp.Or(pathErr, valueErr); err != nil || len(path.texts) == 0 {
			return nil, &tool.Error{Tool: "h5py", Cause: fmt.Sprint("gave no list of arrays: ", err)}
		}
		root.put(path.texts, value)
	}
	return root, nil
}

func decodeArray(dump *bytes.Reader) (a array, err error) {
	h, err := npy.ReadHeader(dump)
	if err != nil {
		return a, err
	}
	item := h.Fields[0].Type
	if !item.IsFloat() && !item.IsText() || item.Size == 0 {
		return a, errors.New("an array has neither real numbers nor texts")
	}
	if h.Items() > int64(dump.Len()/item.Size) {
		return a, io.ErrUnexpectedEOF
	}
	data := make([]byte, h.Items()*int64(item.Size))
	if err := npy.ReadFull(dump, data); err != nil {
		return a, err
	}
	for _, n := range h.Shape {
		a.shape = append(a.shape, int(n))
	}
	if item.IsFloat() {
		a.numbers = make([]float64, h.Items())
		item.Floats(a.numbers, data, item.Size)
		return a, nil
	}
	for text := range slices.Chunk(data, item.Size) {
		a.texts = append(a.texts, item.Text(text))
	}
	return a, nil
}
