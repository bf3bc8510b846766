package pack_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/pack"
	"github.com/dendra-hw/dendra/rtl/synth"
)

func ExampleNewTile() {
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
	tile, err := pack.NewTile(pack.Design{
		Verilog: verilog, Block: synth.Fabric(verilog), Size: rtl.Estimate(design.Design), ClockHz: 1000, Tick: design.Network.Tick,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tile.Top, "takes", tile.Tiles, "tiles; it needs a UART:", tile.Serial())
	// Output: tt_um_lock takes 1x1 tiles; it needs a UART: false
}
