package boltzmann_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dendra-hw/dendra/internal/apps/boltzmann"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/npy"
)

func file(text string) boltzmann.File {
	return boltzmann.File{Reader: strings.NewReader(text), Name: "m.csv"}
}

func array(shape []int64, values ...float64) string {
	data := npy.Header{Fields: []npy.Field{{Type: npy.Type{Kind: npy.Float, Size: 8}}}, Shape: shape}.AppendTo(nil)
	for _, value := range values {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
	}
	return string(data)
}

// read takes the text of the weights and, if there is a second, of the biases.
func read(texts ...string) (*boltzmann.Machine, error) {
	if len(texts) > 1 {
		return boltzmann.Read(file(texts[0]), new(file(texts[1])))
	}
	return boltzmann.Read(file(texts[0]), nil)
}

const square = "0,2,-1.5\n2,0,0\n-1.5,0,0\n"

func TestEveryLayoutGivesTheSameMachine(t *testing.T) {
	want := &boltzmann.Machine{
		Names: []string{"x0", "x1", "x2"}, Biases: []float64{1, -2, 0.5}, Weights: [][]float64{{0, 2, -1.5}, {2, 0, 0}, {-1.5, 0, 0}},
	}
	var saved bytes.Buffer
	require.NoError(t, want.WriteCSV(&saved))
	for name, texts := range map[string][]string{
		"saved":          {saved.String()},
		"last column":    {"0,2,-1.5,1\n2,0,0,-2\n-1.5,0,0,0.5\n"},
		"last row":       {square + "1,-2,0.5\n"},
		"named column":   {"Bias,x0,x1,x2\n1,0,2,-1.5\n-2,2,0,0\n0.5,-1.5,0,0\n"},
		"named row":      {"unit,x0,x1,x2\nbias,1,-2,0.5\nx0,0,2,-1.5\nx1,2,0,0\nx2,-1.5,0,0\n"},
		"diagonal":       {"1,2,-1.5\n2,-2,0\n-1.5,0,0.5\n"},
		"triangle":       {"1,2,-1.5\n0,-2,0\n0,0,0.5\n"},
		"spreadsheet":    {"\ufeff0;2;-1,5;1\r\n2;0;0;-2\r\n-1,5;0;0;0,5\r\n"},
		"pandas":         {"0,1,2\n" + square, "0\n1\n-2\n0.5\n"},
		"pandas, oblong": {"0,1,2,3\n0,2,-1.5,1\n2,0,0,-2\n-1.5,0,0,0.5\n"},
		"savetxt":        {"0.0e+00 2.0e+00 -1.5e+00 1.0e+00\n2.0e+00 0.0e+00 0.0e+00 -2.0e+00\n-1.5e+00 0.0e+00 0.0e+00 5.0e-01\n"},
		"a row apart":    {square, "1,-2,0.5\n"},
		"by name":        {"x0,x1,x2\n" + square, "unit,bias\nx2,0.5\nx0,1\nx1,-2\n"},
		"array":          {array([]int64{3, 4}, 0, 2, -1.5, 1, 2, 0, 0, -2, -1.5, 0, 0, 0.5)},
		"arrays":         {array([]int64{3, 3}, slices.Concat(want.Weights...)...), array([]int64{3}, want.Biases...)},
		"Fortran order": {strings.Replace(
			array([]int64{3, 4}, 0, 2, -1.5, 2, 0, 0, -1.5, 0, 0, 1, -2, 0.5), "False, ", "True,  ", 1)},
	} {
		got, err := read(texts...)
		if assert.NoError(t, err, name) {
			assert.Equal(t, want, got, name)
		}
	}
}

func TestMistakes(t *testing.T) {
	for message, texts := range map[string][]string{
		"m.csv:2: the weight between x1 and x0 is 3 here, and 2 the other way": {"0,2\n3,0\n"},
		"m.csv:2: column 2 is empty":               {"0,2\n2\n"},
		`m.csv:3: "two" in column "a" is not`:      {"a,b\n0,2\ntwo,0\n"},
		"the table is 1 × 4":                       {"0,1,1,0\n"},
		"m.csv:1: x0 has a weight to itself":       {"1,2,3\n2,0,4\n"},
		`m.csv:2: this row is "b", and its column`: {",a,b\nb,0,1\na,1,0\n"},
		`two units are named "a"`:                  {"a,a\n0,1\n1,0\n"},
		"1e+09 is not a number from":               {"0,1e9\n1e9,0\n"},
		"in row 0: NaN is not a number":            {array([]int64{1, 1}, math.NaN())},
		"cut short":                                {array([]int64{2, 2}, 0)},
		"larger than the limit":                    {array([]int64{1 << 20, 1 << 20})},
		"holds no numbers":                         {"a,b\n"},
		"zip archive":                              {"PK\x03\x04...."},
		"give one row or column of 3 biases":       {square, "1,2\n"},
		"give them once":                           {square + "1,2,3\n", "1,2,3\n"},
	} {
		_, err := read(texts...)
		assert.ErrorContains(t, err, message)
	}
}

func TestTheDistributionIsBoltzmanns(t *testing.T) {
	m, err := read("0,2,1\n2,0,-0.5\n")
	require.NoError(t, err)
	joint := m.Given(factor.Blank(2)).Joint()
	for i, logOdds := range []float64{0, -0.5, 1, 2.5} {
		assert.InDelta(t, logOdds, math.Log(joint[i]/joint[0]), 1e-12)
	}
}

func TestData(t *testing.T) {
	for _, text := range []string{"1,0,1\n0,0,1\n", "True,False,True\nFalse,False,True\n", ",x0,x1,x2\n0,1,0,1\n1,0,0,1\n", "0,1,2\n1.0,0.0,1.0\n0,0,1\n"} {
		data, err := boltzmann.ReadData(file(text))
		require.NoError(t, err, text)
		assert.Equal(t, &boltzmann.Data{Names: []string{"x0", "x1", "x2"}, Rows: []factor.State{{0, 0, 1}, {1, 0, 1}}}, data, text)
	}
	_, err := boltzmann.ReadData(file("a,b\n0,1\n1,-1\n"))
	assert.ErrorContains(t, err, "m.csv:3: b is -1")
}

func TestFigureOfLearning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	teacher := boltzmann.New(strings.Split("abcdef", ""))
	for i := range teacher.Names {
		teacher.Biases[i] = random.NormFloat64()
		for j := range i {
			teacher.Weights[i][j] = 1.5 * random.NormFloat64()
			teacher.Weights[j][i] = teacher.Weights[i][j]
		}
	}
	blank := factor.Blank(len(teacher.Names))
	truth, data := teacher.Given(blank).Joint(), &boltzmann.Data{Names: teacher.Names}
	for draw := distuv.NewCategorical(truth, random); len(data.Rows) < 20_000; {
		state := int(draw.Rand())
		data.Rows = append(data.Rows, factor.State{state >> 5, state >> 4 & 1, state >> 3 & 1, state >> 2 & 1, state >> 1 & 1, state & 1})
	}
	slices.SortFunc(data.Rows, slices.Compare)
	pupil := data.Start(0, 1)
	before := stat.KullbackLeibler(truth, pupil.Given(blank).Joint())
	require.NoError(t, data.Learn(t.Context(), pupil, boltzmann.Steps, 1))
	after := stat.KullbackLeibler(truth, pupil.Given(blank).Joint())
	t.Logf("KL of the teacher from the pupil: %.4f before, %.4f after", before, after)
	assert.Greater(t, before, 0.1)
	assert.Less(t, after, 0.003)
}

// No weights among three units can show that one is the parity of the others.
func TestFigureOfHiddenUnits(t *testing.T) {
	data, err := boltzmann.ReadData(file("0,0,0\n0,1,1\n1,0,1\n1,1,0\n"))
	require.NoError(t, err)
	assert.InDelta(t, math.Ln2, *data.Divergence(data.Independent()), 1e-9)
	m := data.Start(4, 1)
	require.NoError(t, data.Learn(t.Context(), m, boltzmann.Steps, 1))
	t.Logf("KL of parity from a machine with 4 hidden units: %.4f", *data.Divergence(m))
	assert.Less(t, *data.Divergence(m), 0.15)

	joint, summed := m.Given(factor.Blank(7)).Joint(), make([]float64, 8)
	for state, p := range joint {
		summed[state>>4] += p
	}
	assert.InDelta(t, stat.KullbackLeibler([]float64{0.25, 0, 0, 0.25, 0, 0.25, 0.25, 0}, summed), *data.Divergence(m), 1e-9)
}
