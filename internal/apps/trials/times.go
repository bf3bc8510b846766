package trials

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model/spike"
)

// A timeColumn is absent if its period is 0.
type timeColumn struct {
	field   int
	period  spike.Period
	unit    spike.Unit
	inTicks bool
}

var units = map[spike.TimeUnit]spike.Unit{
	spike.InSeconds: spike.Second, spike.InMilliseconds: spike.Millisecond, spike.InMicroseconds: spike.Microsecond, spike.InNanoseconds: spike.Nanosecond,
}

// findTime finds a column such as start_ms or "Start time (ms)". One without a known unit is refused rather than
// passed over, since the trials would then be cut otherwise than the manifest says.
func findTime(rows *table.Reader, tick spike.Period, names ...string) (found timeColumn, err error) {
	var unclear string
	for field, heading := range rows.Header {
		words := strings.FieldsFunc(strings.Replace(strings.ToLower(heading), "time", " ", 1), func(r rune) bool { return !unicode.IsLetter(r) })
		var unit spike.TimeUnit
		switch {
		case len(words) == 0 || !slices.Contains(names, words[0]):
		case len(words) != 2 || unit.Set(words[1]) != nil:
			unclear = heading
		case found.period != 0:
			return found, rows.HeaderError("the header has several columns for the "+names[0], "keep one of them")
		case unit == spike.InTicks:
			found = timeColumn{field, 1, spike.Picosecond, true}
		default:
			found = timeColumn{field, tick, units[unit], false}
		}
	}
	if found.period == 0 && unclear != "" {
		return found, rows.HeaderError(fmt.Sprintf("the column %q has no unit that dendra knows", unclear),
			fmt.Sprintf("name it %[1]s_tick, %[1]s_s, %[1]s_ms or %[1]s_us, or otherwise if it is not the trials' %[1]s", names[0]))
	}
	return found, nil
}

// read returns the tick that contains the row's time.
func (c timeColumn) read(rows *table.Reader, otherwise int64) int64 {
	if c.period == 0 || rows.Row[c.field] == "" {
		return otherwise
	}
	number := rows.Decimal
	if c.inTicks {
		number = rows.Whole
	}
	tick, exact, err := c.period.Count(number(c.field), c.unit)
	fail := func(what, fix string) {
		rows.Fail(fmt.Sprintf("%s %q %s", rows.Header[c.field], rows.Row[c.field], what), fix)
	}
	switch {
	case err != nil:
		fail(err.Error(), "write a plain number, counted from 0")
	case tick >= spike.MaxTicks:
		fail("lies past the longest run", "count from the start of the recording")
	case c.inTicks && !exact:
		fail("is not a whole number", "if the column holds times, end its name with their unit")
	default:
		return tick
	}
	return otherwise
}
