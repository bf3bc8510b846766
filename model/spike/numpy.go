package spike

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/dendra-hw/dendra/internal/npy"
)

// An array is a NumPy array that is read a block at a time.
type array struct {
	npy.Header
	open  func() (io.Reader, error) // at its first item
	block []byte
}

// A column is a plain array, or one field of an array of records.
type column struct {
	npy.Field
	of       *array
	integers []int64
	floats   []float64
}

func (a *array) columns(name string) (columns []column) {
	for _, field := range a.Fields {
		if len(a.Fields) == 1 && field.Name == "" {
			field.Name = name
		}
		columns = append(columns, column{Field: field, of: a})
	}
	return columns
}

func namesOf(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// eachBlock reads the arrays of some columns side by side, and calls take when a block of rows is decoded.
func eachBlock(columns []*column, take func(first int64, rows int) error) (err error) {
	sources, total, most := map[*array]io.Reader{}, columns[0].of.Items(), blockEvents
	for _, c := range columns {
		if c.of.Items() != total {
			return &fault{fmt.Sprintf("%q has %d values and %q has %d", columns[0].Name, total, c.Name, c.of.Items()), "give one of each for every spike"}
		}
		if sources[c.of] == nil {
			if sources[c.of], err = c.of.open(); err != nil {
				return err
			}
		}
		most = min(most, 4*pageBytes/c.of.ItemSize())
	}
	for first := int64(0); first < total; first += int64(most) {
		rows := int(min(int64(most), total-first))
		for a, source := range sources {
			a.block = resized(a.block, rows*a.ItemSize())
			if err := npy.ReadFull(source, a.block); err != nil {
				return err
			}
		}
		for _, c := range columns {
			c.decode(rows)
		}
		if err := take(first, rows); err != nil {
			return err
		}
	}
	for _, source := range sources {
		err = cmp.Or(err, expectEnd(source))
	}
	return err
}

func resized[T any](values []T, n int) []T { return slices.Grow(values[:0], n)[:n] }

func (c *column) decode(rows int) {
	switch data := c.of.block[c.Offset:]; {
	case c.IsInteger():
		c.integers = resized(c.integers, rows)
		c.Integers(c.integers, data, c.of.ItemSize())
	case c.IsFloat():
		c.floats = resized(c.floats, rows)
		c.Floats(c.floats, data, c.of.ItemSize())
	}
}

func (c *column) text(row int) string { return c.Text(c.of.block[row*c.of.ItemSize()+c.Offset:]) }

// toIntegers fills the block's integers from its floats, if it has any. It returns the first row that is not whole,
// or -1.
func (c *column) toIntegers() (row int) {
	if c.IsFloat() {
		c.integers = resized(c.integers, len(c.floats))
	}
	for i, value := range c.floats {
		if c.integers[i] = int64(value); float64(c.integers[i]) != value {
			return i
		}
	}
	return -1
}

func (c column) isWhole() (bool, error) {
	found := errors.New("a fraction")
	err := eachBlock([]*column{&c}, func(int64, int) error {
		if c.toIntegers() >= 0 {
			return found
		}
		return nil
	})
	if errors.Is(err, found) {
		return false, nil
	}
	return true, err
}

func (c column) texts() (texts []string, err error) {
	if c.of.Items() > MaxLines {
		return nil, fmt.Errorf("there are more than %d names", MaxLines)
	}
	err = eachBlock([]*column{&c}, func(_ int64, rows int) error {
		for row := range rows {
			texts = append(texts, c.text(row))
		}
		return nil
	})
	return texts, err
}

// period reads the one value of an array as seconds.
func (c column) period() (Period, error) {
	if c.IsFloat() && c.of.Items() == 1 {
		if err := eachBlock([]*column{&c}, func(int64, int) error { return nil }); err != nil {
			return 0, err
		}
		if picoseconds := math.Round(c.floats[0] * float64(Second.Period())); 1 <= picoseconds && picoseconds < math.MaxInt64 {
			return Period(picoseconds), nil
		}
	}
	return 0, errors.New("the length of a tick must be one positive floating-point number")
}

type numpyDecoder struct {
	*intake
	place  place
	time   *column
	places []*column
	names  *nameList // nil unless the file has one
	events []Event
}

// readColumns reads the spikes in named columns. The file may have a list of names, and the length of its ticks.
func (in *intake) readColumns(columns []column, names []string, tick Period) error {
	r, bad := rolesOf(namesOf(columns))
	if bad != nil {
		return bad
	}
	d := numpyDecoder{intake: in, place: r.place, time: &columns[r.time]}
	for _, i := range r.columns {
		d.places = append(d.places, &columns[i])
	}
	used := append([]*column{d.time}, d.places...)
	for _, c := range used {
		if !c.IsInteger() && !c.IsFloat() && (!c.IsText() || c == d.time || r.place != byInput) {
			return &fault{fmt.Sprintf("%q has the type %q", c.Name, c.Type), "save it as integers, or as floats of 32 or 64 bits"}
		}
	}
	if bad = in.expect(r, d.time.Name, tick); bad == nil && names != nil && r.place == byInput {
		d.names, bad = in.listOf(names)
	}
	if bad != nil {
		return bad
	}
	return eachBlock(used, d.takeBlock)
}

func (d *numpyDecoder) takeBlock(first int64, rows int) error {
	for _, c := range d.places {
		if row := c.toIntegers(); row >= 0 {
			return (&fault{fmt.Sprintf("%s %v is not a whole number", c.Name, c.floats[row]), ""}).inEvent(first + int64(row))
		}
	}
	ticks, badTime := d.ticks(rows)
	d.events = resized(d.events, rows)
	kept := 0
	for row := 0; ; row++ {
		plain := d.plainRows(d.events[kept:], ticks[row:], row)
		if row, kept = row+plain, kept+plain; row == len(ticks) {
			break
		}
		line, bad := d.line(row)
		if bad != nil {
			return bad.inEvent(first + int64(row))
		}
		if line != noLine {
			d.events[kept], kept = At(ticks[row], line), kept+1
		}
	}
	if badTime != nil {
		return badTime.inEvent(first + int64(len(ticks)))
	}
	return d.spikes.add(d.events[:kept]...)
}

// ticks converts the block's times, up to the first that is bad.
func (d *numpyDecoder) ticks(rows int) ([]int64, *fault) {
	switch d.time.integers = resized(d.time.integers, rows); {
	case d.time.Kind != npy.Float:
		return d.clock.ofIntegers(d.time.integers)
	case d.time.Size == 4:
		return d.clock.ofFloats(d.time.integers, d.time.floats, singleSlack)
	}
	return d.clock.ofFloats(d.time.integers, d.time.floats, doubleSlack)
}

// plainRows makes events from a row on, for as long as their inputs are indices that need no word, and returns how many.
func (d *numpyDecoder) plainRows(events []Event, ticks []int64, from int) int {
	if d.place != byInput || d.places[0].IsText() || d.names == nil && !d.numbered {
		return 0
	}
	events, indices := events[:len(ticks)], d.places[0].integers[from:][:len(ticks)]
	if d.names != nil {
		lines := d.names.lines
		for row, index := range indices {
			if uint64(index) >= uint64(len(lines)) || lines[index] == noLine {
				return row
			}
			events[row] = At(ticks[row], lines[index])
		}
		return len(ticks)
	}
	lines := uint64(d.lines)
	for row, index := range indices {
		if uint64(index) >= lines {
			return row
		}
		events[row] = At(ticks[row], int32(index))
	}
	return len(ticks)
}

func (d *numpyDecoder) line(row int) (int32, *fault) {
	switch first := d.places[0]; {
	case d.place == byPixel:
		return d.lineOfPixel(first.integers[row], d.places[1].integers[row], d.places[2].integers[row])
	case d.place == byAddress:
		return d.lineOfAddress(first.integers[row])
	case first.IsText():
		return d.lineOfText(first.text(row))
	case d.names != nil:
		return d.lineInList(d.names, first.integers[row])
	default:
		return d.lineOfIndex(first.integers[row])
	}
}
