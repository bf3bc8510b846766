package spike

import (
	"fmt"
	"slices"
	"strings"
)

// The names that a column may have in CSV and NumPy files, in lower case.
var (
	timeNames     = []string{"time", "t", "times", "timestamp", "timestamps", "ts"}
	indexNames    = []string{NeuronHeading, "i", "index", "indices", "channel"}
	polarityNames = []string{"p", "polarity"}
	headerNames   = slices.Concat([]string{InputHeading, "tick", "time_s", "time_ms", "time_us", "x", "y", "address"}, timeNames, indexNames)
)

// A place is how a row tells its line.
type place int

const (
	byInput   place = iota // a name or an index
	byPixel                // x, y and polarity
	byAddress              // on a sensor's wire
)

// roles say which of a table's columns hold what.
type roles struct {
	time    int
	unit    TimeUnit // empty unless the column's name states it
	place   place
	columns []int // that tell the place
	heading string
}

// unitOf reads a name such as time_ms or "Time (ms)".
func unitOf(name string) (unit TimeUnit, stated bool) {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_ /()[]", r) })
	switch {
	case len(words) == 1:
		return InTicks, unitNames[name] == InTicks
	case len(words) == 2 && slices.Contains(timeNames, words[0]):
		unit, stated = unitNames[words[1]]
	}
	return unit, stated
}

// rolesOf finds the columns that matter among those named. It prefers the names that dendra writes.
func rolesOf(header []string) (roles, *fault) {
	var stated, unstated, input, index, x, y, polarity, address []int
	r := roles{heading: InputHeading}
	for i, name := range header {
		name = strings.ToLower(name)
		switch unit, ok := unitOf(name); {
		case ok:
			stated, r.unit = append(stated, i), unit
		case slices.Contains(timeNames, name):
			unstated = append(unstated, i)
		case name == InputHeading:
			input = append(input, i)
		case slices.Contains(indexNames, name):
			index = append(index, i)
		case name == "x":
			x = append(x, i)
		case name == "y":
			y = append(y, i)
		case slices.Contains(polarityNames, name):
			polarity = append(polarity, i)
		case name == "address":
			address = append(address, i)
		}
	}
	if len(stated) == 0 {
		stated = unstated
	}
	wanted := 1
	switch {
	case len(input) > 0:
		r.columns = input
	case len(x) > 0 && len(y) > 0 && len(polarity) > 0:
		r.place, r.columns, wanted = byPixel, slices.Concat(x, y, polarity), 3
	case len(address) > 0:
		r.place, r.columns = byAddress, address
	case len(index) > 0:
		if r.columns = index; strings.EqualFold(header[index[0]], NeuronHeading) {
			r.heading = NeuronHeading
		}
	case len(y) == 0 && len(polarity) > 0: // tonic's audio events
		r.columns = x
	}
	switch {
	case len(stated) == 0 && len(header) == 1 && len(strings.Fields(header[0])) > 1:
		return r, &fault{"only spaces separate the fields", `put commas or tabs between them, as numpy.savetxt does with delimiter=","`}
	case len(stated) == 0:
		return r, &fault{fmt.Sprintf("there is no time column with a known unit among %.40q", header), "name it tick, time_s, time_ms or time_us"}
	case len(r.columns) == 0:
		return r, &fault{fmt.Sprintf(`there is no column "input" among %.40q`, header), "name the inputs' column input, or give x, y and p for a sensor's events"}
	case len(stated) > 1 || len(r.columns) > wanted:
		return r, &fault{fmt.Sprintf("there are several time or input columns among %.40q", header), "keep one of each"}
	}
	r.time = stated[0]
	return r, nil
}
