package synth

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dendra-hw/dendra/rtl"
)

// A Part is an iCE40 device in a package, both named as nextpnr does.
type Part struct {
	Device  string
	Package string
}

// isUltraPlus reports whether the part has SPRAM and DSPs.
func (p Part) isUltraPlus() bool { return strings.HasPrefix(p.Device, "up") }

// The parts of the built-in boards.
var (
	HX8K = Part{"hx8k", "ct256"}
	UP5K = Part{"up5k", "sg48"}
)

// Placing says how to fit a netlist into a part.
type Placing struct {
	Part
	PackOnly bool    // count the cells, which is quick and works even if they do not fit
	Seed     int     // of the placer; 0 for nextpnr's own
	MHz      float64 // the clock rate to aim for; 0 for nextpnr's own
	PCF      []byte  // the pins; nil to leave them to the placer
}

// A Use is how much of a resource a design takes.
type Use struct {
	Used      int `json:"used"`
	Available int `json:"available"`
}

// Fits reports whether there is enough.
func (u Use) Fits() bool { return u.Used <= u.Available }

// A Layout is a netlist in a part. If it was only packed, it has nothing but its uses.
type Layout struct {
	Cells, RAM   Use // logic cells, and blocks of 4 kbit
	SPRAM, DSP   Use
	MHz          float64  // the highest clock rate
	CriticalPath []string // the nets of the slowest path between registers, in order
	ASC          []byte   // the configuration, as text
}

// The files of a placement.
const (
	pinsFile   = "pins.pcf"
	layoutFile = "layout.asc"
	usageFile  = "usage.json"
)

// Place packs, places and routes an iCE40 netlist.
func (n *Netlist) Place(ctx context.Context, p Placing) (*Layout, error) {
	w := newWorkshop(ctx)
	defer w.close()
	w.write(rtl.File{Name: JSONFile, Text: n.JSON}, rtl.File{Name: pinsFile, Text: p.PCF})
	w.run("nextpnr-ice40", p.arguments()...)
	layout, err := readUsage(w.read(usageFile))
	if w.garbled("nextpnr-ice40", err); w.err == nil && !p.PackOnly {
		layout.ASC = w.read(layoutFile)
	}
	return layout, w.err
}

func (p Placing) arguments() []string {
	args := []string{"-q", "--" + p.Device, "--package", p.Package, "--json", JSONFile, "--report", usageFile}
	if p.PCF != nil {
		args = append(args, "--pcf", pinsFile)
	}
	if p.PackOnly {
		return append(args, "--pack-only")
	}
	if p.Seed != 0 {
		args = append(args, "--seed", fmt.Sprint(p.Seed))
	}
	if p.MHz != 0 {
		args = append(args, "--freq", fmt.Sprint(p.MHz))
	}
	return append(args, "--timing-allow-fail", "--asc", layoutFile)
}

func readUsage(text []byte) (*Layout, error) {
	var report struct {
		Uses  map[string]Use `json:"utilization"` //nolint:misspell // nextpnr's word
		Fmax  map[string]struct{ Achieved float64 }
		Paths []struct {
			From, To string
			Path     []struct{ Net string }
		} `json:"critical_paths"`
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return nil, err
	}
	layout := &Layout{
		Cells: report.Uses["ICESTORM_LC"], RAM: report.Uses["ICESTORM_RAM"], SPRAM: report.Uses["ICESTORM_SPRAM"], DSP: report.Uses["ICESTORM_DSP"],
	}
	for _, clock := range report.Fmax { // a DSP without registers adds a constant one
		layout.MHz = min(cmp.Or(layout.MHz, clock.Achieved), clock.Achieved)
	}
	for _, path := range report.Paths {
		for _, hop := range path.Path {
			if path.From == path.To && path.From != "<async>" && hop.Net != "" {
				layout.CriticalPath = append(layout.CriticalPath, hop.Net)
			}
		}
	}
	return layout, nil
}
