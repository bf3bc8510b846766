package synth

import (
	"context"
	"os"
	"path/filepath"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

// A workshop is a temporary folder in which tools run. Its files have names of our choosing, so no user's path
// ever stands in a script. After the first error it does nothing more.
type workshop struct {
	ctx  context.Context
	dir  string
	last string // the program that ran last
	err  error
}

func newWorkshop(ctx context.Context) *workshop {
	dir, err := os.MkdirTemp("", "dendra-synth-")
	return &workshop{ctx: ctx, dir: dir, err: err}
}

func (w *workshop) close() { _ = os.RemoveAll(w.dir) }

func (w *workshop) write(files ...rtl.File) {
	for _, file := range files {
		if w.err == nil {
			w.err = os.WriteFile(filepath.Join(w.dir, file.Name), file.Text, 0o666)
		}
	}
}

// run returns what a program printed.
func (w *workshop) run(program string, args ...string) (output string) {
	if w.err == nil {
		w.last = program
		output, w.err = tool.Run(w.ctx, w.dir, program, args...)
	}
	return output
}

func (w *workshop) read(name string) (text []byte) {
	if w.err == nil {
		text, w.err = tool.Product(w.last, filepath.Join(w.dir, name))
	}
	return text
}

// garbled takes the error, if any, of reading a program's report.
func (w *workshop) garbled(program string, err error) {
	if w.err == nil && err != nil {
		w.err = &tool.Error{Tool: program, Cause: "wrote a report that cannot be read: " + err.Error()}
	}
}
