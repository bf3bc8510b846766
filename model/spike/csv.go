package spike

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/table"
)

type csvDecoder struct {
	*intake
	roles
	rows *table.Reader

	lastTime string // rows in a run share it
	lastTick int64
	hairs    int64 // times that look like floating-point numbers just short of a tick
}

func (in *intake) readCSV(source io.Reader) error {
	rows, err := table.Open(source, in.file, table.Options{Expect: headerNames, HeaderOptional: true})
	if err != nil {
		return err
	}
	if rows.Header == nil {
		return rows.HeaderError("the file has no header", `start with "tick,input"; the time column may also be time_s, time_ms or time_us`)
	}
	r, bad := rolesOf(rows.Header)
	if bad == nil {
		bad = in.expect(r, rows.Header[r.time], 0)
	}
	if bad != nil {
		return rows.HeaderError(bad.message, bad.fix)
	}
	d := csvDecoder{intake: in, roles: r, rows: rows}
	for rows.Next() {
		tick, badTime := d.tick()
		line, badPlace := d.line()
		if badTime != nil || badPlace != nil {
			d.fail(badTime)
			d.fail(badPlace)
		} else if line != noLine {
			if err := in.spikes.add(At(tick, line)); err != nil {
				return err
			}
		}
	}
	if d.hairs > 0 {
		in.notes = append(in.notes, fmt.Sprintf("times that lie only a rounding error before a tick, and count for the tick before it: %d; "+
			"if they are floating-point numbers, save them with fewer digits or as .npz", d.hairs))
	}
	return rows.Err()
}

func (d *csvDecoder) fail(bad *fault) {
	if bad != nil {
		d.rows.Fail(bad.message, bad.fix)
	}
}

func (d *csvDecoder) tick() (int64, *fault) {
	if d.rows.Row[d.time] == d.lastTime && d.lastTime != "" {
		return d.lastTick, nil
	}
	var time string
	if d.clock.whole {
		time = d.rows.Whole(d.time)
	} else {
		time = d.rows.Decimal(d.time)
	}
	tick, bad := d.clock.ofDecimal(time)
	if bad != nil {
		return 0, bad
	}
	const floatDigits = 16
	if len(time) > floatDigits && strings.Contains(time, "9999") {
		float, _ := strconv.ParseFloat(time, 64)
		if meant, bad := d.clock.ofFloats([]int64{0}, []float64{float}, doubleSlack); bad == nil && meant[0] > tick {
			d.hairs++
		}
	}
	d.lastTime, d.lastTick = d.rows.Row[d.time], tick
	return tick, nil
}

func (d *csvDecoder) line() (int32, *fault) {
	if d.place == byInput {
		return d.lineOfText(d.rows.Row[d.columns[0]])
	}
	var values [3]int64
	for i, column := range d.columns {
		var ok bool
		if values[i], ok = integerOf(d.rows.Whole(column)); !ok {
			return 0, &fault{fmt.Sprintf("%s %.100q is not a whole number", d.rows.Header[column], d.rows.Row[column]), ""}
		}
	}
	if d.place == byAddress {
		return d.lineOfAddress(values[0])
	}
	return d.lineOfPixel(values[0], values[1], values[2])
}

// integerOf reads a whole number as programs write one: 7, 7.0e+00, 0x7 or True.
func integerOf(text string) (int64, bool) {
	if n, ok := shortDecimal(text, Picosecond); ok {
		return n, true
	}
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		n, err := strconv.ParseInt(digits, 16, 64)
		return n, err == nil
	}
	if truth, err := strconv.ParseBool(text); err == nil && truth {
		return 1, true
	} else if err == nil {
		return 0, true
	}
	digits, negative := strings.CutPrefix(text, "-")
	n, exact, err := Period(1).Count(digits, Picosecond)
	if negative {
		n = -n
	}
	return n, exact && err == nil
}

type csvEncoder struct {
	out    *bufio.Writer
	legend Legend
	quoted []string // by line, once it has been needed
}

func newCSVEncoder(w io.Writer, legend Legend) *csvEncoder {
	e := &csvEncoder{bufio.NewWriterSize(w, pageBytes), legend, make([]string, len(legend.Names))}
	e.out.WriteString(strings.Join(legend.columns(), ",") + "\n")
	return e
}

func (e *csvEncoder) write(spikes []Event) error {
	for _, s := range spikes {
		row := strconv.AppendInt(e.out.AvailableBuffer(), s.Tick(), 10)
		switch {
		case e.legend.Pixels:
			x, y, polarity := pixelOf(s.Line())
			for _, n := range [...]int64{x, y, polarity} {
				row = strconv.AppendInt(append(row, ','), n, 10)
			}
		case e.legend.Names == nil:
			row = strconv.AppendInt(append(row, ','), int64(s.Line()), 10)
		default:
			row = append(append(row, ','), e.name(s.Line())...)
		}
		if _, err := e.out.Write(append(row, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func (e *csvEncoder) name(line int32) string {
	if e.quoted[line] == "" {
		var row strings.Builder
		_ = csv.NewWriter(&row).WriteAll([][]string{{e.legend.Names[line]}}) // memory takes every write
		e.quoted[line] = strings.TrimSuffix(row.String(), "\n")
	}
	return e.quoted[line]
}

func (e *csvEncoder) finish() error { return e.out.Flush() }
