// Package link wraps a fabric's Verilog, or a core's, in an interface, from the library in cells/.
package link

import (
	"embed"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtlcore "github.com/dendra-hw/dendra/rtl/core"
)

//go:embed cells *.tmpl
var library embed.FS

// Wrapped is a fabric inside an interface.
type Wrapped struct {
	*rtl.Verilog        // with the interface's modules, its top last; Ports still describes the fabric
	Top          string // the module that has the Config's Ports
}

// Wrap puts an interface around a fabric, which it leaves as it is.
func Wrap(fabric *rtl.Verilog, c link.Config) (*Wrapped, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	ports := fabric.Ports
	if ports.SeedPort {
		return nil, errors.New("an interface has no seed port: set its parameter SEED instead")
	}
	if len(ports.Inputs) != c.Fabric.Inputs || len(ports.Outputs) != c.Fabric.Outputs || ports.Latency != c.Fabric.Latency {
		return nil, errors.New("the interface is set up for another fabric")
	}
	if c.NeedsState() && c.Fabric.State != (link.Probe{Segments: len(ports.Plateaus), Somas: len(ports.Potentials)}) {
		return nil, errors.New("this interface needs the fabric's ports that show its state")
	}
	return newWrapper(ports, c).around(*fabric, "top.v.tmpl"), nil
}

// around adds the top that a template makes, and the cells that it lacks.
func (w wrapper) around(v rtl.Verilog, template string) *Wrapped {
	v.Modules, v.Extras, v.Ports.Interface = slices.Clone(v.Modules), slices.Clone(v.Extras), w.Name
	top := w.render(template)
	for _, cell := range Parts(strings.ReplaceAll(top, w.Prefix, rtl.LibraryPrefix)) {
		name := w.Prefix + cell + ".v"
		if !slices.ContainsFunc(v.Modules, func(f rtl.File) bool { return f.Name == name }) {
			v.Modules = append(v.Modules, stamp(name, strings.ReplaceAll(LibraryFile(cell, ".v"), rtl.LibraryPrefix, w.Prefix)))
		}
	}
	v.Modules = append(v.Modules, stamp(w.Name+".v", aligned(top)))
	if w.Kind == link.APB {
		v.Extras = append(v.Extras, stamp(w.Name+".h", w.render("apb.h.tmpl")))
	}
	return &Wrapped{&v, w.Name}
}

func stamp(name, text string) rtl.File { return rtl.Stamp(name, "//", []byte(text)) }

// LibraryFile is rtl.LibraryFile for the cells of the interfaces and the cores too.
func LibraryFile(cell, extension string) string {
	for _, cells := range []embed.FS{library, rtlcore.Library} {
		if text, err := cells.ReadFile("cells/" + rtl.LibraryPrefix + cell + extension); err == nil {
			return string(text)
		}
	}
	return rtl.LibraryFile(cell, extension)
}

// Parts returns the library cells that some Verilog uses, each after its own parts.
func Parts(verilog string) (cells []string) {
	instance := regexp.MustCompile(`(?m)^ +` + rtl.LibraryPrefix + `(\w+) `)
	for _, match := range instance.FindAllStringSubmatch(verilog, -1) {
		for _, cell := range append(Parts(LibraryFile(match[1], ".v")), match[1]) {
			if !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
