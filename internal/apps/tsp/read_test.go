package tsp

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/dendra-hw/dendra/internal/diag"
)

const (
	plane  = "NAME: three\nTYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 30 0\n3 0 40\nEOF\n"
	matrix = "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0 30 40\n30 0 50\n40 50 0\nEOF\n"
)

var triangle = [][]float64{{0, 30, 40}, {30, 0, 50}, {40, 50, 0}}

func parsed(t *testing.T, text string) *Instance {
	t.Helper()
	in, err := Read(strings.NewReader(text), "cities")
	require.NoError(t, err)
	return in
}

func edited(text string, oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace(text)
}

func TestEachMetricRoundsInItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		kind, a, b string
		want       float64
	}{
		{"EUC_2D", "0 0", "10 10", 14},
		{"EUC_2D", "0 0", "1.5 2", 3},
		{"CEIL_2D", "0 0", "10 10", 15},
		{"CEIL_2D", "0 0", "3 4", 5},
		{"ATT", "0 0", "10 10", 5},
		{"ATT", "0 0", "30 10", 10},
		{"MAN_2D", "0 0", "-10.4 3.3", 14},
		{"MAX_2D", "0 0", "-10.4 3.3", 10},
		{"EUC_3D", "0 0 0", "2 3 6", 7},
		{"MAN_3D", "0 0 0", "2 3 6", 11},
		{"MAX_3D", "0 0 0", "2 3 6", 6},
		{"GEO", "0 0", "0 1", 112},
		{"GEO", "0.50 0", "-0.40 0", 167}, // 50 and 40 minutes
		{"GEO", "60 179.30", "60 -179.30", 56},
	} {
		in := parsed(t, fmt.Sprintf("EDGE_WEIGHT_TYPE: %s\nNODE_COORD_SECTION\n1 %s\n2 %s\n3 %[2]s\n", c.kind, c.a, c.b))
		assert.InDelta(t, c.want, in.Distance(1, 0), 0, c)
	}
}

func TestEveryMatrixFormatGivesTheSameDistances(t *testing.T) {
	want := [][]float64{{0, 12, 13, 14}, {12, 0, 23, 24}, {13, 23, 0, 34}, {14, 24, 34, 0}}
	for format, numbers := range map[string]string{
		"FULL_MATRIX":    "9999 12 13 14 12 9999\n23 24 13 23 9999 34 14 24 34 9999",
		"UPPER_ROW":      "12 13 14\n23 24\n34",
		"LOWER_ROW":      "12\n13 23\n14 24 34",
		"UPPER_COL":      "12 13 23 14 24 34",
		"LOWER_COL":      "12 13 14 23 24 34",
		"UPPER_DIAG_ROW": "0 12 13 14 0 23 24 0 34 0",
		"LOWER_DIAG_ROW": "0 12 0 13 23 0 14 24 34 0",
		"UPPER_DIAG_COL": "0 12 0 13 23 0 14 24 34 0",
		"LOWER_DIAG_COL": "0 12 13 14 0 23 24 0 34 0",
	} {
		in := parsed(t, "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "+format+"\nEDGE_WEIGHT_SECTION\n"+numbers)
		assert.Equal(t, want, in.distances, format)
	}
	oneWay := parsed(t, edited(matrix, "TSP", "ATSP", "40 50 0", "41 50 0"))
	assert.Equal(t, [][]float64{{0, 30, 40}, {30, 0, 50}, {41, 50, 0}}, oneWay.distances)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plane)
	require.NoError(t, err)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write([]byte(plane))
	require.NoError(t, errors.Join(err, packer.Close()))
	for name, text := range map[string]string{
		"Windows":            "\ufeff" + edited(plane, "\n", "\r\n", "EOF\n", "\x1a"),
		"old Mac":            edited(plane, "\n", "\r"),
		"UTF-16":             wide,
		"gzip":               packed.String(),
		"spaces and tabs":    edited(plane, ": ", " :\t", "\n", " \n\n  ", "30 0", "30\t0"),
		"lower case":         strings.ToLower(plane),
		"no colons":          edited(plane, ":", ""),
		"colon on a section": edited(plane, "SECTION", "SECTION :"),
		"remarks":            edited(plane, "TSP", "TSP (by me)\nCOMMENT: St\xe4dte\nCOMMENT: DIMENSION: 9\nBEST: 120\n# note", "EOF", "EOF\nbye"),
		"bare":               edited(plane, "DIMENSION: 3\n", "", "TYPE: TSP\n", "", "\nEOF\n", ""),
		"exponents":          edited(plane, "2 30 0", "2.0e+00 3.00000e+01 -0.0"),
		"matrix":             edited(matrix, "EOF", "DISPLAY_DATA_SECTION\n1 0 0\n2 5 5\n3 1 7"),
		"CSV":                "x,y\n0,0\n30,0\n0,40\n",
		"no header":          "0,0\n30,0\n0,40",
		"unknown header":     "east,north\n0,0\n30,0\n0,40",
		"counted":            "1,0,0\n2,30,0\n3,0,40",
		"NumPy":              "# x y\n0.0e+00 0.0e+00\n3.0e+01 0.0e+00\n0.0e+00 4.0e+01\n",
		"aligned":            "  1    0    0 \n  2   30    0 \n  3    0   40 \n",
		"pandas":             ",Y,X,demand\n0,0,0,5\n1,0,30,5\n2,40,0,5\n",
		"spreadsheet":        "\ufeffx;y\r\n0,5;0\r\n30,5;0\r\n0,5;40\r\n;\r\n",
		"space":              "x,y,z\n0,0,0\n0,30,0\n0,0,40\n",
	} {
		t.Run(name, func(t *testing.T) {
			in := parsed(t, text)
			assert.Equal(t, triangle, in.distances)
			assert.Equal(t, numbered(3), in.Cities)
			assert.Empty(t, in.Notes)
		})
	}
}

func TestCitiesKeepTheirNumbersAndNames(t *testing.T) {
	assert.Equal(t, []City{{Number: 7}, {Number: 0}, {Number: 3}}, parsed(t, edited(plane, "1 0 0", "7 0 0", "2 30", "0 30")).Cities)
	assert.Equal(t, []City{{1, "a"}, {2, "b c"}, {3, "d"}}, parsed(t, "a,0,0\n\"b\nc\",1,1\nd,2,2").Cities)

	globe := parsed(t, "name,Longitude,Latitude,id\nGulf,0,0,10\n\"Pole, North\",0,90,30\nEast,90,0,20\n")
	assert.Equal(t, []City{{10, "Gulf"}, {30, "Pole, North"}, {20, "East"}}, globe.Cities)
	assert.Equal(t, "30022.67 km", globe.Format(globe.Length([]int{0, 1, 2})), "three quarters of a great circle")

	shuffled := parsed(t, edited(matrix, "EOF", "DISPLAY_DATA_SECTION\n2 5 5\n0 0 0\n1 1 7"))
	assert.Equal(t, []City{{Number: 0}, {Number: 1}, {Number: 2}}, shuffled.Cities)
	assert.Equal(t, []point{{0, 0}, {1, 7}, {5, 5}}, shuffled.chart.points)
}

func TestRoundingThatSwallowsTheDistancesIsPointedOut(t *testing.T) {
	assert.Len(t, parsed(t, edited(plane, "30", "0.3", "40", "0.4")).Notes, 1)
}

var badFiles = []struct {
	text  string
	line  int
	cause string
}{
	{" \n", 0, "empty"},
	{"PK\x03\x04\x00", 0, "not text"},
	{edited(plane, "TSP", "CVRP", "EOF", "DEMAND_SECTION"), 2, `TYPE "CVRP"`},
	{edited(plane, "N: 3", "N: 85900"), 3, "85900 cities are too many"},
	{edited(plane, "N: 3", "N: 2"), 3, "at least 3"},
	{edited(plane, "N: 3", "N: three"), 3, "no number of cities"},
	{edited(plane, "N: 3", "N: 4"), 5, "DIMENSION is 4, but this section lists 3"},
	{edited(plane, "EUC_2D", "EUC2D"), 4, `did you mean "EUC_2D"`},
	{edited(plane, "EDGE_WEIGHT_TYPE", "EDGE_TYPE"), 5, "no EDGE_WEIGHT_TYPE"},
	{edited(plane, "COORD_", "COORDS_"), 5, `did you mean "NODE_COORD_SECTION"`},
	{edited(plane, "NODE_COORD_SECTION\n", ""), 5, "below NODE_COORD_SECTION"},
	{strings.Split(plane, "NODE")[0], 4, "needs a NODE_COORD_SECTION"},
	{edited(plane, "2 30 0", "30 0"), 7, "takes 3 fields, and this line has 2"},
	{edited(plane, "2 30 0", "2 30,5 0"), 7, `"30,5" is not a number`},
	{edited(plane, "2 30 0", "2 NaN 0"), 7, "not a number"},
	{edited(plane, "2 30 0", "2 1e13 0"), 7, "too large"},
	{edited(plane, "2 30 0", "2.5 30 0"), 7, "no city number"},
	{edited(plane, "2 30 0", "1 30 0"), 7, "city 1 already stands on line 6"},
	{edited(plane, "EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), 9, "FIXED_EDGES_SECTION is not supported"},
	{edited(plane, "EOF", "DIMENSION: 3"), 9, "already stands on line 3"},
	{edited(plane, "EOF", "EDGE_WEIGHT_SECTION\n1 2 3"), 9, "computed by EUC_2D"},
	{edited(matrix, "EDGE_WEIGHT_FORMAT: FULL_MATRIX\n", ""), 3, "needs EDGE_WEIGHT_FORMAT"},
	{edited(matrix, "FULL_MATRIX", "FUNCTION"), 4, "not supported"},
	{edited(matrix, "FULL_MATRIX", "UPPER_ROW"), 5, "takes 3 numbers for 3 cities, but this section has 9"},
	{edited(matrix, "0 30 40", "0 -30 40"), 6, "from city 1 to city 2 is negative"},
	{edited(matrix, "40 50 0", "41 50 0"), 8, "TYPE: ATSP"},
	{"x,y\n0,0\n1,1\n", 0, "at least 3"},
	{"x,y\n0,0\n1,\n2,2\n", 3, `column "y" is empty`},
	{"x,y\n0,0\n1,1e200\n2,2\n", 3, "too large"},
	{"name,x\na,0\nb,1\nc,2\n", 1, `no column "y"`},
	{"id,x,y\n4,0,0\n5,1,1\n4,2,2\n", 4, "city 4 already stands on line 2"},
	{"lat,lon\n0,0\n120,30\n2,2\n", 3, "120 is no latitude"},
	{"lat_deg,lon_deg\n0,0\n20,30\n2,2\n", 1, "may hold degrees"},
	{"0,3,4\n3,0,5\n4,5,0\n", 1, "a city's number or a coordinate"},
	{"1,2,3,4\n1,2,3,4\n1,2,3,4\n", 1, "which columns"},
	{"x,y\n" + strings.Repeat("1,2\n", MaxCities+1), MaxCities + 2, "more than"},
	{strings.Repeat("1,2\n", MaxFileBytes/4+1), 0, "more than 16 MiB"},
}

func TestABadFileGetsItsLineAndCause(t *testing.T) {
	for _, c := range badFiles {
		_, err := Read(strings.NewReader(c.text), "cities")
		problems, ok := errors.AsType[diag.Problems](err)
		require.True(t, ok, "%s: %v", c.cause, err)
		assert.Equal(t, c.line, problems[0].Line, c.cause)
		assert.Contains(t, err.Error(), c.cause)
	}
}

func TestPublishedToursHaveTheirPublishedLengths(t *testing.T) {
	if os.Getenv("DENDRA_DATA") == "" {
		t.Skip("DENDRA_DATA is unset")
	}
	folder := filepath.Join(os.Getenv("DENDRA_DATA"), "data", "tsp")
	optima, err := os.ReadFile(filepath.Join(folder, "OPTIMA.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, optima)
	for row := range strings.Lines(string(optima)) {
		about, cities, _ := strings.Cut(row, ":")
		name, optimum := strings.Fields(about)[0], strings.Fields(about)[1]
		in, err := Load(filepath.Join(folder, name+".tsp"))
		require.NoError(t, err)
		var order []int
		for city := range strings.FieldsSeq(cities) {
			number, err := strconv.Atoi(city)
			require.NoError(t, err)
			order = append(order, number-1)
		}
		assert.Equal(t, optimum, fmt.Sprint(in.Length(order)), name)
	}
}

// FuzzRead lets a file hold anything. What is accepted must be an instance for which a valid network exists.
func FuzzRead(f *testing.F) {
	for _, text := range []string{plane, matrix, edited(plane, "EUC_2D", "GEO"), "name,lat,lon\na,1,2\nb,3,4\nc,5,6", "0 0\n0 1e-30\n1e12 0"} {
		f.Add(text)
	}
	for _, c := range badFiles {
		f.Add(c.text[:min(len(c.text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		in, err := Read(strings.NewReader(text), "cities")
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "cities:"), err)
			return
		}
		n := len(in.Cities)
		require.True(t, MinCities <= n && n <= MaxCities)
		numbers := map[int]bool{}
		for from, city := range in.Cities {
			numbers[city.Number] = true
			require.Zero(t, in.Distance(from, from))
			for to := range n {
				require.True(t, in.Distance(from, to) >= 0 && !math.IsInf(in.Distance(from, to), 0))
			}
		}
		require.Len(t, numbers, n)
		require.Len(t, in.places(), n)
		if n <= 10 {
			for _, plan := range []Plan{in.Plan(1000), in.strictPlan(1000)} {
				_, warnings, err := plan.Network().Elaborate()
				require.NoError(t, err)
				require.Empty(t, warnings)
			}
		}
	})
}
