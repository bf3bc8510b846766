package nir

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/npy"
)

// graphs have a line for each dataset: its path, its shape and its values. A fuzzer that changed HDF5 itself would
// test h5py, at five files a second.
var graphs = []string{`type 1 NIRGraph
edges 6x2 x w w A A d d A A L L y
x/type 1 Input
x/shape 1 2
w/type 1 Affine
w/weight 1x2 0.5 2
w/bias 1 0.1
A/type 1 CubaLIF
A/tau_syn 1 2
A/tau_mem 1 3
A/w_in 1 1
A/r 1 1
A/v_leak 1 0
A/v_threshold 1 1
d/type 1 Delay
d/delay 1 2
L/type 1 LI
L/tau 1 4
L/r 1 1
L/v_leak 1 0
y/type 1 Output
y/shape 1 1`, `type 1 NIRGraph
edges 5x2 x c c p p f f g.i g.o y
x/type 1 Input
x/shape 3 1 3 3
c/type 1 Conv2d
c/weight 1x1x2x2 1 2 3 4
c/bias 1 0
c/stride 2 1 1
c/padding 2 0 0
c/dilation 2 1 1
c/groups 1 1
p/type 1 SumPool2d
p/kernel_size 2 2 2
p/stride 2 2 2
p/padding 2 0 0
f/type 1 Flatten
f/start_dim 1 0
f/end_dim 1 -1
g/type 1 NIRGraph
g/edges 2x2 i n n o
g/i/type 1 Input
g/i/shape 1 1
g/n/type 1 IF
g/n/r 1 1
g/n/v_threshold 1 1
g/o/type 1 Output
g/o/shape 1 1
y/type 1 Output
y/shape 1 1`}

// folderOf leaves out what h5py could not give, and sizes that are allowed but slow.
func folderOf(text string) *folder {
	root := newFolder()
	for line := range strings.Lines(text) {
		fields, a := strings.Fields(line), array{}
		if len(fields) < 2 {
			continue
		}
		size := 1
		for side := range strings.SplitSeq(fields[1], "x") {
			if n, err := strconv.ParseUint(side, 10, 4); err == nil && len(a.shape) < 8 {
				a.shape, size = append(a.shape, int(n)), size*int(n)
			}
		}
		for _, field := range fields[2:] {
			if number, err := strconv.ParseFloat(field, 64); err == nil && !(30 < math.Abs(number) && math.Abs(number) < 1e8) {
				a.numbers = append(a.numbers, number)
			}
		}
		if len(a.numbers) < len(fields)-2 {
			a.numbers, a.texts = nil, fields[2:]
		}
		var path []string
		for name := range strings.SplitSeq(fields[0], "/") {
			path = append(path, "nodes", name)
		}
		if size == len(fields)-2 {
			root.put(append(path[:len(path)-2], path[len(path)-1]), a)
		}
	}
	return root
}

func modelOf(text string) (*Model, error) {
	nodes, err := flatten(folderOf(text))
	if err != nil {
		return nil, err
	}
	return fold(nodes, 1)
}

// Whatever graph is accepted must run.
func FuzzGraph(f *testing.F) {
	for _, graph := range graphs {
		_, err := modelOf(graph)
		require.NoError(f, err)
		f.Add(graph)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := modelOf(text)
		if err != nil {
			return
		}
		require.NotEmpty(t, m.Layers())
		run := m.Start(Subtract)
		for range 3 {
			run.Step([]int32{0})
		}
	})
}

func FuzzDump(f *testing.F) {
	header := func(kind npy.Kind, size int) []byte {
		return npy.Header{Fields: []npy.Field{{Type: npy.Type{Kind: kind, Size: size}}}, Shape: []int64{1}}.AppendTo(nil)
	}
	dump := bytes.Join([][]byte{header(npy.Unicode, 4), []byte("r\x00\x00\x00"), header(npy.Float, 8), make([]byte, 8)}, nil)
	root, err := decodeDump(bytes.NewReader(dump))
	require.NoError(f, err)
	require.Equal(f, []float64{0}, root.arrays["r"].numbers)
	f.Add(dump)
	f.Fuzz(func(_ *testing.T, dump []byte) {
		if root, err := decodeDump(bytes.NewReader(dump)); err == nil {
			_, _ = flatten(root)
		}
	})
}
