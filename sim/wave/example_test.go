package wave_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/wave"
)

func ExampleWriter() {
	network, _, err := model.Load([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml")
	if err != nil {
		log.Fatal(err)
	}
	var vcd strings.Builder
	out := wave.NewWriter(&vcd, network, "dendra")
	out.Begin(0, nil)
	err = out.Write(10, []spike.Event{spike.At(3, 0)}, &spike.Trace{})
	if err == nil {
		err = out.End(10)
	}
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(vcd.String()) {
		if strings.HasPrefix(line, "$var") || strings.HasPrefix(line, "#") {
			fmt.Print(line)
		}
	}
	// Output:
	// $var wire 1 s0 a $end
	// $var wire 1 s1 b $end
	// $var wire 1 s2 spike $end
	// $var wire 1 s3 a $end
	// #0
	// #3
	// #4
	// #10
}
