package sim

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/dendra-hw/dendra/rtl"
)

// The design under test with the signals on its ports, which the benches for Icarus share with those that users get.
var (
	//go:embed harness/fabric.vh
	fabricInstance string
	//go:embed harness/stream.vh
	streamInstance string
)

// fitBench returns a bench from harness/ as one file that stands alone, for a design with some ports and the given
// list of parameters, which may be empty.
func fitBench(bench []byte, ports rtl.Ports, parameters string) []byte {
	includes := strings.NewReplacer("`include \"fabric.vh\"\n", fabricInstance, "`include \"stream.vh\"\n", streamInstance)
	return fmt.Appendf(macros("`define", ports), "`define DENDRA_PARAMETERS %s\n\n%s", parameters, includes.Replace(string(bench)))
}

// macros returns the definitions that fit a harness to a design's ports. Each starts with the given directive.
func macros(directive string, p rtl.Ports) []byte {
	var text strings.Builder
	define := func(name, value string) { fmt.Fprintf(&text, "%s DENDRA_%s %s\n", directive, name, value) }
	width := func(names []string) string { return fmt.Sprint(max(1, len(names))) }
	if p.Core != nil {
		if define("TOP", p.Interface); p.Core.Flash {
			define("FLASH", "1")
		}
		if p.Core.Sensor != 0 {
			define("SENSOR", "1")
		}
		return []byte(text.String())
	}
	define("TOP", p.Top)
	define("INPUTS", width(p.Inputs))
	define("OUTPUTS", width(p.Outputs))
	define("SEGMENTS", width(p.Plateaus))
	if len(p.Plateaus) > 0 {
		define("PLATEAUS", "1")
	}
	if len(p.Potentials) > 0 {
		define("MEMBRANES", width(p.Potentials))
		define("LATENCY", fmt.Sprint(p.Latency))
	}
	if p.SeedPort {
		define("SEED_PORT", "1")
	}
	return []byte(text.String())
}
