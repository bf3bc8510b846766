package schema_test

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/dendra-hw/dendra/model/schema"
)

func ExampleJSON() {
	text, err := schema.JSON()
	if err != nil {
		log.Fatal(err)
	}
	var described struct {
		Parts map[string]struct{ Properties map[string]json.RawMessage } `json:"$defs"`
	}
	err = json.Unmarshal(text, &described)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a segment's keys:", slices.Sorted(maps.Keys(described.Parts["Segment"].Properties)))
	// Output: a segment's keys: [branches name need plateau retrigger synapses threshold]
}
