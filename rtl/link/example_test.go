package link_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
)

func ExampleWrap() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	verilog, err := rtl.Generate(design.Design, rtl.Options{Top: "lock", NoState: true})
	if err != nil {
		log.Fatal(err)
	}
	wrapped, err := rtllink.Wrap(verilog, sim.DefaultLink(link.APB, design.Compiled))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(wrapped.Top, "holds", wrapped.Ports.Top)
	// Output: lock__apb holds lock
}
