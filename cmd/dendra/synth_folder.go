package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

// checkFolder refuses to lose someone's work, and is called before the long work too. Names are those of further
// files.
func (s *synthesis) checkFolder(names ...string) error {
	files := slices.Concat(s.verilog.Modules, s.verilog.Extras)
	for _, name := range append(names, rtl.FileList, rtl.PortsFile, synth.ScriptFile, synth.NetlistFile, synth.ModelsFile) {
		files = append(files, rtl.File{Name: name})
	}
	for _, file := range files {
		if path := filepath.Join(s.output, file.Name); isAmong(path, append([]string{s.board, s.pins, s.liberty}, s.args...)) {
			return fmt.Errorf("%s is an input of this command: write to another folder", path)
		}
	}
	if s.force {
		return nil
	}
	earlier := s.earlierProducts()
	files = slices.DeleteFunc(files, func(file rtl.File) bool { return slices.Contains(earlier, file.Name) })
	return adviseForce(rtl.CheckOverwrite(s.output, files))
}

// A product, such as a bitstream, cannot carry a stamp, so the script has a receipt for it.
const receiptStart = "# made "

func receipt(product rtl.File) []byte {
	return fmt.Appendf(nil, "%s%s (checksum %.6x)\n", receiptStart, product.Name, sha256.Sum256(product.Text))
}

// earlierProducts returns those that are still as the folder's last synthesis made them.
func (s *synthesis) earlierProducts() (names []string) {
	script, _ := infile.Text.ReadFile(filepath.Join(s.output, synth.ScriptFile)) // without it there are none
	entries, _ := os.ReadDir(s.output)
	for _, entry := range entries {
		if name := entry.Name(); bytes.Contains(script, []byte(receiptStart+name+" ")) {
			text, err := infile.Data.ReadFile(filepath.Join(s.output, name))
			if err == nil && bytes.Contains(script, bytes.TrimSpace(receipt(rtl.File{Name: name, Text: text}))) {
				names = append(names, name)
			}
		}
	}
	return names
}

// save writes the sources, a netlist, more generated files and products. It removes the products of an earlier
// synthesis, which would pass for this one's.
func (s *synthesis) save(n *synth.Netlist, more []rtl.File, products ...rtl.File) error {
	v, script, stale := s.verilog, slices.Clone(n.Script), s.earlierProducts()
	for _, product := range products {
		script = append(script, receipt(product)...)
		stale = slices.DeleteFunc(stale, func(name string) bool { return name == product.Name })
	}
	v.Extras = slices.Concat(v.Extras,
		[]rtl.File{rtl.Stamp(synth.ScriptFile, "#", script), rtl.Stamp(synth.NetlistFile, "//", n.Verilog)}, products)
	if n.Models != nil {
		v.Extras = append(v.Extras, rtl.Stamp(synth.ModelsFile, "//", n.Models))
	}
	for _, file := range more {
		v.Extras = append(v.Extras, rtl.Stamp(file.Name, "#", file.Text))
	}
	if err := s.checkFolder(); err != nil {
		return err
	}
	s.report.Netlist, s.report.CellTypes = filepath.Join(s.output, synth.NetlistFile), n.Cells
	return v.Save(s.output, true, stale...)
}
