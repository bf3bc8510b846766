package pattern_test

import (
	"fmt"
	"log"

	"github.com/dendra-hw/dendra/model/pattern"
)

// keys is a network of single inputs, whose durations are plain ticks.
type keys struct{}

func (keys) Source(name string, _ int) pattern.Source {
	return pattern.Source{Reference: name, Group: name, Count: 1}
}

func (keys) Ticks(duration string, _ int) (ticks int32) {
	if _, err := fmt.Sscan(duration, &ticks); err != nil {
		log.Fatal(err)
	}
	return ticks
}

func (keys) Fail(_ int, message, _ string) { log.Fatal(message) }
func (keys) Warn(_ int, message, _ string) { log.Print(message) }

func ExampleExpand() {
	soma := pattern.Expand("(a and b) then c within 50", pattern.Timing{Delay: 1, Window: 100, Volley: 5}, keys{})
	fmt.Println("the soma hears", soma.Sources[0].Reference, "and needs", soma.Need, "branches")
	for _, branch := range soma.Branches {
		fmt.Println(branch.Sources[0].Reference, "starts a plateau of", branch.Plateau)
	}
	// Output:
	// the soma hears c and needs 2 branches
	// a starts a plateau of 50
	// b starts a plateau of 50
}
