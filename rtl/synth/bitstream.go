package synth

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

// A Build is a board top on its way to a bitstream.
type Build struct {
	Netlist *Netlist
	Layout
	Bitstream []byte // nil unless the design fits and meets timing
}

// Fits reports whether the part has enough of everything.
func (l *Layout) Fits() bool { return l.Cells.Fits() && l.RAM.Fits() && l.SPRAM.Fits() && l.DSP.Fits() }

// RAMBits returns the size of all the part's RAM.
func (l *Layout) RAMBits() int64 {
	const blockBits, spramBits = 4 << 10, 256 << 10
	return int64(l.RAM.Available)*blockBits + int64(l.SPRAM.Available)*spramBits
}

// ErrCrowded says that a design has few enough cells for its part, but that the placer found no room for them.
var ErrCrowded = errors.New("the part is too full to place the design")

var (
	unknownPin = regexp.MustCompile(`does not have a pin named '(\w+)'`)
	noRoom     = regexp.MustCompile(`(?i)unable to find (a |legal )?placement|failed to (place|expand region)|unable to place cell`)
)

// Survey checks the part and the pins on a design that has nothing else, and returns what the part offers.
func (t *BoardTop) Survey(ctx context.Context) (*Layout, error) {
	var ports []string
	for i, p := range t.pads {
		ports = append(ports, fmt.Sprintf(`%q: {"direction": "input", "bits": [%d]}`, p.name(), 2+i))
	}
	empty := Netlist{JSON: fmt.Appendf(nil, `{"modules": {"top": {"ports": {%s}, "cells": {}, "netnames": {}}}}`, strings.Join(ports, ","))}
	layout, err := empty.Place(ctx, Placing{Part: t.Part, PCF: t.PCF(), PackOnly: true})
	if strings.Contains(printed(err), "Unsupported package") {
		return nil, fmt.Errorf("the %s does not come in a package %q: correct set_part", t.Device, t.Package)
	}
	if match := unknownPin.FindStringSubmatch(printed(err)); match != nil {
		for _, pin := range t.Pins {
			if pin.Pin == match[1] {
				return nil, diag.Problems{pin.problem(fmt.Sprintf("the %s in the package %s has no I/O pin %s", t.Device, t.Package, pin.Pin), "")}
			}
		}
	}
	return layout, err
}

// printed returns the last words of the tool that caused an error.
func printed(err error) string {
	if failure, found := errors.AsType[*tool.Error](err); found {
		return failure.Output
	}
	return ""
}

// Placements differ by some per cent in clock rate, so a near miss is worth some more.
const (
	mostPlacements = 4
	nearMiss       = 0.9
)

// Build takes the top as far towards a bitstream as it goes, and tells starts of each stage. Offered is from Survey.
func (t *BoardTop) Build(ctx context.Context, offered *Layout, starts func(stage string)) (*Build, error) {
	if err := tool.Require("yosys", "nextpnr-ice40", "icepack"); err != nil {
		return nil, err
	}
	starts("synthesising")
	netlist, err := ICE40.Map(ctx, t.Circuit)
	if err != nil {
		return nil, err
	}
	if n := netlist.Count(); n.RAMs > 0 && offered.RAM.Available == 0 { // nextpnr would crash
		return &Build{Netlist: netlist, Layout: Layout{Cells: Use{max(n.LUTs, n.FlipFlops), offered.Cells.Available}, RAM: Use{Used: n.RAMs}}}, nil
	}
	placing := Placing{Part: t.Part, PCF: t.PCF(), MHz: t.MHz(), PackOnly: true}
	packed, err := netlist.Place(ctx, placing)
	if err != nil {
		return nil, err
	}
	b := &Build{Netlist: netlist, Layout: *packed}
	if !b.Fits() {
		return b, nil
	}
	starts("placing and routing")
	for placing.PackOnly, placing.Seed = false, 1; b.MHz < placing.MHz; placing.Seed++ {
		if placing.Seed > mostPlacements || placing.Seed > 1 && b.MHz < nearMiss*placing.MHz {
			return b, nil
		}
		placed, err := netlist.Place(ctx, placing)
		if noRoom.MatchString(printed(err)) {
			return b, ErrCrowded
		} else if err != nil {
			return nil, err
		}
		if placed.MHz > b.MHz {
			b.Layout = *placed
		}
	}
	w := newWorkshop(ctx)
	defer w.close()
	w.write(rtl.File{Name: layoutFile, Text: b.ASC})
	w.run("icepack", layoutFile, bitstreamFile)
	b.Bitstream = w.read(bitstreamFile)
	return b, w.err
}

const bitstreamFile = "bitstream.bin"
