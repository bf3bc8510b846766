package main

import (
	"cmp"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// liberty comes with Debian's package qflow-tech-osu018.
const liberty = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

func TestMain(m *testing.M) { testscript.Main(withOneCache{m}, map[string]func(){"dendra": main}) }

// withOneCache runs the tests with a cache that starts empty, so that they build Verilator's library just once.
type withOneCache struct{ *testing.M }

func (m withOneCache) Run() int {
	cache, err := os.MkdirTemp("", "dendra-cache-")
	if err := cmp.Or(err, os.Setenv("DENDRA_CACHE", cache)); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DENDRA_CACHE", os.Getenv("DENDRA_CACHE"))
			env.Setenv("QUICK_BUILD", "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0") // as MAKEFLAGS, for a short run under Verilator
			env.Setenv("ROOT", root)
			env.Setenv("LIBERTY", liberty)
			env.Setenv("DENDRA_DATA", os.Getenv("DENDRA_DATA"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace, "python": python},
	})
}

// exits runs a program and checks its exit code: exits CODE PROGRAM ARGUMENT...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); failed {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d", code)
	}
}

// python runs the Python that has cocotb and msgpack.
func python(ts *testscript.TestScript, mustFail bool, args []string) {
	program, err := findPython()
	ts.Check(err)
	if err := ts.Exec(strings.TrimSpace(string(program)), args...); (err != nil) != mustFail {
		ts.Fatalf("python ended with the error %v", err)
	}
}

var findPython = sync.OnceValues(exec.Command("../../tools/python.sh").Output)

// replace edits a file: replace FILE OLD NEW
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}
