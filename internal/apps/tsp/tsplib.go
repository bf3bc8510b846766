package tsp

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
)

// The keywords of TSPLIB that bear on a tour.
const (
	keyName      = "NAME"
	keyType      = "TYPE"
	keyDimension = "DIMENSION"
	keyMetric    = "EDGE_WEIGHT_TYPE"
	keyFormat    = "EDGE_WEIGHT_FORMAT"
	keyPoints    = "NODE_COORD_SECTION"
	keyWeights   = "EDGE_WEIGHT_SECTION"
	keyDisplay   = "DISPLAY_DATA_SECTION"

	explicit = "EXPLICIT"
)

var (
	keywords = []string{keyName, keyType, keyDimension, keyMetric, keyFormat, keyPoints, keyWeights, keyDisplay}
	heading  = regexp.MustCompile(`^([A-Za-z]\w*)\s*(:?)\s*(.*)$`)
)

// A line is a piece of a file. The zero line stands for the whole file.
type line struct {
	number int
	text   string
}

// An entry is a keyword with its value or, for a section, the lines below it.
type entry struct {
	line
	value string
	body  []line
}

// word returns the value without the remark that may follow it, as in "TSP (M. Hofmeister)".
func (e entry) word() string {
	word, _, _ := strings.Cut(strings.Join(strings.Fields(e.value), " "), " ")
	return strings.ToUpper(word)
}

// A tsplibFile is a file cut into its entries.
type tsplibFile struct {
	name    string
	entries map[string]entry
}

func (f *tsplibFile) fail(at line, message, fix string) error {
	return diag.Problems{{File: f.name, Line: at.number, Excerpt: at.text, Message: message, Fix: fix}}
}

func (f *tsplibFile) has(key string) bool { return f.entries[key].number > 0 }

func readTSPLIB(text, name string) (*Instance, error) {
	f := &tsplibFile{name: name, entries: map[string]entry{}}
	// A file of another kind, or too large a one, is named as such before anything else that is wrong with it.
	malformed := f.split(text)
	cities, badSize := f.dimension()
	if err := cmp.Or(f.checkType(), badSize, malformed); err != nil {
		return nil, err
	}
	in := &Instance{Name: strings.TrimSuffix(f.entries[keyName].value, ".tsp")}
	kind := f.entries[keyMetric]
	switch {
	case kind.word() == explicit || !f.has(keyMetric) && f.has(keyWeights):
		return in, f.readMatrix(in, cities)
	case !f.has(keyMetric):
		return nil, f.fail(f.entries[keyPoints].line, "the file has no "+keyMetric,
			`add a line such as "EDGE_WEIGHT_TYPE: EUC_2D" above NODE_COORD_SECTION, or end the name of a plain table with .csv`)
	case tsplibMetrics[kind.word()] == nil:
		return nil, f.unknown(keyMetric, append(slices.Sorted(maps.Keys(tsplibMetrics)), explicit))
	case f.has(keyWeights):
		return nil, f.fail(f.entries[keyWeights].line, "the file lists distances, but has them computed by "+kind.word(),
			`write "EDGE_WEIGHT_TYPE: EXPLICIT", or remove the section`)
	}
	return in, f.readCoordinates(in, cities, kind.word())
}

// split finds the entries, up to EOF. Keywords that have no bearing, such as COMMENT, are passed over.
func (f *tsplibFile) split(text string) error {
	section, number := "", 0
	for whole := range strings.Lines(strings.TrimRight(text, "\x1a")) {
		number++
		at := line{number, strings.TrimRight(whole, "\n")}
		content := strings.TrimSpace(at.text)
		if content == "" || content[0] == '#' {
			continue
		}
		var key, colon, value string
		if parts := heading.FindStringSubmatch(content); parts != nil {
			key, colon, value = strings.ToUpper(parts[1]), parts[2], parts[3]
		}
		isSection := strings.HasSuffix(key, "_SECTION")
		switch {
		case key == "EOF":
			return nil
		case f.has(key):
			return f.fail(at, fmt.Sprintf("%s already stands on line %d", key, f.entries[key].number), "keep one of them")
		case slices.Contains(keywords, key):
			e := entry{line: at, value: value}
			if section = ""; isSection {
				section = key
				if value != "" {
					e.body = []line{{number, value}}
				}
			}
			f.entries[key] = e
		case isSection:
			return f.fail(at, key+" is not supported",
				diag.Suggest(key, slices.Values(keywords), "remove the section, if a tour need not obey it"))
		case colon != "" || key == "COMMENT":
		case section == "":
			return f.fail(at, "this line is neither a keyword with its value nor part of a section",
				diag.Suggest(key, slices.Values(keywords), `put coordinates below NODE_COORD_SECTION and remarks behind "COMMENT:", or end the name of a plain table with .csv`))
		default:
			e := f.entries[section]
			if e.body = append(e.body, at); len(e.body) > MaxCities*MaxCities {
				return f.fail(e.line, "the section is too long", tooManyCities)
			}
			f.entries[section] = e
		}
	}
	return nil
}

func (f *tsplibFile) unknown(key string, known []string) error {
	e := f.entries[key]
	return f.fail(e.line, fmt.Sprintf("%s %q is not supported", key, e.word()),
		diag.Suggest(e.word(), slices.Values(known), "choose among "+strings.Join(known, ", ")))
}

func (f *tsplibFile) checkType() error {
	if kind := f.entries[keyType]; kind.word() != "" && kind.word() != "TSP" && kind.word() != "ATSP" {
		return f.fail(kind.line, fmt.Sprintf("a file of TYPE %q is no travelling salesman problem", kind.word()), "give one of TYPE TSP or ATSP")
	}
	return nil
}

// dimension returns the number of cities that the file announces, or 0.
func (f *tsplibFile) dimension() (int, error) {
	if !f.has(keyDimension) {
		return 0, nil
	}
	e := f.entries[keyDimension]
	cities, err := strconv.Atoi(e.word())
	if err != nil {
		return 0, f.fail(e.line, fmt.Sprintf("%q is no number of cities", e.value), "write a whole number")
	}
	return cities, f.checkCount(e.line, cities)
}

func (f *tsplibFile) checkCount(at line, cities int) error {
	if cities < MinCities {
		return f.fail(at, fmt.Sprintf("the number of cities is %d", cities), tooFewCities)
	}
	if cities > MaxCities {
		return f.fail(at, fmt.Sprintf("%d cities are too many", cities), tooManyCities)
	}
	return nil
}

func (f *tsplibFile) readCoordinates(in *Instance, cities int, kind string) (err error) {
	if !f.has(keyPoints) {
		return f.fail(f.entries[keyMetric].line, kind+" needs a "+keyPoints, "check that the file is complete")
	}
	axes := 2
	if strings.HasSuffix(kind, "_3D") {
		axes = 3
	}
	var points []point
	if in.Cities, points, err = f.points(keyPoints, cities, axes); err != nil {
		return err
	}
	in.distances, in.chart = tsplibMetrics[kind].table(points), chart{points: points}
	if kind == "GEO" {
		in.Unit, in.chart = "km", globe(points)
	}
	const coarse = 10
	if slices.Max(slices.Concat(in.distances...)) < coarse {
		in.Notes = append(in.Notes, fmt.Sprintf(
			"%s rounds distances to whole numbers, and these are all below %d: scale the points up, or give them as CSV", kind, coarse))
	}
	return nil
}

func globe(inMinutes []point) chart {
	c := chart{geographic: true}
	for _, p := range inMinutes {
		c.points = append(c.points, fromMinutes(p))
	}
	return c
}

// points reads a section with a line for each city. Expected is their number, or 0 if that is open.
func (f *tsplibFile) points(key string, expected, axes int) (cities []City, points []point, err error) {
	section := f.entries[key]
	seen := map[int]int{}
	for _, at := range section.body {
		fields := strings.Fields(at.text)
		if len(fields) != 1+axes {
			return nil, nil, f.fail(at, fmt.Sprintf("a city takes %d fields, and this line has %d", 1+axes, len(fields)),
				fmt.Sprintf("write its number and %d coordinates, with spaces between", axes))
		}
		number, ok := cityNumber(fields[0])
		if !ok {
			return nil, nil, f.fail(at, fmt.Sprintf("%q is no city number", fields[0]), "start the line with a whole number")
		}
		if earlier := seen[number]; earlier > 0 {
			return nil, nil, f.fail(at, fmt.Sprintf("city %d already stands on line %d", number, earlier), "give each city its own number")
		}
		var p point
		for i, field := range fields[1:] {
			if p[i], err = f.number(at, field); err != nil {
				return nil, nil, err
			}
		}
		seen[number], cities, points = at.number, append(cities, City{Number: number}), append(points, p)
	}
	if expected > 0 && len(cities) != expected {
		return nil, nil, f.fail(section.line, fmt.Sprintf("%s is %d, but this section lists %d", keyDimension, expected, len(cities)),
			"check that the file is complete, or correct "+keyDimension)
	}
	return cities, points, f.checkCount(section.line, len(cities))
}

// cityNumber reads a whole number, which NumPy may have written as 1.000e+00.
func cityNumber(text string) (int, bool) {
	value, ok := decimal(text)
	return int(value), ok && value == math.Trunc(value) && 0 <= value && value <= math.MaxInt32
}

func decimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !strings.ContainsAny(text, "_xXnN") // no hexadecimal, NaN or Inf
}

func (f *tsplibFile) number(at line, field string) (float64, error) {
	value, ok := decimal(field)
	switch {
	case !ok:
		return 0, f.fail(at, fmt.Sprintf("%.40q is not a number", field), "write plain numbers with a decimal point, and spaces between them")
	case math.Abs(value) > MaxMagnitude:
		return 0, f.fail(at, fmt.Sprintf("%g is too large", value), tooLarge)
	}
	return value, nil
}
