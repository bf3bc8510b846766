package link_test

import (
	"bytes"
	"fmt"

	"github.com/dendra-hw/dendra/hw/link"
)

// A host sends this frame over the UART to have input 3 spike and 100 ticks pass.
func Example() {
	frame := link.AppendWord(nil, link.Spike.Of(3))
	frame = link.Seal(link.AppendWord(frame, link.Step.Of(100)), 0)
	fmt.Printf("% x\n", frame)

	words, _, err := link.ReadFrame(bytes.NewReader(frame), 16)
	fmt.Println(words, err)

	frame[0] ^= 1
	_, _, err = link.ReadFrame(bytes.NewReader(frame), 16)
	fmt.Println(err)
	// Output:
	// 83 0c 8c f0 82 6f
	// [0:3 1:100] <nil>
	// a frame fails its checksum
}
