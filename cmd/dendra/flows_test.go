package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

var everyExample = flag.Bool("every-example", false, "take every example through every flow, which takes some minutes")

// TestFlows holds what synthesis makes to a vector of the reference. It follows one bitstream, unless told more.
func TestFlows(t *testing.T) {
	if !*everyExample {
		newFlow(t, "pattern").bitstream("icebreaker")
		return
	}
	table := "| Example | Logic cells | RAM blocks | iCEBreaker, MHz | HX8K, MHz | Area, µm² | Energy per tick | Tiles |\n|---|--:|--:|--:|--:|--:|--:|--:|\n"
	for _, name := range fixtures.Fabrics() {
		t.Run(name, func(t *testing.T) {
			f := newFlow(t, name)
			f.run("dendra", "test", vectorFile, "--on", "gates")
			up5k, hx8k, cells := f.bitstream("icebreaker"), f.bitstream("hx8k"), f.standardCells()
			f.throughUART(up5k, f.file("icebreaker", synth.NetlistFile))
			table += fmt.Sprintf("| %s | %d | %d | %.0f | %.0f | %.0f | %s | %s |\n", name, up5k.Cells.Used, up5k.RAM.Used,
				up5k.MaxMHz, hx8k.MaxMHz, *cells.Area, withPrefix(cells.Power.Energy, "J"), f.tinyTapeout())
		})
	}
	t.Run("core", coreFlows)
	fmt.Print(table)
}

// coreFlows holds a core's netlists and bitstream to a vector. The oscillator clocks them, since no simulator has
// the PLL; nor does icebox_vlog know SPRAM, so the bitstream is the HX8K's.
func coreFlows(t *testing.T) {
	f := newFlow(t, "lif")
	f.run("dendra", "record", f.example, "--ticks", "300", "-o", vectorFile)
	f.run("dendra", "test", vectorFile, "--target", "core", "--on", "gates")
	core := []string{"--target", "core", "--clock", "12MHz", "--flash=false"}
	f.bitstream("hx8k", core...)
	up5k := f.synth(append(core, "--board", "icebreaker", "-o", "icebreaker")...)
	require.Positive(t, up5k.SPRAM.Used)
	f.throughUART(up5k, f.file("icebreaker", synth.NetlistFile))
}

// A flow runs commands for an example, in a folder that has a vector of it.
type flow struct {
	*testing.T
	example, dir string
}

const vectorFile = "directed.vec"

func newFlow(t *testing.T, example string) flow {
	f := flow{t, example, t.TempDir()}
	var recorded recordReport
	require.NoError(t, json.Unmarshal(f.run("dendra", "record", example, "--ticks", "5000", "-o", vectorFile, "--json"), &recorded))
	require.Positive(t, recorded.Spikes, "a netlist shows no plateaus")
	return f
}

func (f flow) run(program string, args ...string) []byte {
	var messages strings.Builder
	cmd := exec.CommandContext(f.Context(), program, args...)
	cmd.Dir, cmd.Stderr = f.dir, &messages
	output, err := cmd.Output()
	require.NoError(f, err, "%s\n%s%s", cmd, output, &messages)
	return output
}

func (f flow) file(folder, name string) rtl.File {
	text, err := os.ReadFile(filepath.Join(f.dir, folder, name))
	require.NoError(f, err)
	return rtl.File{Name: name, Text: text}
}

func (f flow) synth(args ...string) (report synthReport) {
	require.NoError(f, json.Unmarshal(f.run("dendra", append([]string{"synth", f.example, "--json"}, args...)...), &report))
	assert.GreaterOrEqual(f, report.MaxMHz, report.ClockMHz)
	return report
}

// bitstream makes one, turns it back into Verilog, and plays the vector through that.
func (f flow) bitstream(board string, flags ...string) synthReport {
	report := f.synth(append(flags, "--board", board, "-o", board)...)
	f.run("iceunpack", report.Bitstream, "unpacked.asc")
	pins, packaging := filepath.Join(board, report.Top+pinsExtension), map[string]string{"icebreaker": "sg48", "hx8k": "ct256"}[board]
	verilog := f.run("icebox_vlog", "-s", "-d", packaging, "-p", pins, "-n", report.Top, "unpacked.asc")
	f.throughUART(report, rtl.File{Name: "unpacked.v", Text: declareInside(string(verilog))})
	return report
}

// declareInside moves the ports' directions out of a module's header. Only then may icebox_vlog declare them again.
func declareInside(verilog string) []byte {
	start, rest, _ := strings.Cut(verilog, "(")
	ports, body, _ := strings.Cut(rest, ");")
	names := strings.NewReplacer("input ", "", "output ", "").Replace(ports)
	return fmt.Appendf(nil, "%s(%s);\n%s;%s", start, names, strings.ReplaceAll(ports, ",", ";"), body)
}

func (f flow) throughUART(report synthReport, top rtl.File) {
	design := boardtest.Design{
		Top: report.Top, Files: []rtl.File{f.file(filepath.Dir(report.Netlist), synth.ModelsFile), top},
		ClocksPerBit: int(report.ClockMHz * 1e6 / link.DefaultBaud),
	}
	for _, pin := range report.Pins {
		if pin.Port == synth.ResetPort {
			design.High = []string{"rst_ni"}
		}
	}
	f.Run(filepath.Join(filepath.Dir(report.Netlist), top.Name), func(t *testing.T) { // the board runs until this ends
		flow{t, f.example, f.dir}.run("dendra", "test", vectorFile, "--on", "board", "--port", boardtest.Start(t, design))
	})
}

func (f flow) standardCells() synthReport {
	report := f.synth("--liberty", liberty, "-o", "asic")
	require.Positive(f, report.Power.Spikes)
	f.run("dendra", "test", vectorFile, "--on", "verilator", "--rtl", "asic", "--file", report.Netlist, "--model", filepath.Join("asic", synth.ModelsFile))
	return report
}

// tinyTapeout runs a project's own test, and returns its size.
func (f flow) tinyTapeout() []byte {
	f.run("dendra", "rtl", f.example, "--package", tinyTapeout, "-o", "tile")
	assert.Contains(f, string(f.run("make", "-C", "tile/test")), "\nPASS")
	return regexp.MustCompile(`\dx\d`).Find(f.file("tile", "info.yaml").Text)
}
