package rtl_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/rtl"
)

func ExampleGenerate() {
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
	fmt.Println(verilog.Ports.Inputs, "to", verilog.Ports.Outputs, "with latency", verilog.Ports.Latency)
	fmt.Println("the top is in", verilog.Modules[len(verilog.Modules)-1].Name)
	// Output:
	// [a b] to [ab] with latency 1
	// the top is in lock.v
}
