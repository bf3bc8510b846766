package link

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model/spike"
)

// Whatever a board reports, a transcript names only things that exist.
func FuzzTranscript(f *testing.F) {
	f.Add([]byte("\x01\x00\x00\x05\x00\x00\x00\x01\x00\x00\x00\x03\x04\x00\x00\x02"))
	f.Fuzz(func(t *testing.T, data []byte) {
		transcript := Transcript{Fabric: Fabric{Inputs: 3, Outputs: 2}, Probe: Probe{Segments: 2, Somas: 1}}
		for word := range slices.Chunk(data[:len(data)/4*4], 4) {
			_ = transcript.Add(Word(binary.BigEndian.Uint32(word))) // a refused word must leave no trace either
		}
		for limit, events := range map[int32][]spike.Event{1: transcript.Saturations, 2: slices.Concat(transcript.Spikes, transcript.Edges), 3: transcript.Sensed} {
			for _, e := range events {
				require.Less(t, e.Line(), limit)
			}
		}
	})
}
