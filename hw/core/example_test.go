package core_test

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw/core"
)

// One function names the fields of a record, and both packs and unpacks it.
func ExampleCursor() {
	type synapse struct{ target, weight int32 }
	fields := func(c *core.Cursor, s *synapse) {
		core.Unsigned(c, &s.target, 8)
		core.Signed(c, &s.weight, 4)
	}
	table := core.Table{Name: "synapses", Width: 12, Depth: 16}
	fields(&core.Cursor{Record: table.Append(), Packs: true}, &synapse{target: 0x2a, weight: -1})

	var unpacked synapse
	fields(&core.Cursor{Record: table.At(0)}, &unpacked)
	fmt.Printf("%x holds %+v\n", table.At(0), unpacked)
	// Output: [f2a] holds {target:42 weight:-1}
}
