package model_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/model"
)

// wires lists the synapses as "source>node weight delay", with "!" for a shunt.
func wires(flat *model.Flat) (list []string) {
	for node, s := range flat.AllSynapses() {
		text := fmt.Sprintf("%s>%s %d %d", flat.SourceName(s.Source), flat.NodeName(node), s.Weight, s.Delay)
		if s.Shunt {
			text += "!"
		}
		list = append(list, text)
	}
	return list
}

func TestOneToOne(t *testing.T) {
	flat := load(t, `
inputs: [{name: a, size: 4}, {name: b}]
neurons: [{name: n, size: 3, synapses: [{from: [a.2-3, b], connect: one-to-one}, {from: [n.1-2, n.0], connect: one-to-one, weight: 2}]}]`)
	assert.Equal(t, []string{"a.2>n.0 1 1", "n.1>n.0 2 1", "a.3>n.1 1 1", "n.2>n.1 2 1", "b>n.2 1 1", "n.0>n.2 2 1"}, wires(flat))
}

func TestEveryChoiceOfSourcesIsEquallyLikely(t *testing.T) {
	const members, sets = 20_000, 20 // 3 of 6
	flat := load(t, fmt.Sprintf("inputs: [{name: a, size: 6}]\nneurons: [{name: n, size: %d, synapses: [{from: a, choose: 3}]}]", members))
	counts := map[[3]int32]float64{}
	for s := range slices.Chunk(flat.Synapses, 3) {
		require.True(t, s[0].Source < s[1].Source && s[1].Source < s[2].Source)
		counts[[3]int32{s[0].Source, s[1].Source, s[2].Source}]++
	}
	require.Len(t, counts, sets)
	const expected = members / sets
	var chiSquared float64
	for _, count := range counts {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	assert.Less(t, chiSquared, 43.8, "the 99.9th percentile for 19 degrees of freedom")
}

func TestOnlyTheWiringSeedRewires(t *testing.T) {
	const network = `%s
inputs: [%s{name: a, size: 100}]
neurons:
  - {name: n, size: %d, synapses: [{from: a, choose: 2}, {from: a, choose: 1, weight: 2}]}`
	wiring := func(top, input string, size int) []string {
		return wires(load(t, fmt.Sprintf(network, top, input, size)))
	}
	want := wiring("", "", 2)
	assert.Equal(t, []string{"a.87>n.0 1 1", "a.94>n.0 1 1", "a.56>n.0 2 1", "a.72>n.1 1 1", "a.78>n.1 1 1", "a.27>n.1 2 1"},
		want, "a file gives the same network in every version")
	assert.Equal(t, want, wiring("seed: 2", "", 2))
	assert.Equal(t, want, wiring("", "{name: other}, ", 3)[:len(want)])
	assert.NotEqual(t, want, wiring("wiring_seed: 2", "", 2))
}

// array returns a .npy file of float32 or int8.
func array[T float32 | int8](shape, order string, values ...T) string {
	descr := map[int]string{1: "|i1", 4: "<f4"}[binary.Size(T(0))]
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	data, _ := binary.Append(append([]byte("\x93NUMPY\x01\x00"), append([]byte{byte(len(header)), 0}, header...)...), binary.LittleEndian, values)
	return string(data)
}

// withTables loads a network of two members and three sources from a folder that holds the tables "one" and "two".
func withTables(t *testing.T, keys string, tables ...string) (*model.Flat, error) {
	t.Helper()
	folder := t.TempDir()
	for i, table := range tables {
		require.NoError(t, os.WriteFile(filepath.Join(folder, []string{"one", "two"}[i]), []byte(table), 0o666))
	}
	flat, _, err := model.Load([]byte(`
tick: 0.1ms
inputs: [{name: a, size: 5}, {name: b}]
neurons: [{name: n, size: 2, threshold: 0, branches: [{name: S, synapses: [{from: [b, a.3-4], `+keys+`}]}]}]`), filepath.Join(folder, "net.yaml"))
	return flat, err
}

func TestSpellingsOfOneTable(t *testing.T) {
	const weights, delays, both = "2,0,-3\n0,1,0\n", "1,0,3\n,7,nan\n", "weights: one, delays: two"
	for _, c := range [][]string{
		{both, weights, delays},
		{both, "\ufeff2,0;0;-3,0\r\n\r\n0;1;0\r\n", "1\t1\t3\n1\t7\t1"},
		{both, "2,0,-3\n0,1,0", "# ticks\n1,,3\n,7,"},
		{both, ",0,1,2\n0,2.0,0.0,-3.0\n1,0.0,1.0,0.0\n", delays},
		{both, "Weights\nneuron,b,a.3,a.4\nn.0,2,0,-3\nn.1,0,1,0\n", delays},
		{both, "# saved by NumPy\n2.000000000000000000e+00,-0,-3e0\n0,1,0\n", delays},
		{both, array[int8]("2, 3", "False", 2, 0, -3, 0, 1, 0), array[float32]("2, 3", "True", 1, 0, 0, 7, 3, 0)},
		{both, array[float32]("2, 3", "True", 2, 0, 0, 1, -3, 0), delays},
		{both + ", delay_unit: ms", weights, "0.1,0,0.30000000000000004\n0,0.7,0\n"},
		{both + ", delay_unit: s", weights, array[float32]("2, 3", "False", 1e-4, 0, 3e-4, 0, 7e-4, 0)},
		{`weights: .\one, delays: ./two`, weights, delays},
		{"edges: one", "source,target,weight,delay\na.3,n.1,1,7\nb,n.0,2,1\nb,n.1,0,\na.4,n.0,-3,3\n"},
		{"edges: one", ";Delay;Post;Pre;Weight\n0;1;0;0;2\n1;7;1;1;1\n2;3;0;2;-3\n"},
		{"edges: one", array[int8]("3, 4", "False", 0, 0, 2, 1, 1, 1, 1, 7, 2, 0, -3, 3)},
		{"edges: one", array[float32]("3, 4", "True", 0, 1, 2, 0, 1, 0, 2, 1, -3, 1, 7, 3)},
	} {
		flat, err := withTables(t, c[0], c[1:]...)
		require.NoError(t, err, "%q", c)
		assert.Equal(t, []string{"b>n.0.S 2 1", "a.4>n.0.S -3 3!", "a.3>n.1.S 1 7"}, wires(flat), "%q", c)
	}
}

func TestKeysFillInWhatATableLeavesOut(t *testing.T) {
	for want, c := range map[string][]string{
		"a.3>n.0.S 1 2, b>n.1.S 1 3":     {"weights: one, delays: two", "0,1,0\n1,0,0", ",2,9\n3,,"},
		"a.4>n.1.S -2 5!":                {"edges: one, weight: -2, delay: 5", "source,target\n2,1\n"},
		"b>n.0.S -1 4":                   {"weights: one, shunt: false, delay: 4", "-1,0,0\n0,0,0\n"},
		"a.3>n.1.S 3 5, a.4>n.1.S 3 6":   {"delays: one, weight: 3", "1,2,3\n4,5,6\n"},
		"a.3>n.0.S 1 1!, a.3>n.0.S 1 1!": {"edges: one, shunt: true", "source,target\n1,0\n1,0\n"},
	} {
		flat, err := withTables(t, c[0], c[1:]...)
		require.NoError(t, err)
		assert.True(t, strings.HasSuffix(strings.Join(wires(flat), ", "), want), "%v", wires(flat))
	}
}

func TestMistakesInTables(t *testing.T) {
	for want, c := range map[string][]string{
		"is 3 × 2, and must be 2 × 3(?s).*transpose":     {"weights: one", "1,2\n3,4\n5,6\n"},
		"is 3 × 3(?s).*numbers the columns":              {"weights: one", "0,1,2\n1,1,1\n1,1,1\n"},
		`one:1: column 1: "NA" is not`:                   {"weights: one", "NA,2,3\n4,5,6"},
		"is 1 × 3":                                       {"weights: one", array[int8]("3,", "False", 1, 2, 3)},
		"one:2: column 3: the weight is missing":         {"weights: one", "1,2,3\n4,5"},
		"one:1: column 2: weight 0.5 is not a whole":     {"weights: one", "1,0.5,3\n4,5,6"},
		"weight 3000000000 is out of range":              {"weights: one", "1,3e9,3\n4,5,6"},
		"decimals or thousands":                          {"weights: one", "1;1.000;3\n4;5;6"},
		`"0x10" is not a number`:                         {"weights: one", "1,0x10,3\n4,5,6"},
		"spaces between":                                 {"weights: one", "1 2 3\n4 5 6"},
		`"a.4" stands in the place of a.3`:               {"weights: one", "b,a.4,a.3\n1,2,3\n4,5,6"},
		`"n.1" stands in the place of n.0`:               {"weights: one", "n.1,1,2,3\nn.0,4,5,6"},
		`"0" stands in the place of n.1`:                 {"weights: one", ",0,1,2\n1,1,2,3\n0,4,5,6"},
		"cut short":                                      {"weights: one", array[int8]("2, 3", "False", 1, 2)},
		`at \[1, 0\]: delay 0.5 is not(?s).*delay_unit`:  {"delays: one", array[float32]("2, 3", "True", 1, 0.5, 1, 1, 1, 1)},
		"two:1: column 1: delay 0 is less than one tick": {"weights: one, delays: two", "1,0,0\n0,0,0", "0,1,1\n1,1,1"},
		"delay 0.25ms is no multiple":                    {"delays: one, delay_unit: ms", "0.25,1,1\n1,1,1"},
		`there is no file "[^"]*two"`:                    {"edges: two"},
		"is not a regular file":                          {"edges: ."},
		`"wieght" is unknown(?s).*did you mean "weight"`: {"edges: one", "source,target,wieght\n0,0,2"},
		`no column "target"`:                             {"edges: one", "source,weight\n0,2"},
		"one:3: column 2: there is no target 2":          {"edges: one", "source,target\n0,1\n0,2"},
		`there is no source "a.0"`:                       {"edges: one", "source,target\na.0,1"},
		`has weights, and so does the key`:               {"edges: one, weight: 2", "source,target,weight\n0,1,1"},
		`has the shape \[2 5\]`:                          {"edges: one", array[int8]("2, 5", "False")},
	} {
		_, err := withTables(t, c[0], c[1:]...)
		require.Error(t, err, want)
		assert.Regexp(t, want, err.Error())
	}
}

func FuzzTables(f *testing.F) {
	f.Add(",b,a.3,a.4\nn.0,2,0,3\nn.1,0,1,0\n")
	f.Add("source,target,weight,delay\nb,1,2,3\n")
	f.Add(array[float32]("2, 3", "True", 1, 0, 0, 1, 3, 1))
	f.Fuzz(func(t *testing.T, table string) {
		for _, keys := range []string{"weights: one, delays: one", "delays: one, delay_unit: ms", "edges: one"} {
			if flat, err := withTables(t, keys, table); err == nil {
				require.NoError(t, flat.Check())
			}
		}
	})
}

func TestALongListOfEdgesKeepsEachButThoseOfWeight0(t *testing.T) {
	const members, edges = 7, 40_000
	table, byMember := []byte("source,target,weight\n"), make([][]string, members)
	for i := range edges {
		source, member, weight := i%1000, i%members, i%11-5
		if table = fmt.Appendf(table, "%d,%d,%d\n", source, member, weight); weight != 0 {
			byMember[member] = append(byMember[member], fmt.Sprintf("a.%d>n.%d %d 1", source, member, weight))
		}
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "edges.csv"), table, 0o666))
	flat, _, err := model.Load([]byte("inputs: [{name: a, size: 1000}]\nneurons: [{name: n, size: 7, synapses: [{from: a, edges: edges.csv}]}]"),
		filepath.Join(dir, "net.yaml"))
	require.NoError(t, err)
	assert.Equal(t, slices.Concat(byMember...), wires(flat))
}
