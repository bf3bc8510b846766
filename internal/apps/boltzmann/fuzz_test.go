package boltzmann

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/npy"
)

// FuzzRead takes a file for weights, for biases and for data.
func FuzzRead(f *testing.F) {
	f.Add([]byte(",a,b\na,0,1.5\nb,1.5,0\n"))
	f.Add([]byte("0 1\n1 0\n"))
	f.Add([]byte("bias\n-1\n2\n"))
	f.Add(append(npy.Header{Fields: []npy.Field{{Type: npy.Type{Kind: npy.Unsigned, Size: 1}}}, Shape: []int64{2, 2}}.AppendTo(nil), 0, 1, 1, 0))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := func(data []byte) File { return File{bytes.NewReader(data), "file"} }
		_, _ = Read(file(data), nil)
		_, _ = Read(file([]byte("0,1\n1,0\n")), new(file(data)))
		if examples, err := ReadData(file(data)); err == nil {
			for _, row := range examples.Rows {
				require.Len(t, row, len(examples.Names))
			}
		}
	})
}
