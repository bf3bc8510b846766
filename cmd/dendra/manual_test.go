package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"
	expansion "mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

// clusterTask is what Slurm would set.
const clusterTask = "SLURM_ARRAY_TASK_ID=1"

var wholeManual = flag.Bool("whole-manual", false, "run the manual's slow blocks too, which takes some minutes")

// TestManualRuns follows each page from top to bottom in a folder of its own. testdata/manual/README.md has the rules.
func TestManualRuns(t *testing.T) {
	for _, p := range readManual(t) {
		t.Run(p.name(), func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			r.prepare(p)
			for _, b := range p.blocks {
				require.NoError(t, r.follow(b), b.place)
			}
			if r.lackedData {
				t.Skip("DENDRA_DATA is not set")
			}
		})
	}
}

func TestManualRunsNoticeMistakes(t *testing.T) {
	r := newReader(t)
	for _, b := range []block{
		{language: "sh", text: "dendra run absent.yaml | cat\ntrue"},
		{language: "sh", text: "dendra load and --port /dev/ttyUSB1"},
		{language: "sh", text: "dendra run and", marks: []string{"fails"}},
		{language: "console", text: "$ echo 1\n2\n"},
		{language: "console", text: "$ echo 1; echo 2\n1\n"},
		{language: "console", text: "$ echo 1 cell\n...\n2 gates\n", marks: []string{"varies"}},
		{language: "yaml", text: "neurons: [{name: n, pattern: absent}]"},
	} {
		require.Error(t, r.follow(b), b.text)
	}
}

// A step is a script, and in a console block what it prints.
type step struct{ script, output string }

func (b block) steps() (steps []step) {
	switch b.language {
	case "sh":
		return []step{{script: b.text}}
	case "console":
		for _, part := range regexp.MustCompile(`(?m)^\$ `).Split(b.text, -1)[1:] {
			script, output, _ := strings.Cut(part, "\n")
			steps = append(steps, step{script, output})
		}
	}
	return steps
}

// A reader does what a page says.
type reader struct {
	*testing.T
	dir, port   string
	environment expansion.Environ
	lackedData  bool
}

func newReader(t *testing.T) *reader {
	variables := append(os.Environ(), "LIBERTY="+liberty, clusterTask)
	return &reader{T: t, dir: t.TempDir(), environment: expansion.ListEnviron(variables...)}
}

func (r *reader) write(name string, text []byte) {
	path := filepath.Join(r.dir, name)
	require.NoError(r, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(r, os.WriteFile(path, text, 0o666))
}

// prepare gives a page the files that it shows, and those that it takes for granted.
func (r *reader) prepare(p chapter) {
	example, _ := fixtures.Find("sequence")
	r.write("net.yaml", example.Network)
	r.write("input.csv", example.Input)
	for _, b := range p.blocks {
		for _, mark := range b.marks {
			if name, isFile := strings.CutPrefix(mark, "file="); isFile {
				r.write(name, []byte(b.text))
			}
		}
	}
	fixture, err := txtar.ParseFile(filepath.Join("testdata", "manual", p.name()+".txtar"))
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	require.NoError(r, err)
	for _, file := range fixture.Files {
		r.write(file.Name, file.Data)
	}
	_, err = r.run(string(fixture.Comment))
	require.NoError(r, err)
}

// run returns what a script prints on either stream.
func (r *reader) run(script string) (string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	require.NoError(r, err)
	terminal, err := os.Create(filepath.Join(r.TempDir(), "terminal"))
	require.NoError(r, err)
	defer terminal.Close()
	shell, err := interp.New(interp.Dir(r.dir), interp.Env(r.environment), interp.StdIO(nil, terminal, terminal),
		interp.Params("-e", "-o", "pipefail"), interp.CallHandler(r.onSimulatedBoard))
	require.NoError(r, err)
	failure := shell.Run(r.Context(), file)
	printed, err := os.ReadFile(terminal.Name())
	require.NoError(r, err)
	if failure != nil {
		failure = fmt.Errorf("%s\n%s%w", script, printed, failure)
	}
	return string(printed), failure
}

func (r *reader) follow(b block) error {
	if b.has("unrun") || b.has("slow") && !*wholeManual || !r.fetchData(b) {
		return nil
	}
	if b.language == "yaml" && strings.Contains("\n"+b.text, "\nneurons:") {
		r.write("block.yaml", []byte(b.text))
		_, err := r.run("dendra compile block.yaml")
		return err
	}
	steps := b.steps()
	for i, s := range steps {
		printed, err := r.run(s.script)
		switch mustFail := b.has("fails") && i == len(steps)-1; {
		case err != nil && !mustFail:
			return err
		case err == nil && mustFail:
			return fmt.Errorf("%s does not fail", s.script)
		case b.language == "console" && !transcript(s.output, b.has("varies")).MatchString(printed):
			return fmt.Errorf("%s prints\n%sand not\n%s", s.script, printed, s.output)
		}
	}
	return nil
}

// fetchData copies the public files that a block needs, and reports whether it could.
func (r *reader) fetchData(b block) bool {
	for _, mark := range b.marks {
		name, isData := strings.CutPrefix(mark, "data=")
		if !isData {
			continue
		}
		folder := os.Getenv("DENDRA_DATA")
		if folder == "" {
			r.lackedData = true
			return false
		}
		data, err := os.ReadFile(filepath.Join(folder, "data", name))
		require.NoError(r, err)
		r.write(filepath.Base(name), data)
	}
	return true
}

// transcript matches printed output. A line of three dots stands for any lines.
func transcript(output string, numbersVary bool) *regexp.Regexp {
	pattern := ""
	for line := range strings.Lines(output) {
		switch {
		case line == "...\n":
			pattern += `(.*\n)*`
		case numbersVary:
			pattern += regexp.MustCompile(`\d+(\\\.\d+)?`).ReplaceAllLiteralString(regexp.QuoteMeta(line), `[\d.]+`)
		default:
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile("^" + pattern + "$")
}

// onSimulatedBoard keeps commands from real devices: iceprog starts a simulation, and serial ports lead to that.
func (r *reader) onSimulatedBoard(_ context.Context, args []string) (_ []string, err error) {
	if args[0] == "iceprog" {
		return []string{"true"}, r.startBoard(filepath.Join(r.dir, args[len(args)-1]))
	}
	for i, arg := range args {
		if strings.Contains(arg, "/dev/tty") || i > 0 && args[i-1] == "--port" {
			if args[i] = r.port; r.port == "" {
				return nil, fmt.Errorf("no iceprog has put anything behind %s", arg)
			}
		}
	}
	return args, nil
}

// startBoard runs the Verilog that an iCEBreaker's bitstream was made from.
func (r *reader) startBoard(bitstream string) error {
	dir := filepath.Dir(bitstream)
	ports, err := rtl.ReadPorts(dir)
	_, missing := os.Stat(bitstream)
	list, unlisted := os.ReadFile(filepath.Join(dir, rtl.FileList))
	if err := errors.Join(err, missing, unlisted); err != nil {
		return err
	}
	design := boardtest.Design{High: []string{"rst_ni"}, ClocksPerBit: link.DefaultClockHz / link.DefaultBaud}
	if ports.Core != nil {
		design.High, design.ClocksPerBit = append(design.High, "flash_data_i"), int(ports.Core.ClockHz/link.DefaultBaud)
	}
	for name := range strings.FieldsSeq(string(list)) {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		design.Top, design.Files = strings.TrimSuffix(name, ".v"), append(design.Files, rtl.File{Name: name, Text: text})
	}
	r.port = boardtest.Start(r, design)
	return nil
}
