package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// This needs Icarus.
func ExampleVerify() {
	design, err := dendra.Read([]byte(`
inputs: [{name: a}, {name: b}]
neurons: [{name: ab, pattern: a then b within 50ms}]`), "net.yaml", compiler.Optimised)
	if err != nil {
		log.Fatal(err)
	}
	const a, b = 0, 1
	job := sim.Job{Compiled: design.Compiled, Input: spike.NewRecording([]spike.Event{spike.At(10, a), spike.At(40, b)}), Ticks: 100}
	report, err := sim.Verify(context.Background(), job, sim.Reference{}, sim.Emulator{}, sim.Icarus())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict, "with", report.Spikes, "spike and", report.Plateaus, "plateau")
	// Output: pass with 1 spike and 1 plateau
}
