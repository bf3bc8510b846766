package synth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/diag"
)

func (b Block) has(pin Pin) bool {
	return slices.ContainsFunc(b.Ports, func(p link.Port) bool { return p.Name == pin.Port && pin.Bit < p.Bits })
}

func (b Block) bitOf(pin Pin) (Bit, *diag.Problem) {
	var names []string
	for _, port := range b.Ports {
		names = append(names, port.Name)
	}
	i := slices.Index(names, pin.Port)
	if i < 0 {
		return Bit{}, new(pin.problem(fmt.Sprintf("the design has no port %q", pin.Port),
			diag.Suggest(pin.Port, slices.Values(names), "it has "+portList(b.Ports))))
	}
	bit := Bit{b.Ports[i], pin.Bit}
	switch {
	case pin.Bit >= bit.Bits:
		return bit, new(pin.problem(fmt.Sprintf("%s has no bit %d", pin.Port, pin.Bit), fmt.Sprintf("its last is %d", bit.Bits-1)))
	case bit.Bits > 1 && !pin.indexed:
		return bit, new(pin.problem(fmt.Sprintf("%s has %d bits", pin.Port, bit.Bits), fmt.Sprintf("give each a line, from %s[0]", pin.Port)))
	}
	return bit, nil
}

func portList(ports []link.Port) string {
	var names []string
	for _, port := range ports {
		if port.Bits > 1 {
			port.Name += fmt.Sprintf("[%d:0]", port.Bits-1)
		}
		names = append(names, port.Name)
	}
	return strings.Join(names, ", ")
}

// bundles lists the first signal of each group that works only as a whole.
var bundles = []link.Signal{
	link.Clock, link.Reset, link.CommandData, link.ReportData, link.SpikeAddress, link.TickRequest, link.BusSelect,
	link.Receive, link.SensorAddress, link.Overflow, link.Detect, link.FlashSelect,
}

func bundleOf(s link.Signal) link.Signal {
	i, found := slices.BinarySearch(bundles, s)
	if !found {
		i--
	}
	return bundles[i]
}

// carriers lists the signals that can bring spikes in, and those that can show them outside.
var carriers = [2][]link.Signal{
	{link.CommandData, link.BusWriteData, link.Receive, link.SensorAddress, link.SensorRequest},
	{link.ReportData, link.SpikeAddress, link.SpikeRequest, link.BusReadData, link.Interrupt, link.Transmit, link.Detect, link.DetectEach},
}

// essential returns the bundles without which the design would stand still.
func (b Block) essential() map[link.Signal]bool {
	hosted := b.Link == nil || b.Link.Ticks == link.HostTicks || b.Link.Core != nil && !b.Link.Core.Flash
	return map[link.Signal]bool{
		link.CommandData: hosted, link.TickRequest: hosted, link.Receive: hosted,
		link.BusSelect:   true, // nothing else takes its reports
		link.FlashSelect: true,
	}
}

// checkReach refuses pins with which the design could not work, since synthesis would quietly remove what nothing
// reaches or sees. Named holds the bits that have a pin, or that are idle on purpose.
func (b Block) checkReach(pads []pad, named map[Bit]bool) error {
	for i, way := range []string{"in", "out"} {
		carries := func(p link.Port) bool { return slices.Contains(carriers[i], p.Signal) }
		if !slices.ContainsFunc(pads, func(p pad) bool { return carries(p.bit.Port) }) {
			return fmt.Errorf(`no pin lets spikes %s: give --pins a file with lines "set_io PORT PIN" for %s`, way,
				portList(slices.DeleteFunc(slices.Clone(b.Ports), func(p link.Port) bool { return !carries(p) })))
		}
	}
	used := b.essential()
	for _, p := range pads {
		used[bundleOf(p.bit.Signal)] = true
	}
	var lacking []string
	for _, port := range b.Ports {
		if port.Input && used[bundleOf(port.Signal)] {
			lacking = append(lacking, unnamed(port, named)...)
		}
	}
	if len(lacking) > 0 {
		return fmt.Errorf(`the design needs a pin for %s: give each a line "set_io PORT PIN", or "set_io PORT none" to leave it idle`,
			strings.Join(lacking, ", "))
	}
	return nil
}

// unnamed lists a port's bits that no line names, or the port if that is all of them.
func unnamed(port link.Port, named map[Bit]bool) (names []string) {
	for _, bit := range BitsOf(port) {
		if !named[bit] {
			names = append(names, bit.String())
		}
	}
	if len(names) == port.Bits {
		return []string{portList([]link.Port{port})}
	}
	return names
}
