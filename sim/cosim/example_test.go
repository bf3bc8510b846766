package cosim_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/tinylib/msgp/msgp"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/sim/cosim"
)

func ExampleServe() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	var requests []byte
	for _, inputs := range [][]any{{0}, {1}, {}, {}, {7}} {
		requests, err = msgp.AppendIntf(requests, []any{"step", inputs})
		if err != nil {
			log.Fatal(err)
		}
	}
	var answers bytes.Buffer
	err = cosim.Serve(design.Compiled, bytes.NewReader(requests), &answers)
	if err != nil {
		log.Fatal(err)
	}
	for reader := msgp.NewReader(&answers); ; {
		answer, err := reader.ReadIntf()
		if err != nil {
			break
		}
		fmt.Println(answer)
	}
	// Output:
	// [<nil> []]
	// [<nil> []]
	// [<nil> []]
	// [<nil> [0]]
	// [step: there is no input 7: the design has 2 <nil>]
}
