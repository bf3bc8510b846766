package sim

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

// Verilator returns the back end that runs Verilator, with the flags that simulate fastest.
func Verilator() Simulator { return Simulator{toolchain: verilator{}} }

type verilator struct{}

//go:embed harness/main.cpp
var verilatorMain []byte

func (verilator) Name() string       { return "verilator" }
func (verilator) programs() []string { return []string{"verilator", "make"} }

var (
	verilatorFlags = []string{
		"--cc", "--exe", "--prefix", "Vfabric", "-Mdir", ".", "-Wno-fatal", "--no-MMD", "--no-timing",
		"-O3", "--x-assign", "fast", "--x-initial", "fast", "--noassert",
		"-fno-split", "--gate-stmts", "100000", // a counter's inputs are gathered only inside its ifs
		"--unroll-stmts", "1500", // counters are unrolled, and the much larger noise gates are not
		"--output-split", "200000", "--output-split-cfuncs", "2000", // a C++ compiler chokes on huge functions
	}
	// -O2 and -march=native build more slowly and run no faster; -Os runs a quarter slower.
	makeFlags = []string{"-f", "Vfabric.mk", "OPT_FAST=-O1", "OPT_GLOBAL=-O1"}
)

func (verilator) recipe(u unit) recipe {
	main := verilatorMain
	if u.Core != nil {
		main, u.Top = verilatorStream, u.Interface
	}
	args := append(slices.Clone(verilatorFlags), "--top-module", u.Top, "main.cpp")
	if u.foreign || u.Core != nil { // Verilator has no X, but a missing reset shows when state starts at random
		args = append(args, "--x-assign", "unique", "--x-initial", "unique")
	}
	if u.foreign || !u.Simulation { // with this optimisation, Verilator 5.006 computes some networks of gates wrongly
		args = append(args, "-fno-const-bit-op-tree")
	}
	if u.seed != nil {
		args = append(args, fmt.Sprintf("-GSEED=64'd%d", *u.seed))
	}
	return recipe{
		files: append(programFiles(main), rtl.File{Name: "config.h", Text: macros("#define", u.Ports)}),
		args:  append(args, u.args...),
	}
}

func programFiles(main []byte) []rtl.File {
	return []rtl.File{{Name: "main.cpp", Text: main}, {Name: "library.mk", Text: []byte("# " + strings.Join(makeFlags, " ") + "\n" + libraryRule)}}
}

// Verilate returns a cached program that is made of any Verilog and of C++ that drives its top as the class Vfabric.
func Verilate(ctx context.Context, main []byte, top string, verilog []rtl.File, defines ...string) (string, error) {
	s := Verilator()
	if err := s.Available(); err != nil {
		return "", err
	}
	u := unit{Ports: rtl.Ports{Top: top}, foreign: true}
	for _, define := range defines {
		u.args = append(u.args, "-D"+define)
	}
	for _, file := range verilog {
		u.args = append(u.args, file.Name)
	}
	r := recipe{files: append(programFiles(main), verilog...), args: s.recipe(u).args}
	return cached(s.programs(), r, s.builder(ctx, r))
}

func (v verilator) build(ctx context.Context, dir string, r recipe) (string, error) {
	if _, err := tool.Run(ctx, dir, "verilator", r.args...); err != nil {
		return "", err
	}
	// Verilator's own library takes longer to compile than a small design, so it is cached too.
	classes, err := tool.Product("verilator", filepath.Join(dir, "Vfabric_classes.mk"))
	if err != nil {
		return "", err
	}
	library, err := cached(v.programs(), recipe{args: slices.Concat(verilatorFlags, makeFlags, libraryPart.FindAllString(string(classes), -1))}, func(string) (string, error) {
		archive := filepath.Join(dir, "library.a")
		if err := v.make(ctx, dir, "-f", "library.mk", "library.a"); err != nil {
			return "", err
		}
		_, err := tool.Product("make", archive)
		return archive, err
	})
	if err != nil {
		return "", err
	}
	if err := copyFile(library, filepath.Join(dir, "library.a")); err != nil {
		return "", err
	}
	if err = v.make(ctx, dir, "VK_GLOBAL_OBJS=", "LIBS=library.a", "Vfabric"); err != nil && ctx.Err() == nil {
		evict(library)
	}
	return filepath.Join(dir, "Vfabric"), err
}

var libraryPart = regexp.MustCompile(`\bverilated\w*`)

const libraryRule = "library.a: $(VK_GLOBAL_OBJS)\n\t$(AR) rcs $@ $^\n"

func (verilator) make(ctx context.Context, dir string, args ...string) error {
	_, err := tool.Run(ctx, dir, "make", slices.Concat(makeFlags, []string{"-s", fmt.Sprint("-j", runtime.GOMAXPROCS(0))}, args)...)
	return err
}

func (verilator) launch(built string) []string { return []string{built} }
