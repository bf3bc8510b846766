package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// files returns the contents of the desk and of its temporary folder.
func (d desk) files() map[string]string {
	files := map[string]string{}
	for _, dir := range []string{d.dir, d.temporary} {
		require.NoError(d, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				var data []byte
				data, err = os.ReadFile(path)
				files[path] = string(data)
			}
			return err
		}))
	}
	return files
}

// fails is expect for a command that must leave every file as it was.
func (d desk) fails(code int, line, pattern string) {
	d.Helper()
	before := d.files()
	d.expect(code, line, pattern)
	assert.Equal(d, before, d.files(), line)
}

func (d desk) withSamples() desk {
	d.put("busy.yaml", "neurons: [{name: n, size: 50, threshold: 0, refractory: 1}]")
	d.put("table.csv", "x,y\n1.5,a\n2.5,a\n3.7,a\n7.1,b\n8.2,b\n9.9,b\n")
	d.put("cities.csv", "x,y\n0,0\n0,1\n1,1\n2,0\n")
	d.put("weights.csv", "0,1\n1,0\n")
	d.put("notes.csv", "symbol\na\nb\na\n")
	d.put("out.csv", "an earlier result")
	return d
}

func TestAFullDiskLeavesEveryFileAsItWas(t *testing.T) {
	t.Parallel()
	d := newDesk(t).withSamples()
	d.expect(exitOK, "dendra rtl or -o rtl && dendra record or -o or.vec", "")
	for _, command := range []string{
		"run sequence -o out.csv", "run sequence -o out.npz", "run sequence --vcd out.vcd", "run stdp --ticks 9 --save out.csv",
		"compile sequence -o out.csv", "record or -o out.csv", "report or -o out.csv", "convert in.csv out.spk", "schema -o out.csv",
		"expand pattern -o out.csv", "fit table.csv --label y -o out.csv", "test or.vec --on emu --junit out.csv", "rtl lif -o rtl",
		"cosim --clients .", "tsp cities.csv --plot out.svg", "sample weights.csv -o out.csv", "predict notes.csv --save out.csv",
	} {
		d.fails(exitBadInput, "ulimit -f 0; dendra "+command, "file too large")
	}
	// Here some of the files fit.
	d.fails(exitBadInput, "ulimit -f 3; dendra rtl lif -o rtl", "cannot write rtl/.*: file too large")
	d.fails(exitBadInput, "ulimit -f 3; dendra run sequence -o out.csv --plot out.svg", "cannot write out.svg: file too large")
}

func TestOutputThatIsLostIsNoSuccess(t *testing.T) {
	t.Parallel()
	d := newDesk(t).withSamples()
	d.expect(exitOK, "dendra record or -o or.vec", "")
	for _, command := range []string{
		"--help", "examples", "examples or", "experiment", "run or", "verify or --on emu", "compile or", "inspect lif", "schema",
		"test or.vec --on emu", "fuzz --on emu --count 1", "tsp cities.csv", "sample weights.csv", "predict notes.csv",
	} {
		d.fails(exitBadInput, "dendra "+command+" > /dev/full", "no space left")
	}
	d.fails(exitBadInput, "dendra run busy.yaml --ticks 1000000000 --stats out.csv | head -1", "tick,neuron\n")
	d.fails(exitBadInput, "exec 3> >(true); wait $!; dendra run or --on icarus --stats out.csv >&3", "")
}

func TestAKillLeavesNoFileAndNoTool(t *testing.T) {
	t.Parallel()
	d := newDesk(t).withSamples()
	d.put("fakes/vvp", "#!/bin/sh\nexec sleep 100")
	before, cache := d.files(), "DENDRA_CACHE="+d.cache
	cmd := d.command("exec dendra run sequence --on icarus -o out.csv --plateaus new.csv")
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool { return slices.Contains(processesWith(cache), "sleep") }, time.Minute, 20*time.Millisecond)
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
	assert.Eventually(t, func() bool { return len(processesWith(cache)) == 0 }, 10*time.Second, 20*time.Millisecond)
	assert.Equal(t, before, d.files())
}

func TestABrokenToolNeverPasses(t *testing.T) {
	t.Parallel()
	for _, use := range [][2]string{
		{"iverilog", "verify net.yaml --on icarus"}, {"vvp", "verify net.yaml --on icarus"},
		{"vvp", "run net.yaml in.csv --on icarus --target core -o out.csv"},
		{"verilator", "run net.yaml in.csv --on verilator -o out.csv"},
		{"yosys", "synth net.yaml --family ice40 -o out"}, {"yosys", "run net.yaml in.csv --on gates -o out.csv"},
		{"yosys", "prove or"}, {"nextpnr-ice40", "synth or --board icebreaker -o out"},
	} {
		for _, fake := range []struct{ script, patience, want string }{
			{"echo out of luck >&2; exit 1", "1m", "out of luck"},
			{"kill -SEGV $$", "1m", "segmentation fault"},
			{"echo all is well", "1m", "ended|yosys|nextpnr"},
			{"sleep 100 & wait", "300ms", "has not finished in 300ms"},
		} {
			d := newDesk(t).withSamples()
			d.put("fakes/"+use[0], "#!/bin/sh\n"+fake.script)
			d.fails(exitTool, fmt.Sprintf("ulimit -c 0; DENDRA_TOOL_TIMEOUT=%s dendra %s", fake.patience, use[1]), fake.want)
			assert.Eventually(t, func() bool { return len(processesWith("DENDRA_CACHE="+d.cache)) == 0 }, 10*time.Second, 20*time.Millisecond)
		}
	}
}

func TestRunsShareACacheThatMendsItself(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const verify = "dendra verify {} --on icarus"
	d.expect(exitOK, "printf '%s\\n' or and or and or or | xargs -P 6 -I {} "+verify, "")
	entries, err := filepath.Glob(filepath.Join(d.cache, "*"))
	require.NoError(t, err)
	require.Len(t, entries, 2)
	for _, entry := range entries {
		require.NoError(t, os.Truncate(entry, 1000))
	}
	d.fails(exitTool, strings.ReplaceAll(verify, "{}", "or"), "ended before the run did")
	d.fails(exitOK, strings.ReplaceAll(verify, "{}", "or"), "")
}

func TestNoInputIsOverwritten(t *testing.T) {
	t.Parallel()
	d := newDesk(t).withSamples()
	d.put("wired.yaml", "{inputs: [{name: a, size: 2}], neurons: [{name: n, size: 2, synapses: [{from: a, weights: weights.csv}]}]}")
	d.expect(exitOK, "ln -s in.csv link.csv && dendra compile net.yaml --target core -o core.design && dendra rtl or -o rtl && "+
		"dendra rtl net.yaml --target core -o core && dendra record or -o or.vec && dendra run stdp --ticks 9 --save a.state && dendra predict notes.csv --save b.state", "")
	for _, command := range []string{
		"run net.yaml in.csv -o link.csv", "run net.yaml - -o in.csv < in.csv", "run net.yaml --stats ./net.yaml", "run wired.yaml -o weights.csv",
		"compile wired.yaml -o weights.csv", "report wired.yaml -o weights.csv", "convert in.csv link.csv", "expand net.yaml -o net.yaml",
		"record net.yaml in.csv -o in.csv", "run net.yaml --core core.design -o core.design", "load net.yaml --core core -o core/ports.json",
		"load net.yaml --core core -o net.yaml", "test or.vec --rtl rtl --junit rtl/dendra_fabric.v", "test . --on emu --junit or.vec",
		"run stdp --resume a.state -o a.state", "freeze stdp a.state -o a.state", "fit table.csv --label y -o table.csv",
		"sample weights.csv -o weights.csv", "sample --learn weights.csv -o weights.csv", "tsp cities.csv --save cities.csv",
		"predict notes.csv -o notes.csv", "predict notes.csv --resume b.state -o b.state",
	} {
		d.fails(exitBadInput, "dendra "+command, "is an input of this command")
	}
	d.fails(exitBadInput, `dendra run sequence -o new.csv --plateaus "$PWD/new.csv"`, "named for two outputs")
	d.fails(exitBadInput, "chmod a-w out.csv; dendra run sequence -o out.csv", "cannot write out.csv: the file is read-only")
}

func TestANameThatDendraChoosesNeverTakesAUsersFile(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const freeze, synth = "dendra freeze stdp a.state -o frozen.yaml", "dendra synth small.yaml --family ecp5 -o out"
	d.expect(exitOK, "dendra run stdp --ticks 9 --save a.state && "+freeze+" && "+freeze+" && rm frozen.yaml", "")
	d.fails(exitBadInput, freeze, "will not overwrite .*frozen.*, which is no table of an earlier frozen.yaml")

	d.put("small.yaml", "{inputs: [{name: a}], neurons: [{name: n, synapses: [{from: a}]}]}")
	d.put("out/netlist.json", "a user's own")
	d.fails(exitBadInput, synth, "will not overwrite out/netlist.json")
	d.expect(exitOK, synth+" --force && "+synth, "")

	d.put("wave.gtkw", "a user's own")
	d.expect(exitOK, "dendra run or --vcd wave.vcd && cat wave.gtkw", "a user's own")
}
