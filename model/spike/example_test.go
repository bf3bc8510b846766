package spike_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/dendra-hw/dendra/model/spike"
)

// A reader turns times into ticks, puts them in order, and merges those that coincide.
func Example() {
	tick, _ := spike.ParsePeriod("1ms")
	names := []string{"a", "b"}
	recording, err := spike.NewReader(tick, names, nil).Read(strings.NewReader("time_ms,input\n7.5,b\n2,a\n7.9,b\n"), "input.csv")
	if err != nil {
		log.Fatal(err)
	}
	spikes, err := recording.Spikes()
	if err != nil {
		log.Fatal(err)
	}
	defer recording.Close()
	for _, s := range spikes {
		fmt.Println(s.Tick(), names[s.Line()])
	}
	fmt.Println("merged:", recording.Merged)
	// Output:
	// 2 a
	// 7 b
	// merged: 1
}
