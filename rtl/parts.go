package rtl

import (
	"fmt"
	"strings"

	"github.com/dendra-hw/dendra/hw"
)

// What parts of a design are called in reports.
const theNoise, theSharedSums = "the noise generator", "shared partial sums"

func theNeuron(d *hw.Design, neuron int32) string {
	return fmt.Sprintf("neuron %q", d.Neurons[neuron].Name)
}

func pulsesFrom(d *hw.Design, s hw.Source) string {
	return fmt.Sprintf("pulses from %q", groupOf(d.SourceName(s)))
}

func delaysFrom(d *hw.Design, s hw.Source) string {
	return fmt.Sprintf("delays from %q", groupOf(d.SourceName(s)))
}

func groupOf(member string) string {
	group, _, _ := strings.Cut(member, ".")
	return group
}
