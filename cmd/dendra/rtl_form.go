package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/pack"
)

// formFile lists the flags of a folder's interface and package, so that --check needs no more than NETWORK.
const formFile = "form.txt"

var formFlags = append([]string{
	"package", "author", "interface", "tick-source", "clock", "baud", "fifo", "stretch", "aer-active-low", "probe", "flash",
}, hardwareFlagNames...)

// form returns the contents of formFile, which are empty for a bare fabric.
func (c *rtlCommand) form(cmd *cobra.Command) (text []byte) {
	for _, name := range formFlags {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			text = fmt.Appendf(text, "%s %q\n", name, flag.Value)
		}
	}
	return text
}

// save writes the Verilog into dir, and the form into the output folder.
func (c *rtlCommand) save(verilog *rtl.Verilog, dir string, form []byte) error {
	file := rtl.Stamp(formFile, "#", form)
	var obsolete []string
	if form != nil {
		if c.project != "" {
			file.Name = "../" + formFile
		}
		verilog.Extras = append(verilog.Extras, file)
	} else if rtl.CheckOverwrite(dir, []rtl.File{file}) == nil {
		obsolete = []string{formFile} // that of an earlier design
	}
	return verilog.Save(dir, c.force, obsolete...)
}

// recallForm takes the flags that were not given from what is in the folder.
func (c *rtlCommand) recallForm(cmd *cobra.Command) error {
	path := filepath.Join(c.output, formFile)
	text, _ := infile.Text.ReadFile(path) // without it, the files will differ
	for line := range strings.Lines(string(text)) {
		name, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		if value, err := strconv.Unquote(quoted); err == nil && slices.Contains(formFlags, name) && !cmd.Flags().Changed(name) {
			if err := cmd.Flags().Set(name, value); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	dir := c.output
	if c.project != "" {
		dir = filepath.Join(dir, pack.Sources)
	}
	if ports, err := rtl.ReadPorts(dir); err == nil {
		if !cmd.Flags().Changed("top") {
			c.Top = ports.Top
		}
		c.SeedPort, c.NoState, c.Simulation = c.SeedPort || ports.SeedPort, c.NoState || ports.NoState, c.Simulation || ports.Simulation
	}
	return nil
}
