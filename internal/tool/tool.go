// Package tool runs outside programs, so that they and their children end when their context does.
package tool

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// An Error says that an outside program is missing or failed.
type Error struct {
	Tool   string
	Cause  string
	Output string // the end of what it printed
}

func (e *Error) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s\n%s", e.Tool, e.Cause, e.Output))
}

// packages gives the name under which package managers know a program, where that differs from its own.
var packages = map[string]string{
	"vvp": "iverilog", "yosys-abc": "yosys", "sta": "opensta",
	"icepack": "fpga-icestorm", "iceunpack": "fpga-icestorm", "icebox_vlog": "fpga-icestorm",
}

// Require checks that the programs are installed.
func Require(names ...string) error {
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			return &Error{Tool: name, Cause: fmt.Sprintf("is not on the PATH: install the package %s", cmp.Or(packages[name], name))}
		}
	}
	return nil
}

// Command prepares a program to run in dir.
func Command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	endWithChildren(cmd)
	return cmd
}

// Run runs a program in dir, and returns the end of what it printed.
func Run(ctx context.Context, dir, name string, args ...string) (string, error) {
	if err := Require(name); err != nil {
		return "", err
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	watch, err := Watch(name, end)
	if err != nil {
		return "", err
	}
	defer watch.Stop()
	var output Tail
	cmd := Command(ctx, dir, name, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if dir != "" {
		// A compiler that is killed leaves its files behind. The path is relative, since Yosys's ABC fails on one with a
		// space, and without a terminal hangs on a long one.
		cmd.Env = append(cmd.Environ(), "TMPDIR=.")
	}
	err = cmd.Run()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return output.String(), &Error{name, "failed: " + err.Error(), output.Last(30)}
	}
	return output.String(), nil
}

// Product reads a file that a program should have made, and blames the program if it is missing or empty.
func Product(name, path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if len(data) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return nil, &Error{Tool: name, Cause: "ended without making " + filepath.Base(path)}
	}
	return data, err
}

// A Tail keeps the end of what is written to it.
type Tail struct {
	mutex sync.Mutex
	text  []byte
}

const tailBytes = 1 << 20

func (t *Tail) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.text = append(t.text, p...); len(t.text) > 2*tailBytes {
		t.text = bytes.Clone(t.text[len(t.text)-tailBytes:])
	}
	return len(p), nil
}

func (t *Tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.text)
}

// Last returns the last lines.
func (t *Tail) Last(lines int) string {
	all := strings.Split(strings.TrimSpace(t.String()), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "\n")
}
