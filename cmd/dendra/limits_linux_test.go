package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tinylib/msgp/msgp"

	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/npy"
)

// A desk is a folder in which a user types commands. It has its own cache and temporary folder.
type desk struct {
	*testing.T
	dir, temporary, cache string
}

func newDesk(t *testing.T) desk {
	d := desk{t, t.TempDir(), t.TempDir(), t.TempDir()}
	d.put("net.yaml", "{inputs: [{name: a}], neurons: [{name: n, lif: {}, synapses: [{from: a}]}]}")
	d.put("in.csv", "tick,input\n1,a\n")
	return d
}

func (d desk) put(name, text string) {
	require.NoError(d, os.MkdirAll(filepath.Dir(filepath.Join(d.dir, name)), 0o777))
	require.NoError(d, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o777))
}

func (d desk) command(line string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.Context(), 3*time.Minute)
	d.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-c", line)
	cmd.Dir, cmd.WaitDelay = d.dir, time.Second
	cmd.Env = append(os.Environ(), "TMPDIR="+d.temporary, "DENDRA_CACHE="+d.cache, "PATH="+filepath.Join(d.dir, "fakes")+":"+os.Getenv("PATH"))
	return cmd
}

// expect runs a line of shell, and checks its exit code and that what it prints matches a pattern.
func (d desk) expect(code int, line, pattern string) {
	d.Helper()
	cmd := d.command(line)
	output, _ := cmd.CombinedOutput()
	said := string(output[:min(len(output), 2000)])
	assert.Equal(d, code, cmd.ProcessState.ExitCode(), "%s\n%s", line, said)
	assert.Regexp(d, pattern, said, line)
	assert.NotRegexp(d, "panic:|fatal error:", said, line)
}

// capped allows 400 MB of memory and 10 s of processor time, which unlike wall time does not depend on other tests.
const capped = "ulimit -d 400000 -t 10; "

func (d desk) refuses(arguments, pattern string) {
	d.Helper()
	d.expect(exitBadInput, capped+"dendra "+arguments, pattern)
}

// readers has a command for each way in which a FILE gets read.
var readers = []string{
	"run FILE", "run net.yaml FILE", "run stdp --resume FILE", "run net.yaml --core FILE", "convert FILE -o out.spk", "expand FILE",
	"freeze stdp FILE -o out.yaml", "import FILE --unit ms", "test FILE --on emu", "load FILE --core core -o out.hex",
	"verify net.yaml --rtl . --file FILE --on icarus", "synth net.yaml --liberty FILE -o out", "synth net.yaml --board FILE -o out",
	"synth net.yaml --board icebreaker --pins FILE -o out", "fit FILE --label y", "fit - --label y < FILE", "classify fitted.yaml FILE",
	"score sequence FILE", "readout net.yaml FILE", "sample FILE", "sample --learn FILE", "infer FILE", "tsp FILE",
	"predict FILE", "predict in.csv --resume FILE", "predict in.csv --network FILE",
}

func TestEveryReaderRefusesAnEndlessFile(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.put("table.csv", "x,y\n1.5,a\n2.5,a\n3.7,a\n7.1,b\n8.2,b\n9.9,b\n")
	d.expect(exitOK, "dendra fit table.csv --label y -o fitted.yaml && dendra rtl net.yaml --target core -o core", "")
	d.put("huge", strings.Repeat("text ", 200))
	require.NoError(t, os.Truncate(filepath.Join(d.dir, "huge"), 1<<36))
	for _, reader := range readers {
		d.refuses(strings.ReplaceAll(reader, "FILE", "huge"), "larger than the limit|not text|more than 16 MiB")
		if !strings.Contains(reader, "--core FILE") { // which would take a device for a board
			d.refuses(strings.ReplaceAll(reader, "FILE", "/dev/zero"), "zero bytes|not text|16 MiB")
		}
	}
	d.put("wired.yaml", "{inputs: [{name: a}], neurons: [{name: n, synapses: [{from: a, weights: huge}]}]}")
	d.refuses("run wired.yaml", "not text")
	d.put("trials.csv", "file,label\nhuge,abc\n")
	d.refuses("score sequence trials.csv", "not text")
	d.put("commas", strings.Repeat("1,", 6<<20))
	for _, reader := range []string{"run net.yaml commas", "fit commas --label y", "tsp commas", "predict commas"} {
		d.refuses(reader, "more than 1048576 fields")
	}
}

func TestNetworksPastALimitAreRefused(t *testing.T) {
	t.Parallel()
	d, aliases := newDesk(t), "a0: &a0 [x]\n"
	for level := range 40 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", level+1, level)
	}
	tree := func(depth int) string {
		text := []byte("neurons: [{name: n")
		for level := range depth {
			text = fmt.Append(text, ", branches: [{name: b", level)
		}
		return string(text) + strings.Repeat("}]", depth+1)
	}
	for _, c := range [][2]string{
		{aliases, "aliases expand to more than"},
		{"inputs: [{name: a, size: 1e12}]", "size cannot be"},
		{"neurons: [{name: n, size: 1000000000000}]", "16777216"},
		{"neurons: [{name: n, size: 4000000, synapses: [{from: n}]}]", "16000000000000 synapses"},
		{"neurons: [{name: n, synapses: [{from: n, delay: 1000000000000000000}]}]", "268435456"},
		{"neurons: [{name: " + strings.Repeat("n", 1<<20) + "}]", "256"},
		{"neurons: [{name: n, pattern: " + strings.Repeat("(", 100_000) + "}]", "65536"},
		{"{inputs: [{name: x, size: 60000}], neurons: [{name: m, htm: {proximal: x, cells: 64, segments: 64}}]}", "segments"},
		{tree(1001), "more than 1000 segments deep"},
		{tree(100_000), "depth"},
	} {
		d.put("large.yaml", c[0])
		d.refuses("compile large.yaml", "(?s)large.yaml:.*"+c[1])
	}
	d.put("dpc.yaml", aliases)
	d.refuses("import dpc.yaml --unit ms", "aliases expand to more than")
	d.refuses("run net.yaml --ticks 1000000000000000000", "from 0 to 1000000000000")
}

func TestLengthsThatLieAreRefused(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for tag, command := range map[string]string{
		"dsgn": "run lie", "vect": "test lie --on emu", "stat": "run stdp --resume lie", "pred": "predict in.csv --resume lie",
	} {
		file, err := container.Format{Tag: tag, Version: 1}.Encode(msgp.Raw("\x81\xa7Network\xdd\xff\xff\xff\xff"))
		require.NoError(t, err)
		d.put("lie", string(file))
		d.refuses(command, "malformed")
	}
	integer := npy.Type{Kind: npy.Unsigned, Size: 8}
	d.put("events.npy", string(npy.Header{Fields: []npy.Field{{Name: "t", Type: integer}, {Name: "i", Type: integer}}, Shape: []int64{1e12}}.AppendTo(nil)))
	d.refuses("run net.yaml events.npy --time-unit tick", "cut short")
	d.put("matrix.npy", string(npy.Header{Fields: []npy.Field{{Type: integer}}, Shape: []int64{1e12, 2}}.AppendTo(nil)))
	d.put("wired.yaml", "{inputs: [{name: a}], neurons: [{name: n, synapses: [{from: a, edges: matrix.npy}]}]}")
	d.refuses("run wired.yaml", "cut short")
	d.refuses("sample matrix.npy", "matrix.npy")
	d.put("header.npy", npy.Magic+"\x02\x00\xff\xff\xff\xff")
	d.refuses("run net.yaml header.npy", "claims to be 4294967295 bytes")
	d.put("late.csv", "tick,input\n1000000000000000000,a\n")
	d.refuses("run net.yaml late.csv", "late.csv:2: .* past the longest run")
	d.put("many.tsp", "TYPE: TSP\nDIMENSION: 1000000000000\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n")
	d.refuses("tsp many.tsp", "many.tsp:2")
	d.put("many.bif", "network n {}\nvariable v { type discrete [1000000000000] {a, b}; }\n")
	d.refuses("infer many.bif", "many.bif:2")
	d.expect(exitOK, `/usr/bin/python3 -c 'import h5py
for name, shape, kind in ("numbers", 10**12, "f4"), ("texts", 1000, "S100000000"):
    with h5py.File(name + ".nir", "w") as file: file.create_dataset("node/x", (shape,), kind, chunks=(1,))'`, "")
	for _, name := range []string{"numbers", "texts"} {
		d.expect(exitBadInput, capped+`PATH=/usr/bin OPENBLAS_NUM_THREADS=1 "$(command -v dendra)" import `+name+".nir --dt 1ms -o out.yaml", "more than 67108864 values")
	}
}

func TestAGzipBombIsRefused(t *testing.T) {
	t.Parallel()
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, _ = packer.Write(bytes.Repeat([]byte("1,0\n"), 1<<18)) // Close reports a failure
	require.NoError(t, packer.Close())
	d := newDesk(t)
	d.put("rows.gz", strings.Repeat(member.String(), 10_000)) // 10 GB
	d.expect(exitOK, "gzip < in.csv | cat - rows.gz > bomb.csv.gz", "")
	d.refuses("run net.yaml bomb.csv.gz", "more than 100 times its size")
	d.refuses("tsp bomb.csv.gz", "more than 16 MiB")
}
