package rtl

import (
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// A counter is an instance of the library's plain counter, with the signals on its ports.
type counter struct {
	hw.Counter
	name                  string
	weights               []int32
	armed, stir, on, fire string
}

// longestReplication keeps a replicated weight below the size at which lint suspects a mistake.
const longestReplication = 128

func (s *shape) counter(c counter) {
	weights, width := c.weights, int(c.Width)+1 // with a sign
	var parts []string
	for from, to := range runs(len(weights), longestReplication, func(i int) bool { return weights[i] == weights[i-1] }) {
		parts = append(parts, fmt.Sprintf("{%d{%s}}", to-from, signed(width, int64(weights[from]))))
	}
	slices.Reverse(parts)
	s.cell(&s.body, "counter", c.name,
		[]Binding{
			Number("INPUTS", len(weights)), Number("BITS", width),
			{"WEIGHTS", concatenation(parts)}, {"THRESHOLD", signed(width, c.Threshold)},
		},
		[]Binding{{"armed_i", c.armed}, {"stir_i", c.stir}, {"on_i", c.on}, {"fire_o", c.fire}})
}
