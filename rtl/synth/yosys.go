// Package synth takes Verilog through Yosys to a netlist, and on through nextpnr to an iCE40 bitstream or through
// OpenSTA to the figures of a standard-cell design.
package synth

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/dendra-hw/dendra/rtl"
)

// A Circuit is Verilog with a top module.
type Circuit struct {
	Top   string
	Files []rtl.File
	// UltraPlus has an iCE40's SPRAM hold a core's large tables, and its DSPs multiply.
	UltraPlus bool
}

// A Family is a kind of FPGA, named as in Yosys's synth_ commands.
type Family string

// The families.
const (
	ICE40  Family = "ice40"
	ECP5   Family = "ecp5"
	Xilinx Family = "xilinx"
)

// A Netlist is one flat module of a technology's cells.
type Netlist struct {
	Top     string
	Script  []byte // that made it
	Verilog []byte
	JSON    []byte
	Models  []byte         // Verilog of the cells, for iCE40 and standard cells
	Cells   map[string]int // by type

	instances map[string]instance
}

// An instance is a cell of a netlist, as Yosys's JSON has it.
type instance struct {
	Type       string
	Directions map[string]string `json:"port_directions"`
}

// The files of a synthesis.
const (
	ScriptFile  = "synth.ys"
	NetlistFile = "netlist.v"
	ModelsFile  = "cells.v"
	JSONFile    = "netlist.json"
)

// Map synthesises a circuit for a family.
func (f Family) Map(ctx context.Context, c Circuit) (*Netlist, error) {
	w := newWorkshop(ctx)
	defer w.close()
	n := w.synthesise(c, f.Script(c))
	if f == ICE40 { // without this, the models are SystemVerilog
		n.Models = append([]byte("`define NO_ICE40_DEFAULT_ASSIGNMENTS\n"), w.read(ModelsFile)...)
	}
	return n, w.err
}

// Script returns the Yosys script that Map runs.
func (f Family) Script(c Circuit) []byte {
	command := fmt.Sprintf("synth_%s -top %s", f, c.Top)
	switch f {
	case ICE40:
		if c.UltraPlus {
			command = fmt.Sprintf("hierarchy -top %s\nsetattr -set ram_style \"huge\" *__core_store*/m:*\n%s -dsp", c.Top, command)
		}
		command += "\nwrite_file " + ModelsFile + " +/ice40/cells_sim.v"
	case Xilinx: // the netlist becomes part of the user's design, so it needs no pads
		command += " -flatten -noiopad -noclkbuf"
	}
	return script(c, command)
}

// script surrounds the commands that map a circuit with those that read it and write the netlist.
func script(c Circuit, mapping string) []byte {
	var text strings.Builder
	for _, file := range c.Files {
		fmt.Fprintln(&text, "read_verilog", file.Name)
	}
	fmt.Fprintf(&text, `%s
# Modules that were kept apart for mapping may now dissolve.
%s
hierarchy -top %s -purge_lib
write_json %s
# Simulators are much faster on single wires than on vectors that are driven bit by bit.
splitnets
opt_clean -purge
write_verilog -noattr -simple-lhs %s
`, mapping, dissolve, c.Top, JSONFile, NetlistFile)
	return []byte(text.String())
}

const dissolve = `setattr -mod -unset keep_hierarchy
setattr -unset keep_hierarchy
flatten
delete t:$scopeinfo`

func (w *workshop) synthesise(c Circuit, script []byte) *Netlist {
	w.write(c.Files...)
	w.write(rtl.File{Name: ScriptFile, Text: script})
	w.run("yosys", "-q", "-s", ScriptFile)
	n := &Netlist{Top: c.Top, Script: script, Verilog: w.read(NetlistFile), JSON: w.read(JSONFile), Cells: map[string]int{}}
	var design struct {
		Modules map[string]struct{ Cells map[string]instance }
	}
	if w.err == nil {
		w.garbled("yosys", json.Unmarshal(n.JSON, &design))
	}
	n.instances = design.Modules[c.Top].Cells
	for _, cell := range n.instances {
		n.Cells[cell.Type]++
	}
	return n
}

// Files returns what a simulator needs.
func (n *Netlist) Files() []rtl.File {
	return []rtl.File{{Name: ModelsFile, Text: n.Models}, {Name: NetlistFile, Text: n.Verilog}}
}

// Counts sums up the cells of an FPGA netlist.
type Counts struct {
	LUTs      int `json:"luts"`
	FlipFlops int `json:"flip_flops"`
	Carries   int `json:"carry_cells"`
	RAMs      int `json:"ram_cells"` // blocks, and tables used as RAM or shift registers
	DSPs      int `json:"dsp_cells,omitempty"`
}

// Count sorts the cells by what the families call them.
func (n *Netlist) Count() (c Counts) {
	for counter, pattern := range map[*int]string{
		&c.LUTs:      `^(SB_)?LUT\d$|^INV$`,
		&c.FlipFlops: `^SB_DFF|^TRELLIS_FF$|^FD[RSCP]E`,
		&c.Carries:   `CARRY|^CCU2`,
		&c.RAMs:      `^(SB_(SP)?|U)?RAM|DPR?16|PDPW|^SRL`,
		&c.DSPs:      `^SB_MAC|^MULT18|^DSP48`,
	} {
		kind := regexp.MustCompile(pattern)
		for name, cells := range n.Cells {
			if kind.MatchString(name) {
				*counter += cells
			}
		}
	}
	return c
}
